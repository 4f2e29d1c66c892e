/* Runs objdump on a program or a library, and reads source lines from what it prints. */
#include "calling/listing.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/program.h"
#include "base/words.h"
#include "platform/crash.h"
#include <signal.h>
#include <stdlib.h>

enum { LONGEST_INSTRUCTION = 16 };

/* A worker's path to a file in memory goes with that worker, and the descriptor is this process's too. */
text path_of_object(const char *object) {
    int descriptor = 0;
    if (sscanf(object, "/proc/%*d/fd/%d", &descriptor) == 1)
        return memory_path(descriptor);
    return text_of("%s", same(object, THIS_PROGRAM) ? program_path() : object);
}

/* -D and not -d, which would take the code after some of NASM's labels for data. */
char *list_object(const instruction_set *arch, const char *object, const char *const options[],
                  bool *succeeded) {
    const text objdump = isa_tool(arch, "objdump"), path = path_of_object(object);
    word_list words = {0};
    add_word(&words, objdump.s);
    add_word(&words, "-D");
    if (arch->listing_style) {
        add_word(&words, "-M");
        add_word(&words, arch->listing_style);
    }
    for (; *options; options++)
        add_word(&words, *options);
    add_word(&words, path.s);
    *APPEND(words.items, words.count) = NULL;
    char *listing = program_output(words.items, succeeded);
    free(words.items);
    return listing;
}

char *list_range(const instruction_set *arch, const char *object, uintptr_t first, uintptr_t last,
                 bool places, bool *succeeded) {
    const text from = text_of("--start-address=%zu", first),
               to = text_of("--stop-address=%zu", last + LONGEST_INSTRUCTION);
    return list_object(
        arch, object,
        (const char *[]){"--insn-width=16", from.s, to.s, places ? "-l" : NULL, "--inlines", NULL},
        succeeded);
}

text place_in(const char *row) {
    const char *name = file_name(row);
    int length = 0;
    if (!strstr(row, ":\t"))
        sscanf(name, "%*[^:]:%*[0-9]%n", &length);
    return text_of("%.*s", length ? (int)(name - row) + length : 0, row);
}

bool source_line_in(const char *row, text *line) {
    const text place = place_in(row);
    if (place.s[0])
        *line = text_of("%s", file_name(place.s));
    return place.s[0];
}

/* objdump prints the line as "/folder/hw.asm:12", then the lines that inlined it, and then the instruction as
 * "  1117:<tab>movaps ...". */
static text read_listing(char *listing) {
    text line = {""};
    for (char *rest = listing, *row; (row = strsep(&rest, "\n"));) {
        char *listed = strstr(row, ":\t");
        if (listed && line.s[0]) {
            char *operands = listed + 2, *mnemonic = strsep(&operands, " \t");
            operands = operands ? operands + strspn(operands, " \t") : mnemonic + strlen(mnemonic);
            return text_of(", in %s (%s%s%s)", line.s, mnemonic, *operands ? " " : "", operands);
        }
        source_line_in(row, &line);
    }
    return (text){""};
}

text crash_site(const instruction_set *arch, const crash *c) {
    if (!c->object.s[0] || crash_is_past_the_end(c))
        return (text){""};
    const text from = text_of("--start-address=%zu", c->offset),
               to = text_of("--stop-address=%zu", c->offset + LONGEST_INSTRUCTION);
    char *listing = list_object(arch, c->object.s,
                                (const char *[]){"--no-show-raw-insn", from.s, to.s, "-l", "--inlines", NULL},
                                &(bool){false});
    const text site = read_listing(listing);
    free(listing);
    return site;
}

bool crash_is_past_the_end(const crash *c) {
    return c->signal == SIGILL && memmem(c->code, sizeof c->code, "end", strlen("end"));
}

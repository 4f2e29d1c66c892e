#include "results/code.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/table.h"
#include "base/text.h"
#include "results/format.h"
#include <stdlib.h>

enum { MOST_LINES = 2000 };

/* Comments from Windows may be in a code page of their own. */
static void write_line(FILE *out, const char *at) {
    char *line = new_text("%.*s", (int)strcspn(at, "\r\n"), at);
    for (char *c = line; *c;) {
        size_t length = next_character(c, &(wchar_t){0});
        if (!length)
            *c = '?';
        c += length ? length : 1;
    }
    csv_last_field(out, line);
    free(line);
}

static void write_file(FILE *out, const char *machine, const char *path) {
    size_t length, number = 0;
    char *contents = read_stream(fopen(path, "re"), &length);
    const char *at = contents && strlen(contents) == length ? after_byte_order_mark(contents) : "";
    for (; *at && ++number <= MOST_LINES + 1; at += line_length(at)) {
        csv_field(out, machine);
        csv_field(out, path);
        fprintf(out, "%zu,", number);
        write_line(out, number <= MOST_LINES ? at : "(The rest of the file is left out.)");
    }
    free(contents);
}

bool code_store(const char *folder, const char *machine, const char *const paths[], size_t count, error *e) {
    draft d;
    if (!draft_open(&d, folder, "code.csv", e))
        return false;
    fputs(CODE_COLUMNS "\n", d.stream);
    for (size_t i = 0; i < count; i++)
        write_file(d.stream, machine, paths[i]);
    return draft_commit(&d, e);
}

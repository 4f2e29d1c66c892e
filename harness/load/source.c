/* Reads a source as text, and a compiler's messages about it. */
#include "load/source.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/text.h"
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool is_readable(const char *path, error *e) {
    struct stat facts;
    if (stat(path, &facts) != 0 || access(path, R_OK) != 0)
        return BAD_INPUT(e, "cannot be read: %s", strerror(errno));
    return S_ISREG(facts.st_mode) || BAD_INPUT(e, "is not a file");
}

bool is_text_file(const char *path, error *e) {
    size_t length;
    char *contents = read_stream(fopen(path, "re"), &length);
    bool is_text = contents && strlen(contents) == length;
    free(contents);
    return is_text || BAD_INPUT(e, "is not UTF-8 text; save it as UTF-8");
}

/* Compilers put context and warnings before their first error. The linker never uses the word, except to sum
 * up. kit/compile-file may add that the file is for another instruction set, which says more. */
const char *first_error(char *messages) {
    const char *first = NULL, *an_error = NULL;
    for (char *rest = messages, *line; (line = strsep(&rest, "\r\n"));) {
        if (!*line || strstr(line, "warning:") || strstr(line, "ld returned"))
            continue;
        if (strstr(line, ": give --isa "))
            return line;
        an_error = an_error || !strcasestr(line, "error:") ? an_error : line;
        first = first ? first : line;
    }
    return an_error ? an_error : first ? first : "";
}

bool is_for_want_of_room(const char *messages) {
    return strstr(messages, strerror(ENOSPC)) || strstr(messages, strerror(EDQUOT));
}

static void squeeze(char *code) {
    char *to = code;
    for (const char *at = code; *at;)
        if (starts_with(at, "//"))
            at += strcspn(at, "\n");
        else if (starts_with(at, "/*"))
            at = strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 : strchr(at, '\0');
        else if (isspace((unsigned char)*at++))
            continue;
        else
            *to++ = at[-1];
    *to = '\0';
}

/* Just past the bracket that closes the one at `at`; or the end of the text. */
static const char *after_brackets(const char *at) {
    int depth = 0;
    do
        depth += strchr("({", *at) ? 1 : strchr(")}", *at) ? -1 : 0;
    while (*++at && depth > 0);
    return at;
}

char *definition_in(const char *path, const char *function) {
    char *code = read_stream(fopen(path, "re"), NULL), *found = NULL;
    const text start = text_of("%s(", function);
    if (code)
        squeeze(code);
    for (const char *at = code; at && !found && (at = strstr(at, start.s)); at++) {
        const char *body = after_brackets(at + strlen(function));
        if (*body == '{')
            found = new_text("%.*s", (int)(after_brackets(body) - at), at);
    }
    free(code);
    return found;
}

bool defines_alike(const char *path, const char *function, const char *definition) {
    char *own = definition ? definition_in(path, function) : NULL;
    const bool is_alike = own && same(own, definition);
    free(own);
    return is_alike;
}

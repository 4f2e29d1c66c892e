#include "load/source.h"

#include "base/files.h"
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
 * up. */
const char *first_error(char *messages) {
    const char *first = NULL;
    for (char *rest = messages, *line; (line = strsep(&rest, "\r\n"));) {
        if (!*line || strstr(line, "warning:") || strstr(line, "collect2"))
            continue;
        if (strstr(line, "error:"))
            return line;
        first = first ? first : line;
    }
    return first ? first : "";
}

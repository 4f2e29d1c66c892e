/* The reference and the loaded files, as they were when they were measured. */
#include "report/parts.h"

#include "base/alloc.h"
#include <stdlib.h>

/* For colours on GitHub. */
static const char *language_named_by(const char *path) {
    static const char *const languages[][2] = {
        {"*.asm", "nasm"}, {"*.[sS]", "gas"}, {"*.cu", "cuda"}, {"*.c", "c"}, {"*.cpp,*.cc,*.cxx", "cpp"}};
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        if (list_matches(languages[i][0], path))
            return languages[i][1];
    return "";
}

/* Returns the row after the file's last. */
static size_t write_file(const page *out, const table *code, size_t row) {
    const char *path = table_get(code, row, "path");
    char *lines = NULL;
    size_t length;
    FILE *gathered = open_memstream(&lines, &length);
    for (; row < code->rows && same(table_get(code, row, "path"), path); row++)
        fprintf(gathered, "%s\n", table_get(code, row, "text"));
    fclose(gathered);
    page_heading(out, 3, "%s", path);
    page_code(out, language_named_by(path), lines);
    free(lines);
    return row;
}

void write_code(const page *out, const result_set *s) {
    EACH_SOURCE (from, s) {
        if (from->code.rows)
            page_heading(out, 2, s->source_count > 1 ? "The code: %s" : "The code", from->name.s);
        for (size_t row = 0; row < from->code.rows;)
            row = write_file(out, &from->code, row);
    }
}

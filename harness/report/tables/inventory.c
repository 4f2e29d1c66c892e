/* Shows what was run and on what: the variants, the machine, and the code as it was when it was measured. */
#include "report/tables/tables.h"

#include "base/alloc.h"
#include <stdlib.h>

static bool was_listed_before(const result_set *s, const section *in, const series *line) {
    EACH_SECTION (earlier, s)
        EACH_SERIES (other, earlier)
            if (same(earlier->workload, in->workload) && same(other->kernel->name, line->kernel->name))
                return other != line;
    return false;
}

void write_variants(const page *out, const result_set *s) {
    grid g = grid_with_header(5, "Workload,Variant,Language,Role,What it is");
    EACH_SECTION (in, s)
        EACH_SERIES (line, in) {
            const kernel *k = line->kernel;
            if (was_listed_before(s, in, line))
                continue;
            char *what = *k->library ? new_text("%s Version: %s.", k->description, k->library)
                                     : new_text("%s", k->description);
            const char *const cells[] = {k->workload, k->name, k->language, role_names[k->role], what};
            for (size_t i = 0; i < COUNT_OF(cells); i++)
                grid_add(&g, cells[i]);
            free(what);
        }
    page_heading(out, 2, "The variants");
    page_grid(out, &g);
}

void write_machines(const page *out, const result_set *s) {
    EACH_SOURCE (from, s) {
        const facts *all = &from->facts;
        grid g = grid_with_header(2, "Key,Value");
        for (const struct fact *f = all->items; f < all->items + all->count; f++) {
            const char *unit = strrchr(f->key, '_');
            grid_add(&g, f->key);
            grid_add(&g, unit && same(unit, "_bytes") ? bytes_text(facts_number(all, f->key)).s : f->value);
        }
        page_heading(out, 2, s->source_count > 1 ? "The machine and the run: %s" : "The machine and the run",
                     from->name.s);
        page_grid(out, &g);
    }
}

void write_library_versions(const page *out, const result_set *s) {
    text all = {""};
    EACH_SECTION (in, s)
        EACH_SERIES (line, in)
            if (*line->kernel->library && !strstr(all.s, line->kernel->library))
                text_join(&all, "; ", line->kernel->library);
    if (*all.s)
        page_paragraph(out, "Libraries: %s.", all.s);
}

/* GitHub colours a listing by this name. */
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

/* Takes the sources out of a Jupyter notebook, through jansson. Each file is named with its cell, as in
 * "sum (cell 3).cu", and keeps the cell's own line numbers, so that every message leads to the place. A cell
 * that writes a name again is a file of its own, since students show their versions that way. */
#include "grade/submission.h"

#include "base/alloc.h"
#include "base/files.h"
#include "grade/submission_files.h"
#include "load/headers.h"
#include <jansson.h>
#include <stdlib.h>

/* A cell's source is a string, or a list of them. For the caller to free. */
static char *source_of(const json_t *cell) {
    const json_t *source = json_object_get(cell, "source");
    char *joined = NULL;
    size_t length;
    FILE *out = open_memstream(&joined, &length);
    fputs(json_is_string(source) ? json_string_value(source) : "", out);
    for (size_t i = 0; i < json_array_size(source); i++)
        if (json_is_string(json_array_get(source, i)))
            fputs(json_string_value(json_array_get(source, i)), out);
    fclose(out);
    return joined;
}

typedef struct {
    bool is_source, appends;
    text name; /* of its file, without folders; "" for a cell of CUDA that has none */
} magic;

/* `%%writefile [-a] NAME` and `%%file` are IPython's. `%%cuda [-n NAME]`, `%%cu` and `%%cuda_group_save` are
 * nvcc4jupyter's. */
static magic read_magic(const char *line) {
    text words = text_of("%.*s", (int)strcspn(line, "\r\n"), line);
    char *rest = words.s;
    const char *command = strsep(&rest, " \t");
    const bool writes = list_matches("%%writefile,%%file", command);
    magic m = {.is_source = writes || list_matches("%%cuda,%%cu,%%cuda_group_save", command)};
    for (const char *word, *last = ""; (word = strsep(&rest, " \t\"'"));) {
        m.appends = m.appends || (writes && list_matches("-a,--append", word));
        if (*word && *word != '-' && (writes || list_matches("-n,--name", last)))
            m.name = text_of("%s", file_name(word));
        last = *word ? word : last;
    }
    return m;
}

/* The latest file of the folder that has this name; or NULL. */
static const char *written_as(const submission *s, const char *folder, const char *name) {
    for (size_t i = s->files.count; i-- > 0;)
        if (is_within(s->files.items[i], folder) && same(name_as_written(s->files.items[i]).s, name))
            return s->files.items[i];
    return NULL;
}

static bool take_cell(submission *s, const char *folder, size_t number, char *source, error *e) {
    char *line = source + strspn(source, " \t\r\n");
    const magic m = read_magic(line);
    if (!m.is_source) {
        if (strstr(source, "__global__") || strstr(source, "#include"))
            add_remark(s, folder, MAY_HOLD_A_KERNEL,
                       text_of("has code in cell %zu, which is not graded, since it does not begin with "
                               "%%%%writefile, %%%%cuda or %%%%cu",
                               number));
        return true;
    }
    memset(line, ' ', strcspn(line, "\r\n"));
    const char *earlier = m.appends ? written_as(s, folder, m.name.s) : NULL,
               *ending = strrchr(m.name.s, '.');
    const int stem = (int)(ending ? (size_t)(ending - m.name.s) : strlen(m.name.s));
    char *path = m.name.s[0]
                     ? new_text("%s/%.*s (cell %zu)%s", folder, stem, m.name.s, number, m.name.s + stem)
                     : new_text("%s/cell %zu.cu", folder, number);
    const bool ok = add_text_file(s, earlier ? earlier : path, source, earlier, e);
    free(path);
    return ok;
}

bool unpack_notebook(submission *s, const char *path, const char *folder, error *e) {
    json_error_t why = {0};
    char *contents = read_stream(fopen(path, "re"), NULL);
    json_t *notebook = json_loads(contents ? after_byte_order_mark(contents) : "", JSON_ALLOW_NUL, &why);
    const json_t *cells = json_object_get(notebook, "cells");
    bool ok = notebook ? json_is_array(cells) || BAD_INPUT(e, "is no notebook of format 4: it has no cells")
                       : BAD_INPUT(e, "is no notebook: at line %d, %s", why.line, why.text);
    for (size_t i = 0; ok && i < json_array_size(cells); i++) {
        const char *type = json_string_value(json_object_get(json_array_get(cells, i), "cell_type"));
        char *source = source_of(json_array_get(cells, i));
        ok = !type || !same(type, "code") || take_cell(s, folder, i + 1, source, e);
        free(source);
    }
    json_decref(notebook);
    free(contents);
    return ok;
}

text path_as_known(const char *path) {
    return list_matches_any_case("*.ipynb/*", path) ? name_as_written(path) : text_of("%s", path);
}

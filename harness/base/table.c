#include "base/table.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/text.h"
#include <csv.h>
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

typedef struct {
    table *table;
    size_t fields, line;
    size_t in_row; /* fields since the last whole row */
    bool ragged;
} reader;

static bool needs_apostrophe(const char *field) {
    char *end;
    (void)strtod(field, &end);
    return field[0] && strchr("=+-@'", field[0]) && *end;
}

static void on_field(void *data, size_t length, void *state) {
    reader *r = state;
    const char *field = length ? data : "";
    if (field[0] == '\'' && needs_apostrophe(field + 1))
        field++;
    *APPEND(r->table->fields, r->fields) = new_text("%s", field);
    r->in_row++;
}

static void on_row(int terminator, void *state) {
    (void)terminator;
    reader *r = state;
    table *t = r->table;
    if (!t->columns) {
        t->columns = r->in_row;
    } else if (r->ragged || r->in_row != t->columns) {
        r->ragged = true;
        return;
    } else {
        *APPEND(t->lines, t->rows) = r->line;
    }
    r->in_row = 0;
}

/* Feeds the parser a line at a time, so that an error can name its line. */
static bool parse(table *t, const char *at, const char *end, error *e) {
    reader r = {.table = t};
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL);
    bool ok = true;
    while (at < end && ok && !r.ragged) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        size_t length = (size_t)((newline ? newline + 1 : end) - at);
        r.line++;
        ok = csv_parse(&parser, at, length, on_field, on_row, &r) == length;
        at += length;
    }
    ok = ok && csv_fini(&parser, on_field, on_row, &r) == 0;
    csv_free(&parser);
    for (size_t i = r.fields - r.in_row; i < r.fields; i++)
        free(t->fields[i]);
    if (!ok)
        return BAD_INPUT(e, "%s, line %zu: a quote is out of place or never closed", t->path, r.line);
    if (r.ragged)
        return BAD_INPUT(e, "%s, line %zu: %zu comma-separated fields, but the header has %zu", t->path,
                         r.line, r.in_row, t->columns);
    return true;
}

static size_t find_column(const table *t, const char *name) {
    size_t column = 0;
    while (column < t->columns && !same(t->fields[column], name))
        column++;
    return column;
}

static bool has_columns(const table *t, const char *required, error *e) {
    text names = text_of("%s", required);
    for (char *rest = names.s, *name; (name = strsep(&rest, ","));)
        if (find_column(t, name) == t->columns)
            return BAD_INPUT(e, "%s, line 1: no column named '%s' in this comma-separated header", t->path,
                             name);
    return true;
}

bool table_read(table *t, const char *folder, const char *name, const char *required, error *e) {
    *t = (table){.path = new_text("%s/%s", folder, name)};
    size_t length;
    char *contents = read_file(folder, name, &length);
    if (!contents)
        return BAD_INPUT(e, "cannot read %s: %s", t->path, strerror(errno));
    bool ok = parse(t, after_byte_order_mark(contents), contents + length, e) && has_columns(t, required, e);
    free(contents);
    return ok;
}

void table_free(table *t) {
    for (size_t i = 0; i < (t->rows + 1) * t->columns; i++)
        free(t->fields[i]);
    free(t->fields);
    free(t->lines);
    free(t->path);
    *t = (table){0};
}

const char *table_get(const table *t, size_t row, const char *column) {
    size_t index = find_column(t, column);
    return index < t->columns ? t->fields[(row + 1) * t->columns + index] : "";
}

static void write_field(FILE *out, const char *field, char terminator) {
    char *safe = new_text("%s%s", needs_apostrophe(field) ? "'" : "", field);
    size_t length = strlen(safe);
    bool padded = length && (isblank((unsigned char)safe[0]) || isblank((unsigned char)safe[length - 1]));
    if (padded || strpbrk(safe, ",\"\r\n"))
        csv_fwrite(out, safe, length);
    else
        fputs(safe, out);
    fputc(terminator, out);
    free(safe);
}

void csv_field(FILE *out, const char *field) {
    write_field(out, field, ',');
}

void csv_last_field(FILE *out, const char *field) {
    write_field(out, field, '\n');
}

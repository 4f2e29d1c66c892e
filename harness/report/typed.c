#include "report/typed.h"

#include "base/alloc.h"
#include "base/fields.h"
#include "base/number.h"
#include "report/derived.h"
#include <iconv.h>
#include <math.h>
#include <stdlib.h>

/* The seconds in a unit that stands in brackets, as in "2^20 (ms)", which is then cut off. Otherwise 0. */
static double take_unit(text *title) {
    char *open = strpbrk(title->s, "(["), *close = open ? strpbrk(open, ")]") : NULL;
    double seconds = close ? seconds_in(text_of("%.*s", (int)(close - open - 1), open + 1).s) : 0;
    if (open && seconds > 0)
        *open = '\0';
    return seconds;
}

/* 2^20, 2^20+7, 1048576 or 1,048,576, perhaps after "n=" and before a unit. 0 if it is none of those. */
static size_t size_in(const char *header) {
    text title = text_of("%s", header), tight = {""};
    take_unit(&title);
    for (const char *c = title.s; *c; c++)
        text_append(&tight, "%.*s", *c != ' ', c);
    char *word = tight.s + (strncasecmp(tight.s, "n=", 2) == 0 ? 2 : 0);
    size_t n;
    number_reading r = read_number(word);
    double parted = fmax(r.with_point, r.with_comma);
    if (!*r.rest && !r.has_exponent && parted >= 1 && parted <= 0x1p53 && parted == floor(parted))
        return (size_t)parted;
    return parse_size(word, &n) ? n : 0;
}

static size_t count_sizes(const table *line) {
    size_t count = 0;
    for (size_t i = 0; i < line->columns; i++)
        count += size_in(line->fields[i]) > 0;
    return count;
}

/* A row of whole times looks like a header too, so of two such lines the first is taken; but one that writes
 * its sizes as powers, or has a column for the variant, is surer than any title above it. */
static size_t rate_header(const table *line, const void *context) {
    (void)context;
    size_t powers = 0;
    for (size_t i = 0; i < line->columns; i++)
        powers += size_in(line->fields[i]) && strchr(line->fields[i], '^');
    if (line->columns < 2 || !count_sizes(line))
        return 0;
    return powers || table_column(line, "variant") < line->columns ? 2 : 1;
}

/* The one named "variant", or else the first that is no size and is not empty throughout. */
static size_t name_column(const table *t) {
    for (size_t i = 0; i < t->columns; i++)
        if (strncasecmp(t->fields[i], "variant", strlen("variant")) == 0)
            return i;
    size_t column = 0;
    while (column < t->columns && (size_in(t->fields[column]) || !*table_at(t, 0, column)))
        column++;
    return column;
}

static bool is_utf8(char *field) {
    iconv_t check = iconv_open("UTF-8", "UTF-8");
    size_t left = strlen(field), room = left;
    char *copy = allocate(room, 1), *to = copy;
    bool ok = iconv(check, &field, &left, &to, &room) != (size_t)-1;
    free(copy);
    iconv_close(check);
    return ok;
}

static bool header_is_right(const table *t, size_t names, error *e) {
    if (names == t->columns)
        return BAD_INPUT(e, "%s, line %zu: no column holds the variants' names", t->path, t->header_line);
    for (size_t i = 0; i < t->columns; i++) {
        const char *title = t->fields[i];
        if (i != names && !size_in(title) && (read_number(title).rest != title || strchr(title, '^')))
            return BAD_INPUT(e, "%s, line %zu: '%s' is not a size such as 2^20 or 1048576", t->path,
                             t->header_line, title);
        for (size_t earlier = 0; earlier < i && size_in(title); earlier++)
            if (size_in(t->fields[earlier]) == size_in(title))
                return BAD_INPUT(e, "%s, line %zu: two columns have the size %s", t->path, t->header_line,
                                 size_text(size_in(title)).s);
    }
    return true;
}

static bool shape_is_right(const table *t, error *e) {
    if (!t->columns)
        return BAD_INPUT(e, "%s, line 1: there is no header with sizes, such as variant,2^20,2^24", t->path);
    if (!t->rows)
        return BAD_INPUT(e, "%s, line %zu: there are no rows below this header", t->path, t->header_line);
    if (t->rows > MOST_TYPED_ROWS || t->columns > MOST_TYPED_COLUMNS)
        return BAD_INPUT(
            e, "%s, line %zu: a typed table has at most %d rows and %d columns, and this has %zu and %zu",
            t->path, t->header_line, MOST_TYPED_ROWS, MOST_TYPED_COLUMNS, t->rows, t->columns);
    for (size_t i = 0; i < (t->rows + 1) * t->columns; i++)
        if (!is_utf8(t->fields[i]))
            return BAD_INPUT(e, "%s, line %zu: this is not UTF-8 text; save it as CSV UTF-8", t->path,
                             i < t->columns ? t->header_line : t->lines[i / t->columns - 1]);
    return header_is_right(t, name_column(t), e);
}

static bool is_blank(const char *field) {
    return !*field || same(field, "-") || strcasecmp(field, "n/a") == 0;
}

static bool load_times(series *line, const table *t, size_t row, error *e) {
    text corner = text_of("%s", t->fields[name_column(t)]);
    double unit_of_all = take_unit(&corner);
    for (size_t column = 0; column < t->columns; column++) {
        text title = text_of("%s", t->fields[column]);
        double unit = take_unit(&title), seconds;
        if (!size_in(title.s) || is_blank(table_at(t, row, column)))
            continue;
        if (!read_seconds((field_place){t, row, column}, unit > 0 ? unit : unit_of_all, &seconds, e))
            return false;
        point *p = APPEND(line->points, line->point_count);
        *p = (point){size_in(title.s), .status = "ok", .note = "", .output = "",
                     .rounding_error = (double)NAN};
        run_times_add(&p->total, 1, seconds);
    }
    return line->point_count || BAD_INPUT(e, "%s, line %zu: this row has no time", t->path, t->lines[row]);
}

/* Figures tell the rows apart by their plain names. */
static bool load_row(result_set *s, const table *t, size_t row, error *e) {
    field_place at = {t, row, name_column(t)};
    const char *name = table_at(t, row, at.column);
    if (!*name)
        return BAD_INPUT(e, "%s, line %zu: this row has no name", t->path, t->lines[row]);
    for (size_t earlier = 0; earlier < row; earlier++)
        if (same(plain(s->kernels[earlier].name).s, plain(name).s))
            return BAD_INPUT(e, "%s, line %zu: the name '%s' is on line %zu too", t->path, t->lines[row],
                             name, t->lines[earlier]);
    s->kernels[s->kernel_count++] = (kernel){s->sources, "", "", name, "", "", "", .role = ROLE_USER};
    series *line = APPEND(s->sections->series, s->sections->series_count);
    *line = (series){&s->kernels[row], "", "", "", .mode = HOST};
    return load_times(line, t, row, e);
}

bool typed_load(result_set *s, const char *path, error *e) {
    *s = (result_set){allocate(1, sizeof *s->sources),
                      1,
                      allocate(MOST_TYPED_ROWS, sizeof *s->kernels),
                      .sections = allocate(1, sizeof *s->sections),
                      .section_count = 1,
                      .is_typed = true};
    *s->sections = (section){"typed means", "", .type = ""};
    s->sources->facts.machine = new_text("typed");
    facts_add(&s->sources->facts, "cpu", "From a typed table; isalab did not measure these");
    table *t = &s->sources->samples;
    bool ok = table_find(t, path, rate_header, NULL, e) && shape_is_right(t, e);
    for (size_t row = 0; ok && row < t->rows; row++)
        ok = load_row(s, t, row, e);
    if (ok)
        result_set_arrange(s);
    return ok;
}

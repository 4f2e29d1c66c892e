/* Turns the cells of a typed table into a result set. */
#include "report/typed/typed.h"

#include "base/alloc.h"
#include "base/number.h"
#include "report/figures/derived.h"
#include "report/typed/layout.h"
#include "report/typed/notation.h"
#include <stdlib.h>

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
            return BAD_INPUT(
                e, "%s, line %zu: this is not UTF-8 text; save it as UTF-8, which Excel calls CSV UTF-8",
                t->path, i < t->columns ? t->header_line : t->lines[i / t->columns - 1]);
    return true;
}

static field_place place_of(const table *t, const typed_layout *l, const typed_strip *v,
                            const typed_strip *size) {
    return l->sizes_down ? (field_place){t, size->index, v->index} : (field_place){t, v->index, size->index};
}

/* Only the times lose their markup. Names stay as they were typed. */
static void strip_markup(table *t, const typed_layout *l) {
    for (const typed_strip *v = l->variants; v < l->variants + l->variant_count; v++)
        for (const typed_strip *size = l->sizes; size < l->sizes + l->size_count; size++) {
            field_place at = place_of(t, l, v, size);
            char **field = &t->fields[(at.row + 1) * t->columns + at.column];
            char *bare = new_text("%s", without_markup(*field).s);
            free(*field);
            *field = bare;
        }
    table_find_decimal_mark(t);
}

static bool load_times(series *line, const table *t, const typed_layout *l, const typed_strip *v, error *e) {
    for (const typed_strip *size = l->sizes; size < l->sizes + l->size_count; size++) {
        field_place at = place_of(t, l, v, size);
        const char *cell = table_at(t, at.row, at.column);
        double unit = v->unit > 0 ? v->unit : size->unit > 0 ? size->unit : l->unit, seconds;
        if (is_blank(cell))
            continue;
        if (size->unit > 0 && size->unit != unit && !*read_number(cell).rest)
            return refuse_field(at, "clear: its row and its column give different units", e);
        if (!read_seconds(at, unit, &seconds, e))
            return false;
        point *p = APPEND(line->points, line->point_count);
        *p = (point){size->n,
                     .status = "ok",
                     .note = "",
                     .result = "",
                     .output = "",
                     .rounding_error = (double)NAN,
                     .bytes = (double)NAN};
        run_times_add(&p->total, 1, seconds);
    }
    return line->point_count ||
           BAD_INPUT(e, "%s, line %zu: '%s' has no time", t->path, v->line, excerpt(v->name).s);
}

/* Figures tell the variants apart by their plain names. */
static bool load_variant(result_set *s, const table *t, const typed_layout *l, const typed_strip *v,
                         error *e) {
    if (!*v->name)
        return BAD_INPUT(e, "%s, line %zu: a %s of times has no name", t->path, v->line,
                         l->sizes_down ? "column" : "row");
    for (const typed_strip *earlier = l->variants; earlier < v; earlier++)
        if (same(plain(earlier->name).s, plain(v->name).s))
            return BAD_INPUT(e, "%s, line %zu: the name '%s' is on line %zu too", t->path, v->line, v->name,
                             earlier->line);
    kernel *k = &s->kernels[s->kernel_count++];
    *k = (kernel){s->sources, "", "", v->name, "", "", "", "", .role = ROLE_USER};
    series *line = APPEND(s->sections->series, s->sections->series_count);
    *line = (series){k, "", "", "", .mode = HOST};
    return load_times(line, t, l, v, e);
}

bool typed_load(result_set *s, const char *path, size_t size, error *e) {
    *s = (result_set){allocate(1, sizeof *s->sources),
                      1,
                      allocate(MOST_TYPED_COLUMNS, sizeof *s->kernels),
                      .sections = allocate(1, sizeof *s->sections),
                      .section_count = 1,
                      .is_typed = true};
    *s->sections = (section){"typed means", "", .type = ""};
    s->sources->facts.machine = new_text("typed");
    facts_add(&s->sources->facts, "cpu", "From a typed table; isalab did not measure these");
    table *t = &s->sources->samples;
    typed_layout l = {0};
    bool ok = table_find_typed(t, path, rate_typed_header, e) && shape_is_right(t, e) &&
              find_typed_layout(&l, t, size, e) &&
              (l.variant_count ||
               BAD_INPUT(e, "%s, line %zu: there are no times under this header", path, t->header_line));
    if (ok)
        strip_markup(t, &l);
    for (size_t i = 0; ok && i < l.variant_count; i++)
        ok = load_variant(s, t, &l, &l.variants[i], e);
    if (ok)
        result_set_arrange(s);
    free(l.variants);
    free(l.sizes);
    return ok;
}

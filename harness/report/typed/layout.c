#include "report/typed/layout.h"

#include "base/alloc.h"
#include "base/number.h"
#include "report/typed/notation.h"
#include <sys/param.h>

bool is_blank(const char *cell) {
    return !*cell || same(cell, "-") || same(cell, "–") || same(cell, "—") || strcasecmp(cell, "n/a") == 0;
}

static bool is_title_of_variants(const char *title) {
    return strncasecmp(title, "variant", strlen("variant")) == 0;
}

/* The first line with two fields is the header, since to pass over it would be to take a row of times for
 * one. Only a line that cannot be a row of times shows that the lines above it are titles. */
size_t rate_typed_header(const table *line, const void *context) {
    (void)context;
    size_t filled = 0, sizes = 0, units = 0;
    bool is_sure = false;
    for (size_t i = 0; i < line->columns; i++) {
        const char *title = line->fields[i];
        text bare = text_of("%s", title);
        units += take_unit(bare.s) > 0;
        is_sure = is_sure || strcasecmp(bare.s, "variant") == 0 || is_title_of_sizes(title) ||
                  (filled && is_power(title));
        filled += *title != '\0';
        sizes += size_in(title) > 0;
    }
    if (line->columns < 2 || (filled < 2 && !looks_numeric(line->fields[line->columns - 1]) && !units))
        return 0;
    return (is_sure || units > 1 ? 20000 : 10000) - 100 * line->header_line + MIN(sizes, 9) * 10 +
           (line->separator != ',');
}

typedef struct {
    size_t filled, numeric, times, sizes, powers;
} column_census;

/* A time here is a number with a unit of time, or with nothing after it. */
static column_census count_cells(const table *t, size_t column) {
    column_census c = {0};
    for (size_t row = 0; row < t->rows; row++) {
        const char *cell = table_at(t, row, column);
        text bare = without_markup(cell);
        number_reading r = read_number(bare.s);
        c.filled += !is_blank(cell);
        c.numeric += looks_numeric(cell);
        c.times += r.digits && (!*r.rest || seconds_in(r.rest) > 0);
        c.sizes += size_in(cell) > 0;
        c.powers += is_power(cell);
    }
    return c;
}

/* Speedups and rates are worked out from times, and would pass for them. */
static bool is_derived(const char *title) {
    return strcasestr(title, "speedup") || strcasestr(title, "speed-up") || strcasestr(title, "speed up") ||
           strcasestr(title, "B/s") || strcasestr(title, "flop");
}

static bool holds_times(const table *t, size_t column) {
    column_census c = count_cells(t, column);
    return !is_derived(t->fields[column]) && c.filled && (c.times || unit_of(t->fields[column]) > 0);
}

/* The names are in the column titled "variant", or else in the first that is no size and has words in it. */
static size_t column_of_names(const table *t) {
    for (size_t i = 0; i < t->columns; i++)
        if (is_title_of_variants(t->fields[i]))
            return i;
    size_t i = 0;
    while (i < t->columns && (size_in(t->fields[i]) || count_cells(t, i).times == count_cells(t, i).filled))
        i++;
    return i;
}

/* Whole numbers could as well count runs or threads, so they need a title that says so. */
static size_t column_of_sizes(const table *t) {
    size_t i = 0;
    while (i < t->columns && !count_cells(t, i).powers && !is_title_of_sizes(t->fields[i]))
        i++;
    return i;
}

static void add_variant(typed_layout *l, size_t index, size_t line, char *title) {
    double unit = take_unit(title);
    *APPEND(l->variants, l->variant_count) = (typed_strip){index, line, title, .unit = unit};
}

static bool add_size(typed_layout *l, const table *t, typed_strip size, const char *title, error *e) {
    if (!size.n)
        return BAD_INPUT(e, "%s, line %zu: '%s' is not a size such as 2^20 or 1048576", t->path, size.line,
                         excerpt(title).s);
    for (size_t i = 0; i < l->size_count; i++)
        if (l->sizes[i].n == size.n)
            return BAD_INPUT(e, "%s, line %zu: two %s have the size %s", t->path, size.line,
                             l->sizes_down ? "rows" : "columns", size_text(size.n).s);
    size.unit = unit_of(title);
    *APPEND(l->sizes, l->size_count) = size;
    return true;
}

static bool variants_down(typed_layout *l, table *t, size_t names, error *e) {
    if (names == t->columns)
        return BAD_INPUT(e, "%s, line %zu: no column holds the variants' names", t->path, t->header_line);
    l->unit = unit_of(t->fields[names]);
    for (size_t row = 0; row < t->rows; row++)
        if (!is_derived(table_at(t, row, names)))
            add_variant(l, row, t->lines[row], t->fields[(row + 1) * t->columns + names]);
    return true;
}

static bool variants_across(typed_layout *l, table *t, size_t sizes, error *e) {
    l->sizes_down = true;
    for (size_t i = 0; i < t->columns; i++)
        if (i != sizes && holds_times(t, i))
            add_variant(l, i, t->header_line, t->fields[i]);
        else if (i != sizes && (is_title_of_variants(t->fields[i]) || i < sizes) && sizes < t->columns &&
                 count_cells(t, i).filled)
            return BAD_INPUT(
                e,
                "%s, line %zu: '%s' is neither the sizes nor a variant's times; give each variant "
                "a column of its own",
                t->path, t->header_line, excerpt(t->fields[i]).s);
    return true;
}

/* Without a header, "C (ms),4,64" would pass for one. */
static bool is_a_header(const typed_layout *l, const table *t, size_t names, error *e) {
    bool any_power = false;
    for (size_t i = 0; i < t->columns; i++)
        any_power = any_power || is_power(t->fields[i]);
    return any_power || is_title_of_variants(t->fields[names]) || l->unit == 0 || !l->variant_count ||
           l->variants->unit == 0 ||
           BAD_INPUT(e, "%s, line %zu: this looks like a row of times; put a header with the sizes above it",
                     t->path, t->header_line);
}

static bool sizes_across(typed_layout *l, table *t, error *e) {
    size_t names = column_of_names(t);
    for (size_t i = 0; i < t->columns; i++) {
        const char *title = t->fields[i];
        if (i != names && (looks_numeric(title) || strchr(without_markup(title).s, '^')) &&
            !add_size(l, t, (typed_strip){i, t->header_line, .n = size_in(title)}, title, e))
            return false;
    }
    return variants_down(l, t, names, e) && is_a_header(l, t, names, e);
}

static bool sizes_down(typed_layout *l, table *t, size_t sizes, error *e) {
    const char *title = t->fields[sizes];
    l->unit = unit_of(title);
    if (!is_title_of_sizes(title) && l->unit == 0 && strpbrk(title, "(["))
        return BAD_INPUT(e, "%s, line %zu: sizes count elements, and '%s' may not; title that column 'n'",
                         t->path, t->header_line, excerpt(title).s);
    bool ok = variants_across(l, t, sizes, e);
    for (size_t row = 0; ok && row < t->rows; row++) {
        const char *cell = table_at(t, row, sizes);
        ok = add_size(l, t, (typed_strip){row, t->lines[row], .n = size_in(cell)}, cell, e);
    }
    return ok;
}

/* A table for one size has one column of times beside the names, or one row of times under them. */
static bool one_size(typed_layout *l, table *t, size_t n, error *e) {
    size_t names = column_of_names(t), times = t->columns;
    if (t->rows == 1 && names == t->columns)
        return variants_across(l, t, t->columns, e) &&
               add_size(l, t, (typed_strip){0, t->lines[0], .n = n}, "", e);
    for (size_t i = 0; i < t->columns; i++) {
        if (i == names || !holds_times(t, i))
            continue;
        if (times < t->columns)
            return BAD_INPUT(
                e, "%s, line %zu: both '%s' and '%s' hold times, and neither names a size; keep one", t->path,
                t->header_line, excerpt(t->fields[times]).s, excerpt(t->fields[i]).s);
        times = i;
    }
    if (times == t->columns)
        return BAD_INPUT(e, "%s, line %zu: no column holds times", t->path, t->header_line);
    return add_size(l, t, (typed_strip){times, t->header_line, .n = n}, t->fields[times], e) &&
           variants_down(l, t, names, e);
}

bool find_typed_layout(typed_layout *l, table *t, size_t given_size, error *e) {
    size_t sizes = column_of_sizes(t), numeric_titles = 0, size_titles = 0;
    *l = (typed_layout){0};
    for (size_t i = 0; i < t->columns; i++) {
        numeric_titles += looks_numeric(t->fields[i]);
        size_titles += size_in(t->fields[i]) > 0;
    }
    bool are_down = sizes < t->columns && count_cells(t, sizes).numeric;
    if (are_down && size_titles)
        return BAD_INPUT(e, "%s, line %zu: there are sizes both in this header and under '%s'", t->path,
                         t->header_line, excerpt(t->fields[sizes]).s);
    if (given_size && (are_down || size_titles))
        return BAD_INPUT(e, "%s, line %zu: this table has sizes of its own; leave out --sizes", t->path,
                         t->header_line);
    if (are_down)
        return sizes_down(l, t, sizes, e);
    if (numeric_titles)
        return sizes_across(l, t, e);
    return given_size
               ? one_size(l, t, given_size, e)
               : BAD_INPUT(e,
                           "%s, line %zu: there is no header with sizes, such as variant,2^20,2^24, and no "
                           "column 'n'. If all the times are for one size, give it with --sizes",
                           t->path, t->header_line);
}

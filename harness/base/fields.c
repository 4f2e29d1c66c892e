#include "base/fields.h"

#include "base/number.h"
#include "base/text.h"
#include <math.h>

static const char *text_at(field_place at) {
    return table_at(at.table, at.row, at.column);
}

bool refuse_field(field_place at, const char *expected, error *e) {
    const table *t = at.table;
    return BAD_INPUT(e, "%s, line %zu: %s is '%s', not %s", t->path, t->lines[at.row],
                     at.column < t->columns ? t->fields[at.column] : "a missing column",
                     excerpt(text_at(at)).s, expected);
}

/* 1,234 and 1.234 can each be read two ways. The file's other numbers decide; failing those, a point among
 * comma-separated fields, or in Markdown, is a decimal point. NaN if it stays ambiguous, or is no number. */
static double decide(field_place at, number_reading r) {
    if (isnan(r.with_point) || isnan(r.with_comma) || r.with_point == r.with_comma)
        return fmax(r.with_point, r.with_comma);
    if (at.table->decimal_mark)
        return at.table->decimal_mark == '.' ? r.with_point : r.with_comma;
    return strchr(",|", at.table->separator) && strchr(text_at(at), '.') ? r.with_point : (double)NAN;
}

static bool read_before_unit(field_place at, const char *expected, double *value, const char **unit,
                             error *e) {
    number_reading r = read_number(text_at(at));
    *value = decide(at, r);
    *unit = r.rest;
    if (isnan(*value) && !isnan(r.with_point))
        return refuse_field(
            at,
            text_of("clear: it could be %.10g or %.10g, and no other number in the file shows which. "
                    "Write it without a thousands separator, or with a fourth decimal",
                    fmin(r.with_point, r.with_comma), fmax(r.with_point, r.with_comma))
                .s,
            e);
    return isfinite(*value) || refuse_field(at, expected, e);
}

bool read_real(field_place at, double *value, error *e) {
    const char *rest;
    return read_before_unit(at, "a number", value, &rest, e) && (!*rest || refuse_field(at, "a number", e));
}

/* Of two readings, only the larger may be whole. A spreadsheet's exponent usually hides dropped digits. */
bool read_whole(field_place at, size_t *value, error *e) {
    if (parse_count(text_at(at), (size_t)1 << 53, value))
        return true;
    number_reading r = read_number(text_at(at));
    double number = at.table->decimal_mark ? decide(at, r) : (double)NAN;
    if (number != floor(number))
        number = fmax(r.with_point, r.with_comma);
    if (*r.rest || !(number >= 0 && number <= 0x1p53) || number != floor(number) ||
        (r.has_exponent && number >= pow(10, r.digits)))
        return refuse_field(at, "a whole number with all its digits", e);
    *value = (size_t)number;
    return true;
}

bool read_seconds(field_place at, double bare, double *seconds, error *e) {
    const char *const expected = "a time above 0, in ns, us, ms or s", *unit;
    if (!read_before_unit(at, expected, seconds, &unit, e))
        return false;
    if (!*unit && bare == 0)
        return refuse_field(
            at, "a time: it has no unit. Add one, or put it in the header, as in 'variant (ms)'", e);
    *seconds *= *unit ? seconds_in(unit) : bare;
    return (*seconds >= 1e-15 && *seconds <= 1e9) || refuse_field(at, expected, e);
}

#include "base/number.h"

#include "base/alloc.h"
#include "base/text.h"
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

bool parse_count(const char *digits, size_t limit, size_t *value) {
    char *end;
    errno = 0;
    *value = strtoul(digits, &end, 10);
    return isdigit((unsigned char)digits[0]) && !*end && !errno && *value <= limit;
}

bool parse_size(char *word, size_t *n) {
    const size_t LARGEST_SIZE = (size_t)1 << LARGEST_POWER;
    if (strncmp(word, "2^", 2) != 0)
        return parse_count(word, LARGEST_SIZE, n) && *n > 0;
    char *sign = word + strcspn(word, "+-"), operation = *sign;
    size_t power, offset = 0;
    *sign = '\0';
    if (!parse_count(word + 2, LARGEST_POWER, &power) ||
        (operation && !parse_count(sign + 1, LARGEST_SIZE, &offset)))
        return false;
    *n = operation == '-' ? ((size_t)1 << power) - offset : ((size_t)1 << power) + offset;
    return *n > 0 && *n <= LARGEST_SIZE;
}

/* The ordinary, the no-break, the narrow no-break and the thin. */
static size_t space_at(const char *c) {
    static const char *const spaces[] = {" ", "\u00A0", "\u202F", "\u2009"};
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        if (starts_with(c, spaces[i]))
            return strlen(spaces[i]);
    return 0;
}

static const char *after_spaces(const char *c) {
    while (space_at(c))
        c += space_at(c);
    return c;
}

/* Its length, if a digit follows it. */
static size_t separator_at(const char *c) {
    size_t length = *c && strchr(".,'", *c) ? 1 : strncmp(c, "\u2019", 3) == 0 ? 3 : space_at(c);
    return isdigit((unsigned char)c[length]) ? length : 0;
}

static size_t digits_at(const char *c) {
    return strspn(c, "0123456789");
}

/* Thousands are parted by one kind of separator, into threes after a first group of one to three. */
static double value_with(char mark, const char *c, const char *end, const char *exponent) {
    size_t first = digits_at(c);
    const char *parting = c + first;
    text plain = text_of("%.*s", (int)first, c);
    bool may_be_parted = first >= 1 && first <= 3 && *c != '0' && !*exponent;
    for (c += first; c < end && *c != mark; c += 3) {
        if (!may_be_parted || *c != *parting || digits_at(c += separator_at(c)) != 3)
            return (double)NAN;
        text_append(&plain, "%.3s", c);
    }
    if (c < end && c + 1 + digits_at(c + 1) != end)
        return (double)NAN;
    text_append(&plain, ".%.*s%s", c < end ? (int)digits_at(c + 1) : 0, c < end ? c + 1 : "", exponent);
    return strtod(plain.s, NULL);
}

number_reading read_number(const char *field) {
    enum { LONGEST = 100 };
    const char *start = after_spaces(field);
    double sign = *start == '-' ? -1 : 1;
    const char *end = start += sign < 0;
    int digits = 0;
    for (size_t step; (step = isdigit((unsigned char)*end) ? 1 : separator_at(end)); end += step)
        digits += isdigit((unsigned char)*end) != 0;
    if (end == start || end - start > LONGEST)
        return (number_reading){(double)NAN, (double)NAN, .rest = start};
    size_t before_digits = tolower((unsigned char)*end) != 'e' ? 0 : end[1] == '-' || end[1] == '+' ? 2 : 1;
    size_t length =
        before_digits && digits_at(end + before_digits) ? before_digits + digits_at(end + before_digits) : 0;
    text exponent = text_of("%.*s", (int)length, end);
    return (number_reading){sign * value_with('.', start, end, exponent.s),
                            sign * value_with(',', start, end, exponent.s), length > 0, digits,
                            after_spaces(end + length)};
}

double seconds_in(const char *unit) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"s", 1},
                 {"sec", 1},
                 {"ms", 1e-3},
                 {"us", 1e-6},
                 {"ns", 1e-9},
                 {"\u00B5s", 1e-6},
                 {"\u03BCs", 1e-6}, /* the micro sign, and Greek mu */
                 {"seconds", 1},
                 {"milliseconds", 1e-3},
                 {"microseconds", 1e-6},
                 {"nanoseconds", 1e-9}};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strncasecmp(unit, units[i].name, strlen(units[i].name)) == 0 &&
            !*after_spaces(unit + strlen(units[i].name)))
            return units[i].seconds;
    return 0;
}

#include "base/text.h"

#include "base/alloc.h"
#include <fnmatch.h>
#include <iconv.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char ELLIPSIS[] = "…";
enum { LONGEST_CHARACTER = 4, EXCERPT_BYTES = 80 };

/* The buffer is full. The ellipsis takes the place of its last characters, and splits none of them. */
static void shorten(char *buffer, size_t size) {
    char *end = buffer + size - sizeof ELLIPSIS;
    for (int steps = 1; steps < LONGEST_CHARACTER && (*end & 0xC0) == 0x80; steps++)
        end--;
    memcpy(end, ELLIPSIS, sizeof ELLIPSIS);
}

void print_or_shorten(char *buffer, size_t size, size_t used, const char *format, va_list arguments) {
    if (vsnprintf(buffer + used, size - used, format, arguments) >= (int)(size - used))
        shorten(buffer, size);
}

bool is_shortened(const text *t) {
    size_t length = strlen(t->s);
    return length + LONGEST_CHARACTER >= sizeof t->s && same(t->s + length - strlen(ELLIPSIS), ELLIPSIS);
}

text text_of(const char *format, ...) {
    text t;
    va_list arguments;
    va_start(arguments, format);
    print_or_shorten(t.s, sizeof t.s, 0, format, arguments);
    va_end(arguments);
    return t;
}

void text_append(text *t, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!is_shortened(t))
        print_or_shorten(t->s, sizeof t->s, strlen(t->s), format, arguments);
    va_end(arguments);
}

void text_join(text *t, const char *separator, const char *item) {
    text_append(t, "%s%s", t->s[0] ? separator : "", item);
}

text excerpt(const char *s) {
    text t = text_of("%s", s);
    if (strlen(s) >= EXCERPT_BYTES + sizeof ELLIPSIS)
        shorten(t.s, EXCERPT_BYTES + sizeof ELLIPSIS);
    return t;
}

text size_text(size_t n) {
    for (int power = 10; power < 63; power++) {
        size_t round = (size_t)1 << power;
        if (n == round)
            return text_of("2^%d", power);
        if (power >= 16 && n > round - 100 && n < round + 100)
            return text_of("2^%d%+d", power, n > round ? (int)(n - round) : -(int)(round - n));
    }
    return text_of("%zu", n);
}

text number_text(double value) {
    /* The factor keeps 9.996 from printing as 10.00. */
    int decimals = value > 0 ? 2 - (int)floor(log10(value * 1.0005)) : 0;
    return isnan(value) ? text_of("-") : text_of("%.*f", decimals > 0 ? decimals : 0, value);
}

text seconds_text(double seconds) {
    static const char *const units[] = {"s", "ms", "µs", "ns"};
    int unit = 0;
    for (; seconds < 0.9995 && unit < 3; unit++)
        seconds *= 1000;
    return text_of("%s %s", number_text(seconds).s, units[unit]);
}

text bytes_text(double bytes) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    int unit = 0;
    for (; bytes >= 1024 && unit < 4; unit++)
        bytes /= 1024;
    return text_of("%.4g %s", bytes, units[unit]);
}

text duration_text(double seconds) {
    long whole = lround(seconds);
    return whole < 60 ? text_of("%ld s", whole) : text_of("%ld min %02ld s", whole / 60, whole % 60);
}

size_t next_character(const char *s, wchar_t *character) {
    static iconv_t from_utf8;
    from_utf8 = from_utf8 ? from_utf8 : iconv_open("WCHAR_T", "UTF-8");
    text copy = text_of("%.4s", s);
    char *from = copy.s, *to = (char *)character;
    size_t left = strlen(from), room = sizeof *character;
    iconv(from_utf8, &from, &left, &to, &room);
    return (size_t)(from - copy.s);
}

bool is_utf8(const char *s) {
    wchar_t character;
    for (size_t length = 1; *s && length; s += length)
        length = next_character(s, &character);
    return !*s;
}

char *as_utf8(const char *s) {
    char *valid = allocate(3 * strlen(s) + 1, 1), *to = valid;
    for (size_t bytes; *s; s += bytes ? bytes : 1) {
        bytes = (unsigned char)*s < 0x80 ? 1 : next_character(s, &(wchar_t){0});
        to = bytes ? mempcpy(to, s, bytes) : to + sprintf(to, "%%%02X", (unsigned char)*s);
    }
    return valid;
}

size_t line_length(const char *at) {
    size_t length = strcspn(at, "\r\n");
    return length + (at[length] == '\r' && at[length + 1] == '\n' ? 2 : at[length] != '\0');
}

static bool any_matches(const char *patterns, const char *name, int flags) {
    if (!patterns)
        return true;
    char *list = new_text("%s", patterns);
    bool found = false;
    for (char *rest = list, *pattern; !found && (pattern = strsep(&rest, ","));)
        found = fnmatch(pattern, name, flags) == 0;
    free(list);
    return found;
}

bool list_matches(const char *patterns, const char *name) {
    return any_matches(patterns, name, 0);
}

bool list_matches_any_case(const char *patterns, const char *name) {
    return any_matches(patterns, name, FNM_CASEFOLD);
}

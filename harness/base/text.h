/* Short texts, returned by value: printf("%s", size_text(n).s). Numbers always use a decimal point, because
 * the program never leaves the C locale.
 *
 * A text that does not fit is shortened, and then ends in an ellipsis. That suits words for display. Whatever
 * must stay whole, such as a path, is allocated by new_text, or is refused if is_shortened says so. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct {
    char s[512];
} text;

/* Something that a kernel did wrong, such as "changed rbx", and its likely cause. Either may be empty. */
typedef struct {
    text what, cause;
} fault;
/* Begins a cause that was neither seen nor shown by an experiment. */
#define A_GUESS "not known. A guess: "

__attribute__((format(printf, 1, 2))) text text_of(const char *format, ...);
__attribute__((format(printf, 2, 3))) void text_append(text *t, const char *format, ...);
/* Appends to a list: the separator comes first unless t is empty. */
void text_join(text *t, const char *separator, const char *item);
bool is_shortened(const text *t);
/* The start of a user's text, short enough for a message to quote it and still have room for the rest. */
text excerpt(const char *s);
/* Prints into a buffer that already holds `used` bytes, and shortens the result if it does not fit. */
__attribute__((format(printf, 4, 0))) void print_or_shorten(char *buffer, size_t size, size_t used,
                                                            const char *format, va_list arguments);

text size_text(size_t n);           /* 2^20, 2^20+7, 1003 */
text number_text(double value);     /* three significant digits or more: 0.0123, 1.23, 1234; "-" for NaN */
text seconds_text(double seconds);  /* 12.3 µs */
text bytes_text(double bytes);      /* 32 MiB */
text duration_text(double seconds); /* 3 min 20 s */

/* The bytes of the UTF-8 character at the start of a string; 0 if they are not one. */
size_t next_character(const char *s, wchar_t *character);
bool is_utf8(const char *s);
/* A copy, for the caller to free, in which each byte that is no UTF-8 is written as in %E9. */
char *as_utf8(const char *s);
/* With its end, which is LF, CRLF or CR. */
size_t line_length(const char *at);

static inline bool same(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static inline bool starts_with(const char *s, const char *start) {
    return strncmp(s, start, strlen(start)) == 0;
}

/* Whether any of a comma list of globs matches the name. NULL matches every name. */
bool list_matches(const char *patterns, const char *name);
/* The same, where upper and lower case are alike. */
bool list_matches_any_case(const char *patterns, const char *name);

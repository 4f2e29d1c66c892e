/* Numbers, from text. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Digits alone, up to the limit. */
bool parse_count(const char *digits, size_t limit, size_t *value);
/* 1003, 2^20, 2^20+7 or 2^20-1, from 1 to 2^LARGEST_POWER. It may change the word. */
enum { LARGEST_POWER = 40 };
bool parse_size(char *word, size_t *n);

/* A number as people and spreadsheets write it: 1234.5, 1,234.5, 1.234,5, 1 234,5 or 1,2345E+03. */
typedef struct {
    /* Its value if the decimal mark is a point, and if it is a comma; NaN where it would be no number. */
    double with_point, with_comma;
    bool has_exponent;
    int digits;       /* before any exponent */
    const char *rest; /* what follows it, after any spaces */
} number_reading;

number_reading read_number(const char *field);

/* The seconds in a unit such as "ms"; 0 if it is none. */
double seconds_in(const char *unit);

/* Numbers as people and spreadsheets write them: 1234.5, 1,234.5, 1.234,5, 1 234,5 or 1,2345E+03. */
#pragma once

#include <stdbool.h>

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

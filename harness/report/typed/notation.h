/* Sizes and units of time, as people write them in a table's titles and cells. */
#pragma once

#include "base/text.h"

/* Removes LaTeX's and HTML's markup: $2^{20}$, 2<sup>20</sup> and 2²⁰ all become 2^20. */
text without_markup(const char *typed);

/* If the title ends with a unit in brackets, as "C (ms)" does, this cuts it off and returns its seconds.
 * Otherwise it returns 0. */
double take_unit(char *title);
double unit_of(const char *title);

/* Reads 2^20, 2^20+7, 10^6, 1048576 or 1,048,576, perhaps after "n=" and before a unit. Returns 0 for
 * anything else. */
size_t size_in(const char *typed);
/* Whether it is such a size written as a power, which cannot be a time. */
bool is_power(const char *typed);
/* Whether it begins as a size or a time does. */
bool looks_numeric(const char *typed);
/* It is true of "n", "Vector size" or "Number of elements (n)", but not of "Block size" or "Size (MB)". */
bool is_title_of_sizes(const char *typed);

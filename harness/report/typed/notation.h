/* Sizes and units of time, as people write them in a table's titles and cells. */
#pragma once

#include "base/text.h"

/* Without LaTeX's or HTML's markup: $2^{20}$, 2<sup>20</sup> and 2²⁰ all become 2^20. */
text without_markup(const char *typed);

/* The seconds in a unit that ends the title in brackets, as in "C (ms)", which is then cut off. Otherwise 0.
 */
double take_unit(char *title);
double unit_of(const char *title);

/* 2^20, 2^20+7, 10^6, 1048576 or 1,048,576, perhaps after "n=" and before a unit. 0 if it is none of those.
 */
size_t size_in(const char *typed);
/* Such a size, written as a power: it cannot be a time. */
bool is_power(const char *typed);
/* Whether it begins as a size or a time does. */
bool looks_numeric(const char *typed);
/* "n", "Vector size" or "Number of elements (n)", but not "Block size" or "Size (MB)". */
bool is_title_of_sizes(const char *typed);

/* A stretch of an array, and how threads share one out. */
#pragma once

#include <stddef.h>

typedef struct {
    size_t first, count;
} span;

/* One of so many equal parts of an extent, cut at multiples of `unit`. The last takes what is left. */
static inline span split_in_units(size_t extent, size_t unit, size_t part, size_t parts) {
    size_t units = extent / unit;
    size_t first = units * part / parts * unit;
    size_t end = part + 1 == parts ? extent : units * (part + 1) / parts * unit;
    return (span){first, end - first};
}

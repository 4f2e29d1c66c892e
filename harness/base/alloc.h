/* Allocation for the harness's own bookkeeping, which ends the program if it fails.
 * The arrays under test come from platform/pages.h instead, where failure skips a size. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Adds a zeroed element to a growing array, and yields a pointer to it. */
#define APPEND(array, count) ((array) = grow((array), (count), sizeof *(array)), &(array)[(count)++])

__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);
/* Unlike the others, this is not zeroed. */
__attribute__((returns_nonnull)) void *allocate_aligned(size_t alignment, size_t bytes);
__attribute__((returns_nonnull)) void *grow(void *array, size_t count, size_t size);
__attribute__((returns_nonnull, format(printf, 1, 2))) char *new_text(const char *format, ...);
__attribute__((returns_nonnull, format(printf, 1, 0))) char *new_text_from(const char *format,
                                                                           va_list arguments);

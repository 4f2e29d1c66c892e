#include "base/alloc.h"

#include "base/error.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *or_exit(void *memory) {
    if (!memory) {
        fputs("isalab: out of memory\n", stderr);
        exit(EXIT_FAILED);
    }
    return memory;
}

void *allocate(size_t count, size_t size) {
    return or_exit(calloc(count ? count : 1, size));
}

void *allocate_aligned(size_t alignment, size_t bytes) {
    return or_exit(aligned_alloc(alignment, (bytes / alignment + 1) * alignment));
}

/* The capacity is the next power of two, so it needs no field of its own. */
void *grow(void *array, size_t count, size_t size) {
    if (!array || (count & (count - 1)) == 0)
        array = or_exit(reallocarray(array, count ? 2 * count : 1, size));
    memset((char *)array + count * size, 0, size);
    return array;
}

char *new_text_from(const char *format, va_list arguments) {
    char *text;
    return or_exit(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *new_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = new_text_from(format, arguments);
    va_end(arguments);
    return text;
}

/* Shared by the peers that call the C library: their `library` option. */
#include <gnu/libc-version.h>
#include <stdbool.h>
#include <stdio.h>

static inline bool name_libc(char *text, size_t size) {
    snprintf(text, size, "glibc %s", gnu_get_libc_version());
    return true;
}

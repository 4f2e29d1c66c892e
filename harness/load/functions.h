/* Which functions of a file without a VARIANT line could be the kernel. */
#pragma once

#include "load/load.h"

typedef struct {
    text kind, name; /* "function", "kernel" or "data" */
    uintptr_t address;
    text parameters; /* "(n, *a)" or "(int, float*)"; "" if they are not known */
} symbol;

/* From the lines of kit/list-symbols, for the caller to free. NULL, with an error that follows the name of
 * the file, if there is none. */
symbol *find_functions(char *lines, const load_options *options, size_t *count, error *e);

/* From a source file to a library whose kernels are known. */
#pragma once

#include "load/load.h"

/* "asm", "c" or "cuda", from the end of the path; NULL for any other. */
const char *language_of(const char *path);

/* Fills in the file's library and its declarations, or else its problem. The compiler's messages go to
 * stderr. For coursework it finds the function, and leaves the one declaration to the caller. */
bool build_file(kernel_file *file, const load_options *options);

/* describe.c: opens the library in a worker, and copies what it declares. */
bool describe_file(kernel_file *file);

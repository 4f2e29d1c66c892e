/* From a source file to a library whose kernels are known. */
#pragma once

#include "load/functions.h"

/* "asm", "c" or "cuda", from the end of the path; "" for any other. */
const char *language_of(const char *path);
bool is_object_file(const char *path);
#define SOURCE_ENDINGS ISA_ASSEMBLY ", .s, .c, .cpp, .cu or .o"

/* Fills in the file's library and its declarations, or else its problem. The compiler's messages go to
 * stderr. For coursework it returns the functions that could be the kernel, for the caller to declare and
 * to free. */
symbol *build_file(kernel_file *file, const load_options *options, size_t *count);

/* describe.c: opens the library in a worker, and copies what it declares. */
bool describe_file(kernel_file *file);

/* From the files that are loaded to an entry for each kernel, and for each file or function that is none. */
#pragma once

#include "load/load.h"

/* In the order given. Call it once: the entries, and all that they point to, last as long as the program. */
kernel_file *make_entries(const load_options *options, size_t *count);

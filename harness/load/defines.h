/* -D NAME=1,2,4: a file that uses the macro is built once for each of its values, or for each combination of
 * several macros' values. */
#pragma once

#include "load/load.h"

/* Refuses a flag about building that is malformed, or that none of the files can take. */
bool build_flags_apply(const load_options *options, error *e);

/* Each is as in "TILE=8 UNROLL=2". There are none if the file uses none of the macros. The list owns them. */
word_list settings_for(const char *path, const load_options *options);
/* Whether two of those, either of which may be NULL, give no macro two values. */
bool settings_agree(const char *a, const char *b);

/* Refuses a macro whose values all gave the same code. */
bool each_macro_mattered(const load_options *options, const kernel_file files[], size_t count, error *e);

/* code.csv: the lines of the reference and of each loaded file, so that a report can show what was measured.
 */
#pragma once

#include "base/error.h"
#include <stddef.h>

/* A file that is no text, such as an object file, is left out. */
bool code_store(const char *folder, const char *machine, const char *const paths[], size_t count, error *e);

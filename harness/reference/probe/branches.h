/* Finds the code of a reference that no input reaches. */
#pragma once

#include "reference/reference.h"

/* "hw.c:7, hw.c:12" for the branches that none of these problems takes; or "". */
text untaken_branches(const reference *r, const problem problems[], size_t count);

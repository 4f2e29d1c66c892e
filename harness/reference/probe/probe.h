/* Finds a reference's traits by calling it, in a worker, and tells the user what they are. */
#pragma once

#include "reference/reference.h"

/* The hooks `open` and `review`. */
bool reference_probe(const workload *w, error *e);
void reference_review(const workload *w, const problem swept[], size_t count);

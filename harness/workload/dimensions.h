/* The named dimensions of a workload, such as a reference's m and n. A case study has none. */
#pragma once

#include "workload/workload.h"

/* Raises each extent to the next that the workload takes. */
isalab_shape rounded_up(const workload *w, isalab_shape shape);
/* That for the extents side, side + step, and so on. */
isalab_shape square_shape(const workload *w, size_t side, size_t step);
/* Whether a dimension takes this extent; if not, what it must be. */
bool takes_extent(const dimension_rule *d, size_t extent, text *why);
/* "any number from 0", or "any multiple of 4 from 4" */
text extents_text(const dimension_rule *d);

/* With each dimension halved so many times, and no arrays. */
problem halved(const problem *p, size_t halvings);
/* How many it takes for a debug build to need a tenth of a second, or as near as they can bring it. */
size_t halvings_until_quick(const problem *p);

/* "h x w" */
text dimension_names(const workload *w);
/* "n = 7", or "h = 3, w = 5". Any workload's problem has such a text. */
text problem_size_text(const problem *p);

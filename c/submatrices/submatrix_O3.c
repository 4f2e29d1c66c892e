/* The plain loops at -O3. Each cut now pays for setting up a vector loop, which a short one hardly uses. */
#include "submatrix_loops.h"

#define OPTIONS .role = "step", .about = "The plain loops at -O3, vectorised along each cut.", .rung = 30
VARIANT(pack, f64, c_O3, "", pack, OPTIONS);
VARIANT(inc, f64, c_O3, "", inc, OPTIONS);

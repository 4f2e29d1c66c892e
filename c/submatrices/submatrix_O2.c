/* The plain loops at -O2 with the vectoriser off. */
#include "submatrix_loops.h"

#define OPTIONS                                                                                              \
    .role = "c", .about = "The plain loops at -O2: a short loop for each cut of each column.", .rung = 20
VARIANT(pack, f64, c, "", pack, OPTIONS);
VARIANT(inc, f64, c, "", inc, OPTIONS);

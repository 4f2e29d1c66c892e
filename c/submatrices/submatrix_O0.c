/* The plain loops at -O0, as an IDE's debug build makes them. */
#include "submatrix_loops.h"

#define OPTIONS .role = "debug", .about = "The plain loops as a debug build (-O0).", .rung = 10
VARIANT(pack, f64, c_O0, "", pack, OPTIONS);
VARIANT(inc, f64, c_O0, "", inc, OPTIONS);

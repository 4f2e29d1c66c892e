/* The plain loop at -O2 with the vectoriser off: variables live in registers, one element an iteration. */
#include "copy_loop.h"

#define OPTIONS .role = "c", .about = "The plain loop at -O2, not vectorised.", .rung = 20
VARIANT(copy, i32, c, "", copy_i32, OPTIONS);
VARIANT(copy, f32, c, "", copy_f32, OPTIONS);
VARIANT(copy, f64, c, "", copy_f64, OPTIONS);

/* The plain loop at -O2 with the vectoriser off: variables live in registers, one element an iteration. */
#include "dot_loop.h"

#define OPTIONS .role = "c", .about = "The plain loop at -O2, not vectorised.", .rung = 20
VARIANT(dot, i32, c, "", dot_i32, OPTIONS);
VARIANT(dot, f32, c, "", dot_f32, OPTIONS);
VARIANT(dot, f64, c, "", dot_f64, OPTIONS);

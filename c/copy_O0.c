/* The plain loop at -O0, as an IDE's debug build makes it: i and both pointers are reloaded from the
 * stack for every element. */
#include "copy_loop.h"

#define OPTIONS .role = "debug", .about = "The plain loop as a debug build (-O0).", .rung = 10
VARIANT(copy, i32, c_O0, "", copy_i32, OPTIONS);
VARIANT(copy, f32, c_O0, "", copy_f32, OPTIONS);
VARIANT(copy, f64, c_O0, "", copy_f64, OPTIONS);

/* The plain loop at -O3: the compiler moves 16 bytes at a time with SSE2, the most that baseline x86-64
 * promises. */
#include "copy_loop.h"

#define OPTIONS .role = "step", .about = "The plain loop at -O3, vectorised with SSE2.", .rung = 30
VARIANT(copy, i32, c_O3, "", copy_i32, OPTIONS);
VARIANT(copy, f32, c_O3, "", copy_f32, OPTIONS);
VARIANT(copy, f64, c_O3, "", copy_f64, OPTIONS);

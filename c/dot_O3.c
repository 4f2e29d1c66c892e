/* The plain loop at -O3. The compiler vectorises i32 with SSE2, the most that baseline x86-64 promises.
 * It may not reorder a float sum, since that changes the rounding, so f32 and f64 gain little. */
#include "dot_loop.h"

#define OPTIONS                                                                                              \
    .role = "step", .about = "The plain loop at -O3: SSE2, but float sums stay serial.", .rung = 30
VARIANT(dot, i32, c_O3, "", dot_i32, OPTIONS);
VARIANT(dot, f32, c_O3, "", dot_f32, OPTIONS);
VARIANT(dot, f64, c_O3, "", dot_f64, OPTIONS);

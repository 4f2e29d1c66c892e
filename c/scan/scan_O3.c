/* The plain loop at -O3. The vectoriser is on, and gives up: each element depends on the one before. */
#include "scan_loop.h"

#define OPTIONS                                                                                              \
    .role = "step", .about = "The plain loop at -O3, which the compiler cannot vectorise.", .rung = 30
VARIANT(scan, i32, c_O3, "", scan_i32, OPTIONS);
VARIANT(scan, f32, c_O3, "", scan_f32, OPTIONS);

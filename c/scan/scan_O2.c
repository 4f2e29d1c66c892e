/* The plain loop at -O2 with the vectoriser off: the sum lives in a register, and each add waits for the one
 * before. */
#include "scan_loop.h"

#define OPTIONS .role = "c", .about = "The plain loop at -O2: each add waits for the one before.", .rung = 20
VARIANT(scan, i32, c, "", scan_i32, OPTIONS);
VARIANT(scan, f32, c, "", scan_f32, OPTIONS);

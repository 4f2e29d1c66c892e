/* The plain loop at -O0, as an IDE's debug build makes it: the sum goes to the stack and back for every
 * element. */
#include "scan_loop.h"

#define OPTIONS .role = "debug", .about = "The plain loop as a debug build (-O0).", .rung = 10
VARIANT(scan, i32, c_O0, "", scan_i32, OPTIONS);
VARIANT(scan, f32, c_O0, "", scan_f32, OPTIONS);

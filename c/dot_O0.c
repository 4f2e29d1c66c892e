/* The plain loop at -O0, as an IDE's debug build makes it: sum and i live on the stack, so every
 * iteration waits for the stores of the one before. */
#include "dot_loop.h"

#define OPTIONS .role = "debug", .about = "The plain loop as a debug build (-O0).", .rung = 10
VARIANT(dot, i32, c_O0, "", dot_i32, OPTIONS);
VARIANT(dot, f32, c_O0, "", dot_f32, OPTIONS);
VARIANT(dot, f64, c_O0, "", dot_f64, OPTIONS);

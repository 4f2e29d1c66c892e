// How an AArch64 kernel joins the harness. A .S file that includes this one is built for AArch64 alone.
//
//   #include "variant_aarch64.inc"
//   VARIANT dot, i32, mine, "asimd"         // workload, type, name, CPU flags ("" for none)
//       ...
//       ret
//
// The options are role=, about=, rung= and tile=, as in variant.inc. Arguments arrive in x0, x1, x2 and so
// on, and a result leaves in w0, s0 or d0. x19 to x29 and d8 to d15 must come back unchanged.

#include "variant_gnu.inc"

.macro REGISTER_VARIANT label
    adrp    x0, \label
    add     x0, x0, :lo12:\label
    b       isalab_register
.endm

// How a RISC-V kernel joins the harness. A .S file that includes this one is checked with --isa riscv64.
//
//   #include "variant_riscv64.inc"
//   VARIANT dot, i32, mine, "v"             // workload, type, name, CPU flags ("" for none)
//       ...
//       ret
//
// The options are role=, about=, rung= and tile=, as in variant.inc. Arguments arrive in a0, a1, a2 and so on, and a
// result leaves in a0 or fa0. s0 to s11 and fs0 to fs11 must come back unchanged.

#include "variant_gnu.inc"

.macro REGISTER_VARIANT label
    lla     a0, \label
    tail    isalab_register@plt
.endm

/* Where a signal handler finds a RISC-V CPU's state. enter_call.S has isa_enter. */
#include "isa/registers.h"

#include <signal.h>

void isa_read_context(const void *context, crash *c) {
    const mcontext_t *state = &((const ucontext_t *)context)->uc_mcontext;
    c->pc = state->__gregs[REG_PC];
    c->sp = state->__gregs[REG_SP];
}

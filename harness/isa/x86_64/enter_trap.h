/* With the trap flag set, an x86 CPU raises SIGTRAP after each instruction. That needs no privilege. */
#pragma once

enum { TRAP_FLAG = 0x100 };

/* The flags go through the stack, below the red zone. */
static inline void set_trap_flag(long flag) {
    __asm__ volatile("sub $128, %%rsp; pushfq; andq %0, (%%rsp); orq %1, (%%rsp); popfq; add $128, %%rsp"
                     :
                     : "i"(~TRAP_FLAG), "r"(flag)
                     : "cc", "memory");
}

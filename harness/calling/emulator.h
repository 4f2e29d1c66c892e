/* Runners for another instruction set, under qemu-user. A command uses at most one such set. */
#pragma once

#include "base/error.h"
#include "base/words.h"
#include "calling/runner.h"

/* Whether its cross compiler and its qemu are here. If not, the error names the packages that have them. */
bool has_tools_for(const instruction_set *arch, error *e);
/* The same, and then builds its runner. Call this before any worker needs that. */
bool emulator_open(const instruction_set *arch, error *e);

/* The descriptor of that runner's program, and the folder that holds its C library as if it were the root. */
int emulated_runner(void);
const char *emulated_root(void);

/* Adds the words that start a runner's program, and the variables that qemu needs. Both lists own their
 * words. One that `is_debugged` waits for gdb. */
void emulator_command(word_list *words, word_list *variables, const runner *r, bool is_debugged);
/* Lets kit/kernel.gdb know that one is waiting. */
void hand_emulator_to_debugger(const runner *r);

/* The length of its vectors in bits, or 0 if its instruction set has only fixed lengths. */
int emulated_vector_bits(const runner_setting *setting);

/* For a runner that logs its steps: where its log ends now; and the steps of the first call of `entry` after
 * such a place, of which only the addresses are known. The second returns how many, up to `most`. */
off_t end_of_log(const runner *r);
size_t read_logged_call(const runner *r, off_t from, uintptr_t entry, traced_step steps[], size_t most,
                        bool *is_whole);

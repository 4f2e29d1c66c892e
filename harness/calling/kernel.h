/* A kernel that is ready to be called: a built-in one in this process, or a loaded one in a runner of its
 * own. Only a worker may open one, since that may start CUDA or OpenBLAS. */
#pragma once

#include "calling/runner.h"
#include "registry/library.h"
#include "registry/registry.h"
#include "runner/kernels.h"

typedef struct {
    const variant *variant;
    runner *runner; /* NULL for a built-in kernel, unless it is simulated */
    kernel_handle handle;
    /* For one on the GPU. */
    void *result_slots;
    size_t l2_bytes;
    bool lacks_gpu; /* which is why it did not open */
} open_kernel;

static inline bool is_simulated(const open_kernel *k) {
    return k->runner && k->runner->setting.is_simulated;
}

/* Whether v can run here, by the CPU's flags, the GPU and its library. `note` gets the reason if not, and
 * otherwise the library's version, if it has one. Of the setting, only what v does not imply counts. Call
 * kernel_close either way. */
bool kernel_open(open_kernel *k, const variant *v, runner_setting setting, text *note);
void kernel_close(open_kernel *k);

/* Starts a runner, and has it open the setting's library. If that fails, `why` follows the name of the file.
 */
bool open_in_a_runner(runner **r, runner_setting setting, bool is_win64, text *why);

/* Why code that needs these flags cannot run on that instruction set's CPU, or its emulator; or "". */
text lack_of_flags(const instruction_set *arch, const char *flags);

/* Calls the option `threads`, if it has it and the count is not 0; and the same for OpenMP's number of
 * threads. False, with the reason, if it cannot use that many. */
bool kernel_use_threads(const open_kernel *k, int count, int openmp_count, text *why);

/* False if the workload, or the kernel's option `takes` or `largest`, refuses the problem. */
bool kernel_takes(const open_kernel *k, const problem *p, text *why);

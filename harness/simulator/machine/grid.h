/* Runs one launch of a kernel. */
#pragma once

#include "simulator/machine/state.h"

/* The simulated GPU holds as many threads and blocks at once as a T4 does. */
enum { MULTIPROCESSORS = 40, THREADS_A_MULTIPROCESSOR = 1024, BLOCKS_A_MULTIPROCESSOR = 16 };
unsigned blocks_a_multiprocessor(unsigned threads);

/* `arguments` points to each of the kernel's. Some block must end in every so many steps. */
void run_grid(module *m, function *kernel, launch_shape shape, void *const arguments[], bool is_cooperative,
              uint64_t most_steps);

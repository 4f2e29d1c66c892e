/* The GPU interface in a build without nvcc. gpu_open refuses, so nothing reaches the rest. */
#include "platform/gpu.h"

#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

bool gpu_open(text *why) {
    *why = text_of("this build has no CUDA (nvcc was not found, or NVCC was set to nothing)");
    return false;
}

// clang-format off
const gpu_facts *gpu_describe(void) { abort(); }
isalab_gpu gpu_context(int block) { abort(); }
void *gpu_allocate(size_t bytes) { abort(); }
void gpu_free(void *memory) { abort(); }
void *gpu_allocate_guarded(size_t *bytes) { abort(); }
void gpu_free_guarded(void *memory, size_t bytes) { abort(); }
size_t gpu_memory_available(void) { abort(); }
void *gpu_result_slot(void) { abort(); }
void gpu_poison_result(void) { abort(); }
void gpu_fill(void *memory, int byte, size_t bytes) { abort(); }
void gpu_copy(void *to, const void *from, size_t bytes) { abort(); }
void gpu_note_status(int status) { abort(); }
bool gpu_wait(text *why) { abort(); }
bool gpu_met_bad_address(void) { abort(); }
void gpu_evict(void) { abort(); }
double gpu_time(int (*launch)(void *), void *argument) { abort(); }
bool gpu_is_throttled(void) { abort(); }
// clang-format on

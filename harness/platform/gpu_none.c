/* The GPU interface in a build without nvcc. gpu_open refuses, so nothing reaches the rest. */
#include "platform/gpu.h"

#include "build_info.h"
#include "platform/gpu_transfer.h"
#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

bool gpu_open(text *why) {
    *why = text_of("this build has no CUDA (%s)", NO_CUDA_BECAUSE);
    return false;
}

void gpu_begin_range(const char *name) {}
void gpu_end_range(void) {}

// clang-format off
const gpu_facts *gpu_describe(void) { abort(); }
isalab_gpu gpu_context(int block) { abort(); }
void *gpu_allocate(size_t bytes) { abort(); }
void gpu_free(void *memory) { abort(); }
gpu_guarded gpu_allocate_guarded(size_t bytes) { abort(); }
void gpu_free_guarded(gpu_guarded memory) { abort(); }
size_t gpu_memory_available(void) { abort(); }
void *gpu_result_slot(size_t index) { abort(); }
void gpu_poison_result(void) { abort(); }
void gpu_fill(void *memory, int byte, size_t bytes) { abort(); }
void gpu_copy(void *to, const void *from, size_t bytes) { abort(); }
void gpu_note_status(int status) { abort(); }
bool gpu_wait(text *why) { abort(); }
bool gpu_met_bad_address(void) { abort(); }
void gpu_hold(void) { abort(); }
void gpu_release(void) { abort(); }
bool gpu_is_held(void) { abort(); }
void gpu_wait_for_every_stream(void) { abort(); }
void gpu_evict(void) { abort(); }
void gpu_queue_timed(int (*launch)(void *), void *argument) { abort(); }
double gpu_finish_timed(void) { abort(); }
int gpu_launch_nothing(void *unused) { abort(); }
bool gpu_is_throttled(void) { abort(); }

void *gpu_pin(void *memory, size_t bytes, text *why) { abort(); }
void gpu_unpin(void *memory) { abort(); }
void gpu_queue_copy(gpu_lane lane, void *to, const void *from, size_t bytes) { abort(); }
void gpu_finish(gpu_lane lane) { abort(); }
gpu_mark gpu_queue_mark(gpu_lane lane) { abort(); }
void gpu_queue_wait(gpu_lane lane, gpu_mark mark) { abort(); }
double gpu_seconds_between(gpu_mark from, gpu_mark to) { abort(); }
void gpu_forget_marks(void) { abort(); }
gpu_transfer_probe gpu_transfer_probe_open(size_t bytes) { abort(); }
void gpu_transfer_probe_close(gpu_transfer_probe *probe) { abort(); }
double gpu_transfer_rate(const gpu_transfer_probe *probe, bool to_device) { abort(); }
bool gpu_allows_unified(size_t bytes, bool with_prefetch, text *why) { abort(); }
void *gpu_allocate_unified(size_t bytes) { abort(); }
void gpu_queue_prefetch(const void *memory, size_t bytes, bool to_device) { abort(); }
void gpu_set_read_mostly(const void *memory, size_t bytes, bool read_mostly) { abort(); }
// clang-format on

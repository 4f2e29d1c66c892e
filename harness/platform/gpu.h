/* The GPU, behind one small interface: gpu_cuda.c and gpu_guarded.c, or gpu_none.c in a build without nvcc.
 * Only a worker or a runner may use it, because CUDA does not survive a fork. All work goes on one stream.
 * Failures are remembered, not returned one by one: gpu_wait reports the first. */
#pragma once

#include "base/text.h"
#include <isalab/variant.h>

typedef struct {
    text model, driver;
    int compute_capability; /* 90 for 9.0 */
    int multiprocessors;
    size_t memory_bytes, l2_bytes;
    double peak_bytes_per_second;      /* at the memory's pins */
    double peak_operations_per_second; /* f32, with a multiply-add as two */
    double f32_over_f64;
} gpu_facts;

/* Starts CUDA, the first time; if there is no usable GPU, says why and what to do. */
bool gpu_open(text *why);
const gpu_facts *gpu_describe(void);
isalab_gpu gpu_context(int block);

/* NULL if the GPU has no room. */
void *gpu_allocate(size_t bytes);
void gpu_free(void *memory);
/* Memory between unmapped addresses, so that a kernel which steps outside it faults. Where the driver will
 * not place memory, it is ordinary memory. */
typedef struct {
    char *start;  /* NULL if the GPU has no room */
    size_t bytes; /* rounded up */
    bool has_guards;
} gpu_guarded;
gpu_guarded gpu_allocate_guarded(size_t bytes);
void gpu_free_guarded(gpu_guarded memory);
size_t gpu_memory_available(void);
/* Eight bytes each on the GPU, in a row, for kernels' results. Poison makes the first NaN, or -1. */
enum { GPU_RESULT_SLOTS = 32 };
void *gpu_result_slot(size_t index);
void gpu_poison_result(void);

void gpu_fill(void *memory, int byte, size_t bytes);
/* In either direction. It waits for the copy, and so for all earlier work. */
void gpu_copy(void *to, const void *from, size_t bytes);
/* Takes the CUDA status that a launcher returned. */
void gpu_note_status(int status);
/* Waits for the stream. False if anything has failed, after which the process should not use the GPU. */
bool gpu_wait(text *why);
/* Whether that failure was a kernel touching an unmapped address. */
bool gpu_met_bad_address(void);

/* Work that is queued between these two waits for the second, or else for some milliseconds. */
void gpu_hold(void);
void gpu_release(void);
/* False once that time has run out. */
bool gpu_is_held(void);
/* Those that a launcher has made too. */
void gpu_wait_for_every_stream(void);

/* Empties L2 by reading a buffer several times its size. */
void gpu_evict(void);
/* The first holds back the work that `launch` queues. The second lets it run, and returns the GPU's seconds
 * for it, without the host's time to queue it. */
void gpu_queue_timed(int (*launch)(void *), void *argument);
double gpu_finish_timed(void);
/* Such a `launch`, of a kernel that does nothing. */
int gpu_launch_nothing(void *unused);
/* Whether heat or the power limit is holding the clocks down. */
bool gpu_is_throttled(void);

/* An NVTX range, which names a stretch of time in Nsight. These two may be used without a GPU. */
void gpu_begin_range(const char *name);
void gpu_end_range(void);

/* Moving data between the host and the GPU: gpu_transfer.c and gpu_unified.c. The rules of gpu.h hold. */
#pragma once

#include "base/text.h"

/* Queues that run side by side. Kernels are on COMPUTE, which is the stream of gpu.h. */
typedef enum { UPLOAD, COMPUTE, DOWNLOAD, LANE_COUNT } gpu_lane;

/* Locks host memory in place, so that the GPU can reach it without the CPU's help. Returns the address by
 * which a kernel can, or NULL. */
void *gpu_pin(void *memory, size_t bytes, text *why);
void gpu_unpin(void *memory);

void gpu_queue_copy(gpu_lane lane, void *to, const void *from, size_t bytes);
void gpu_finish(gpu_lane lane);

/* A mark is the moment at which a lane has done all that was queued before it. */
typedef size_t gpu_mark;
gpu_mark gpu_queue_mark(gpu_lane lane);
/* What is queued on the lane from now on waits for the mark. */
void gpu_queue_wait(gpu_lane lane, gpu_mark mark);
double gpu_seconds_between(gpu_mark from, gpu_mark to);
void gpu_forget_marks(void);

/* Pinned memory and as much on the GPU, for timing the link alone. Either is NULL if there was no room. */
typedef struct {
    size_t bytes;
    void *host, *device;
} gpu_transfer_probe;
gpu_transfer_probe gpu_transfer_probe_open(size_t bytes);
/* Also takes a zeroed one. */
void gpu_transfer_probe_close(gpu_transfer_probe *probe);
/* Bytes a second of one bare copy; 0 if it could not be measured. */
double gpu_transfer_rate(const gpu_transfer_probe *probe, bool to_device);

/* Unified memory. gpu_allocate_unified may follow only a gpu_allows_unified that covers it. */
bool gpu_allows_unified(size_t bytes, bool with_prefetch, text *why);
void *gpu_allocate_unified(size_t bytes);
/* On COMPUTE. It does nothing where the GPU cannot prefetch. */
void gpu_queue_prefetch(const void *memory, size_t bytes, bool to_device);
void gpu_set_read_mostly(const void *memory, size_t bytes, bool read_mostly);

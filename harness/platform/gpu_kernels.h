/* The harness's own two kernels. Each function queues one and returns a CUDA status. */
#pragma once

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Holds the stream until the host makes *open nonzero, or for some milliseconds at most. */
cudaError_t gpu_queue_gate(const volatile int *open, cudaStream_t stream);
/* Reads a buffer of zeros through L2. */
cudaError_t gpu_queue_read(void *zeros, size_t bytes, cudaStream_t stream);

#ifdef __cplusplus
}
#endif

// The sum of a[i] * b[i], wrapping modulo 2^32.
//
// n may be anything, 0 included, and the arrays are aligned to the element and no further.
#include "grid.cuh"
#include <isalab/dot.h>

// Unsigned arithmetic wraps; signed overflow would be undefined.
static __global__ void dot_your_name(size_t n, const int32_t *a, const int32_t *b, int32_t *result) {
    size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < n) // the last block may have threads to spare
        atomicAdd(result, static_cast<int32_t>(static_cast<uint32_t>(a[i]) * static_cast<uint32_t>(b[i])));
}

// The pointers are on the GPU, and *result holds garbage. Queue all work on gpu->stream, and do not wait.
static int launch(size_t n, const int32_t *a, const int32_t *b, int32_t *result, const isalab_gpu *gpu) {
    cudaMemsetAsync(result, 0, sizeof *result, gpu->stream);
    dot_your_name<<<blocks_for(n, gpu->block), gpu->block, 0, gpu->stream>>>(n, a, b, result);
    return cudaGetLastError();
}

// The workload, the type (i32, f32 or f64), the name, the CPU flags that it needs, and the launcher.
VARIANT(dot, i32, your_name, "", launch, .about = "One element and one atomic add a thread.");

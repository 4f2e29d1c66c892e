// dst[i] = src[i]. The arrays do not overlap.
//
// n may be anything, 0 included, and the arrays are aligned to the element and no further.
#include "grid.cuh"
#include <isalab/copy.h>

static __global__ void copy_your_name(size_t n, const int32_t *src, int32_t *dst) {
    size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < n) // the last block may have threads to spare
        dst[i] = src[i];
}

// The pointers are on the GPU. Queue all work on gpu->stream, and do not wait.
static int launch(size_t n, const int32_t *src, int32_t *dst, const isalab_gpu *gpu) {
    copy_your_name<<<blocks_for(n, gpu->block), gpu->block, 0, gpu->stream>>>(n, src, dst);
    return cudaGetLastError();
}

// The workload, the type (i32, f32 or f64), the name, the CPU flags that it needs, and the launcher.
VARIANT(copy, i32, your_name, "", launch, .about = "One element a thread.");

// Added to CUDA coursework by kit/compile-file: a launcher for a bare __global__ function.
//
// There is a thread for each element, which suits a grid-stride loop too, and eight bytes of dynamic shared
// memory for each thread. The result starts at zero, for atomicAdd.
#include "grid.cuh"
#include <isalab/variant.h>

extern "C" int isalab_launch(const void *kernel, size_t n, void **arguments, void *result,
                             size_t result_bytes, const isalab_gpu *gpu) {
    if (result)
        cudaMemsetAsync(result, 0, result_bytes, gpu->stream);
    return cudaLaunchKernel(kernel, blocks_for(n, gpu->block), gpu->block, arguments,
                            gpu->block * sizeof(double), gpu->stream);
}

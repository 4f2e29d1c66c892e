// dst = src over two strided views. isalab/shape.h describes them, and isalab/ndcopy.h is the contract.
//
// divide_out finds an element the slow way. view_indexer.cuh and isalab/plan.h have faster ones.
#include "grid.cuh"
#include "view_divide.cuh"
#include <isalab/ndcopy.h>

static __global__ void ndcopy_your_name(size_t n, const float *src, float *dst, isalab_shape shape) {
    size_t i = element_number();
    if (i < n) { // the last block may have threads to spare
        Place at = divide_out(shape, i);
        dst[at.dst] = src[at.src];
    }
}

// The arrays are on the GPU, but the shape is not. Queue all work on gpu->stream, and do not wait.
static int launch(size_t n, const float *src, float *dst, const isalab_shape *shape, const isalab_gpu *gpu) {
    ndcopy_your_name<<<blocks_for(n, gpu->block), gpu->block, 0, gpu->stream>>>(n, src, dst, *shape);
    return cudaGetLastError();
}

// The workload, the type, the name, the CPU flags that it needs, and the launcher.
VARIANT(ndcopy, f32, your_name, "", launch, .about = "One element a thread.");

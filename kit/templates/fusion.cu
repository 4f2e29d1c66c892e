// Four statements from four arrays into four. isalab/fusion.h is the contract, and isalab/fusion_formulas.h
// has the statements on one element.
//
// divide_out finds an element the slow way. view_indexer.cuh and isalab/plan.h have faster ones.
#include "grid.cuh"
#include "view_divide.cuh"
#include <isalab/fusion_formulas.h>

static __global__ void fusion_your_name(size_t n, fusion_arrays arrays, isalab_shape shape, int formulas) {
    size_t i = element_number();
    if (i < n) { // the last block may have threads to spare
        Place at = divide_out(shape, i);
        fuse_at(formulas, &arrays, at.src, at.dst);
    }
}

// The arrays are on the GPU, but the lists and the shape are not. Queue all work on gpu->stream.
static int launch(size_t n, const float *const x[4], float *const y[4], const isalab_shape *shape,
                  int formulas, const isalab_gpu *gpu) {
    fusion_your_name<<<blocks_for(n, gpu->block), gpu->block, 0, gpu->stream>>>(n, gather_arrays(x, y),
                                                                                *shape, formulas);
    return cudaGetLastError();
}

// The workload, the type, the name, the CPU flags that it needs, and the launcher.
VARIANT(fusion, f32, your_name, "", launch, .about = "One element a thread.");

// From fusion_unfused.cu: one launch does all four statements. Each array is moved once, and an element's
// coordinates are found once, by the same division.
#include "grid.cuh"
#include "view_divide.cuh"
#include <isalab/fusion_formulas.h>

template <int FORMULAS>
static __global__ void fusion_fused(size_t n, fusion_arrays arrays, isalab_shape shape) {
    if (size_t i = element_number(); i < n) {
        Place at = divide_out(shape, i);
        fuse_at(FORMULAS, &arrays, at.src, at.dst);
    }
}

static int fusion(size_t n, const float *const x[4], float *const y[4], const isalab_shape *shape,
                  int formulas, const isalab_gpu *gpu) {
    auto *kernel = formulas == ISALAB_READS ? fusion_fused<ISALAB_READS> : fusion_fused<ISALAB_WRITES>;
    kernel<<<blocks_for(n, gpu->block), gpu->block, 0, gpu->stream>>>(n, gather_arrays(x, y), *shape);
    return cudaGetLastError();
}

VARIANT(fusion, f32, cuda_fused, "", fusion, .role = "step",
        .about = "One launch for all four statements, with the same division.", .rung = 20);

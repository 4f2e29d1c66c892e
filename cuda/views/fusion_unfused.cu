// The slow form: a launch for each statement, so an array is moved once for each statement that names it.
// Each thread finds its element by division (view_divide.cuh), which a flat array does not need.
#include "grid.cuh"
#include "view_divide.cuh"
#include <isalab/fusion_formulas.h>

template <int FORMULAS, int STATEMENT>
static __global__ void fusion_unfused(size_t n, fusion_arrays arrays, isalab_shape shape) {
    if (size_t i = element_number(); i < n) {
        Place at = divide_out(shape, i);
        one_statement(FORMULAS, STATEMENT, &arrays, at.src, at.dst);
    }
}

template <int FORMULAS>
static void launch(size_t n, const fusion_arrays &arrays, const isalab_shape &shape, const isalab_gpu *gpu) {
    for (auto *kernel : {fusion_unfused<FORMULAS, 0>, fusion_unfused<FORMULAS, 1>,
                         fusion_unfused<FORMULAS, 2>, fusion_unfused<FORMULAS, 3>})
        kernel<<<blocks_for(n, gpu->block), gpu->block, 0, gpu->stream>>>(n, arrays, shape);
}

static int fusion(size_t n, const float *const x[4], float *const y[4], const isalab_shape *shape,
                  int formulas, const isalab_gpu *gpu) {
    (formulas == ISALAB_READS ? launch<ISALAB_READS> : launch<ISALAB_WRITES>)(n, gather_arrays(x, y), *shape,
                                                                              gpu);
    return cudaGetLastError();
}

VARIANT(fusion, f32, cuda_unfused, "", fusion, .role = "step",
        .about = "A launch for each statement; a thread divides to find its element's coordinates.",
        .rung = 10);

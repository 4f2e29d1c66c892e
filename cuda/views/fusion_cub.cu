// Peer: CUB's DeviceTransform, from four arrays into four. It has no strides, so it takes the shapes that
// merge into flat arrays, dense 5-D ones included.
#include "cub_transform.cuh"
#include <isalab/fusion_formulas.h>
#include <isalab/plan.h>
#include <thrust/iterator/zip_iterator.h>

namespace {
template <int FORMULAS>
struct Statements {
    __device__ thrust::tuple<float, float, float, float> operator()(float x1, float x2, float x3,
                                                                    float x4) const {
        fusion_results r = fuse(FORMULAS, x1, x2, x3, x4);
        return {r.y[0], r.y[1], r.y[2], r.y[3]};
    }
};
} // namespace

template <int FORMULAS>
static int transform(size_t n, const float *const x[4], float *const y[4], cudaStream_t stream) {
    return cub_transform(cuda::std::make_tuple(x[0], x[1], x[2], x[3]),
                         thrust::make_zip_iterator(y[0], y[1], y[2], y[3]), n, Statements<FORMULAS>{},
                         stream);
}

static int fusion(size_t n, const float *const x[4], float *const y[4], const isalab_shape *, int formulas,
                  const isalab_gpu *gpu) {
    return (formulas == ISALAB_READS ? transform<ISALAB_READS> : transform<ISALAB_WRITES>)(n, x, y,
                                                                                           gpu->stream);
}

VARIANT(fusion, f32, cub, "", fusion, .role = "peer",
        .about = "CUB's DeviceTransform, on dense arrays as flat ones.", .library = name_cub_transform,
        .takes = isalab_is_flat);

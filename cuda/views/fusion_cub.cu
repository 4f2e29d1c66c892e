// Peer: CUB's DeviceTransform, from four arrays into four. It has no strides, so it takes the shapes that
// merge into flat arrays, dense 5-D ones included. An older CUB lacks it, and then this row is skipped.
#include "cub_version.cuh"
#include <isalab/fusion_formulas.h>
#include <isalab/plan.h>

#if __has_include(<cub/device/device_transform.cuh>)
#include <cub/device/device_transform.cuh>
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
    return with_narrowest_count(n, [&](auto count) {
        return cub::DeviceTransform::Transform(cuda::std::make_tuple(x[0], x[1], x[2], x[3]),
                                               thrust::make_zip_iterator(y[0], y[1], y[2], y[3]), count,
                                               Statements<FORMULAS>{}, stream);
    });
}
#define LIBRARY name_cub
#else
template <int FORMULAS>
static int transform(size_t, const float *const[4], float *const[4], cudaStream_t) {
    return cudaErrorNotSupported;
}
#define LIBRARY cub_is_too_old
#endif

static int fusion(size_t n, const float *const x[4], float *const y[4], const isalab_shape *, int formulas,
                  const isalab_gpu *gpu) {
    return (formulas == ISALAB_READS ? transform<ISALAB_READS> : transform<ISALAB_WRITES>)(n, x, y,
                                                                                           gpu->stream);
}

VARIANT(fusion, f32, cub, "", fusion, .role = "peer",
        .about = "CUB's DeviceTransform, on dense arrays as flat ones.", .library = LIBRARY,
        .takes = isalab_is_flat);

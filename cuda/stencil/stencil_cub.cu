// Peer: CUB's DeviceTransform, over seven inputs that are x at seven offsets.
#include "cub_transform.cuh"
#include <isalab/stencil.h>

namespace {
template <typename T>
struct SumOfSeven {
    __device__ T operator()(T x0, T x1, T x2, T x3, T x4, T x5, T x6) const {
        return x0 + x1 + x2 + x3 + x4 + x5 + x6;
    }
};
} // namespace

template <typename T>
static int stencil(size_t n, const T *x, T *y, const isalab_gpu *gpu) {
    return cub_transform(cuda::std::make_tuple(x, x + 1, x + 2, x + 3, x + 4, x + 5, x + 6), y, n,
                         SumOfSeven<T>{}, gpu->stream);
}

#define OPTIONS                                                                                              \
    .role = "peer", .about = "CUB's DeviceTransform, over x at seven offsets.", .library = name_cub_transform
VARIANT(stencil, f32, cub, "", stencil<float>, OPTIONS);
VARIANT(stencil, f64, cub, "", stencil<double>, OPTIONS);

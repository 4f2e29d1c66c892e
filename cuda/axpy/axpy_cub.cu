// Peer: CUB's DeviceTransform. cuBLAS's axpy overwrites y, and so is another workload.
#include "cub_transform.cuh"
#include <isalab/axpy.h>

namespace {
template <typename T>
struct MultiplyAdd {
    T a;

    __device__ T operator()(T x, T y) const {
        return a * x + y;
    }
};
} // namespace

template <typename T>
static int axpy(size_t n, T a, const T *x, const T *y, T *z, const isalab_gpu *gpu) {
    return cub_transform(cuda::std::make_tuple(x, y), z, n, MultiplyAdd<T>{a}, gpu->stream);
}

#define OPTIONS .role = "peer", .about = "CUB's DeviceTransform.", .library = name_cub_transform
VARIANT(axpy, f32, cub, "", axpy<float>, OPTIONS);
VARIANT(axpy, f64, cub, "", axpy<double>, OPTIONS);

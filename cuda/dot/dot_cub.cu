// Peer: CUB's device-wide sum, over an iterator that multiplies as it reads.
#include "cub_version.cuh"
#include "sum.cuh"
#include <cub/device/device_reduce.cuh>
#include <isalab/dot.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

namespace {
template <typename T>
struct Product {
    const T *a, *b;

    __host__ __device__ Number<T> operator()(size_t i) const {
        return Number<T>(a[i]) * Number<T>(b[i]);
    }
};
} // namespace

// With no scratch, CUB only says how much it needs.
template <typename T>
static int sum_products(void *scratch, size_t &bytes, size_t n, const T *a, const T *b, T *result,
                        cudaStream_t stream) {
    auto products = thrust::make_transform_iterator(thrust::counting_iterator<size_t>(0), Product<T>{a, b});
    auto *sum = reinterpret_cast<Number<T> *>(result);
    return with_narrowest_count(
        n, [&](auto count) { return cub::DeviceReduce::Sum(scratch, bytes, products, sum, count, stream); });
}

template <typename T>
static int dot(size_t n, const T *a, const T *b, T *result, const isalab_gpu *gpu) {
    size_t bytes = gpu->scratch_bytes;
    return sum_products(gpu->scratch, bytes, n, a, b, result, gpu->stream);
}

template <typename T>
static size_t scratch_bytes(size_t n) {
    size_t bytes = 0;
    sum_products<T>(nullptr, bytes, n, nullptr, nullptr, nullptr, nullptr);
    return bytes;
}

#define OPTIONS .role = "peer", .about = "CUB's DeviceReduce::Sum over the products.", .library = name_cub
VARIANT(dot, i32, cub, "", dot<int32_t>, OPTIONS, .scratch = scratch_bytes<int32_t>);
VARIANT(dot, f32, cub, "", dot<float>, OPTIONS, .scratch = scratch_bytes<float>);
VARIANT(dot, f64, cub, "", dot<double>, OPTIONS, .scratch = scratch_bytes<double>);

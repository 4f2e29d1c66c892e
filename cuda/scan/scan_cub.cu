// Peer: CUB's device-wide scan, which is also a decoupled look-back.
#include "cub_version.cuh"
#include <algorithm>
#include <cub/device/device_scan.cuh>
#include <isalab/scan.h>

// With no scratch, CUB only says how much it needs. It is tuned by type, so i32 stays signed.
template <typename T>
static int sum(void *scratch, size_t &bytes, size_t n, const T *src, T *dst, bool exclusive,
               cudaStream_t stream) {
    return with_narrowest_count(n, [&](auto count) {
        return exclusive ? cub::DeviceScan::ExclusiveSum(scratch, bytes, src, dst, count, stream)
                         : cub::DeviceScan::InclusiveSum(scratch, bytes, src, dst, count, stream);
    });
}

template <typename T>
static int scan(size_t n, const T *src, T *dst, int exclusive, const isalab_gpu *gpu) {
    size_t bytes = gpu->scratch_bytes;
    return sum(gpu->scratch, bytes, n, src, dst, exclusive, gpu->stream);
}

template <typename T>
static size_t scratch_bytes(size_t n) {
    size_t inclusive = 0, exclusive = 0;
    sum<T>(nullptr, inclusive, n, nullptr, nullptr, false, nullptr);
    sum<T>(nullptr, exclusive, n, nullptr, nullptr, true, nullptr);
    return std::max(inclusive, exclusive);
}

// Before CUB 2.7, which CUDA 12.8 has, a scan counts its elements in an int.
constexpr long LARGEST = CUB_VERSION >= 200700 ? 0 : INT32_MAX;

#define OPTIONS                                                                                              \
    .role = "peer", .about = "CUB's DeviceScan::InclusiveSum and ExclusiveSum.", .library = name_cub
VARIANT(scan, i32, cub, "", scan<int32_t>, OPTIONS, .scratch = scratch_bytes<int32_t>, .largest = LARGEST);
VARIANT(scan, f32, cub, "", scan<float>, OPTIONS, .scratch = scratch_bytes<float>, .largest = LARGEST);

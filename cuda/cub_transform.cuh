// Shared by the peers that call CUB's DeviceTransform. An older CUB lacks it, and then their rows are
// skipped.
#pragma once

#include "cub_version.cuh"
#include <cuda/std/tuple>

#if __has_include(<cub/device/device_transform.cuh>)
#include <cub/device/device_transform.cuh>

constexpr auto name_cub_transform = name_cub;

// output[i] = operation(the elements i of the inputs)
template <typename Inputs, typename Output, typename Operation>
int cub_transform(Inputs inputs, Output output, size_t n, Operation operation, cudaStream_t stream) {
    return with_narrowest_count(n, [&](auto count) {
        return cub::DeviceTransform::Transform(inputs, output, count, operation, stream);
    });
}
#else
constexpr auto name_cub_transform = cub_is_too_old;

template <typename Inputs, typename Output, typename Operation>
int cub_transform(Inputs, Output, size_t, Operation, cudaStream_t) {
    return cudaErrorNotSupported;
}
#endif

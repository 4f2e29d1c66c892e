// Shared by the peers that call CUB's DeviceTransform. An older CUB lacks it, and then their rows are
// skipped.
#pragma once

#include "cub_version.cuh"
#include <cuda/std/tuple>

// Whether the operation may get copies of the elements, or needs the arrays' own.
enum Passing : uint8_t { BY_VALUE, BY_ADDRESS };

#if __has_include(<cub/device/device_transform.cuh>)
#include <cub/device/device_transform.cuh>

constexpr auto name_cub_transform = name_cub;

// output[i] = operation(the elements i of the inputs)
template <Passing PASSING = BY_VALUE, typename Inputs, typename Output, typename Operation>
int cub_transform(Inputs inputs, Output output, size_t n, Operation operation, cudaStream_t stream) {
    return with_narrowest_count(n, [&](auto count) {
        if constexpr (PASSING == BY_ADDRESS)
            return cub::DeviceTransform::TransformStableArgumentAddresses(inputs, output, count, operation,
                                                                          stream);
        else
            return cub::DeviceTransform::Transform(inputs, output, count, operation, stream);
    });
}
#else
constexpr auto name_cub_transform = cub_is_too_old;

template <Passing PASSING = BY_VALUE, typename Inputs, typename Output, typename Operation>
int cub_transform(Inputs, Output, size_t, Operation, cudaStream_t) {
    return cudaErrorNotSupported;
}
#endif

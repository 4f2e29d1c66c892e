// Ten ways to read an array, whose requests and sectors tests/cli/gpu.sh compares with Nsight Compute's. Each
// kernel copies x to y, and also reads the array of small numbers `other` in its own way.
#include <cstdlib>
#include <initializer_list>

// NOLINTBEGIN(bugprone-narrowing-conversions): the kernels are written as a course writes them
#define KERNEL(name, ...)                                                                                    \
    __global__ void name(int n, const int *x, const int *other, int *y) {                                    \
        const int i = blockIdx.x * blockDim.x + threadIdx.x;                                                 \
        int seen = 0;                                                                                        \
        if (i >= n)                                                                                          \
            return;                                                                                          \
        __VA_ARGS__;                                                                                         \
        y[i] = x[i] + (seen < 0);                                                                            \
    }

KERNEL(contiguous, seen = other[i])
KERNEL(shifted, seen = other[(i + 3) % n])
KERNEL(reversed, seen = other[n - 1 - i])
KERNEL(every_second, seen = other[2L * i % n])
KERNEL(down_a_column, seen = other[1021L * i % n])
KERNEL(scattered, seen = other[i * 2654435761u % n])
KERNEL(one_address, seen = other[blockIdx.x])
KERNEL(some_lanes, if (i % 32 < 5) seen = other[i])
KERNEL(bytes, seen = reinterpret_cast<const unsigned char *>(other)[i])
KERNEL(uneven_loop, _Pragma("unroll 1") for (int j = 0; j < i % 7; j++) seen += other[(i + 50L * j) % n])

int main(int, char **argv) {
    const int n = static_cast<int>(strtol(argv[1], nullptr, 10));
    int *arrays[3];
    for (int *&array : arrays) {
        cudaMalloc(&array, n * sizeof(int));
        cudaMemset(array, 0, n * sizeof(int));
    }
    for (auto *kernel : {contiguous, shifted, reversed, every_second, down_a_column, scattered, one_address,
                         some_lanes, bytes, uneven_loop})
        kernel<<<(n + 255) / 256, 256>>>(n, arrays[0], arrays[1], arrays[2]);
    return cudaDeviceSynchronize();
}
// NOLINTEND(bugprone-narrowing-conversions)

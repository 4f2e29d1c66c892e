#include "platform/gpu_kernels.h"

// A launcher may wait for the stream, as CUDA itself does when it first loads a kernel. The host could then
// never open the gate, so the gate gives up by itself.
constexpr long long GATE_CYCLES = 20'000'000;

static __global__ void gate(const volatile int *open) {
    long long start = clock64();
    while (!*open && clock64() - start < GATE_CYCLES) {
    }
}

static __global__ void read_all(uint4 *zeros, size_t count) {
    size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < count && zeros[i].x != 0) // never true, but the compiler cannot drop the load
        zeros[i].x = 0;
}

cudaError_t gpu_queue_gate(const volatile int *open, cudaStream_t stream) {
    gate<<<1, 1, 0, stream>>>(open);
    return cudaGetLastError();
}

cudaError_t gpu_queue_read(void *zeros, size_t bytes, cudaStream_t stream) {
    size_t count = bytes / sizeof(uint4);
    read_all<<<static_cast<unsigned>(count / 1024 + 1), 1024, 0, stream>>>(static_cast<uint4 *>(zeros),
                                                                           count);
    return cudaGetLastError();
}

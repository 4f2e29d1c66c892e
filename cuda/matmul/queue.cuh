// How the kernels of one matrix product follow each other on a stream, with no wait on the host.
#pragma once

#include <stdint.h>

// On Hopper a kernel can be launched while the one before it still runs, which hides the time of its launch.
// The first lets it begin, and it then waits before it touches memory.
__device__ inline void let_next_kernel_begin() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.launch_dependents;" ::: "memory");
#endif
}
__device__ inline void await_last_kernel() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// Whether FP16 can hold a product's data is found on the GPU. So the kernels of both ways are queued, and
// those of one way end at once. This is in scratch, which nothing clears beforehand.
struct Verdict {
    static constexpr uint64_t RAISED = 0x4E6F742046503136; // any value that scratch is unlikely to hold
    uint64_t alarm;      // raised by the split, and cleared for the next call
    bool is_beyond_fp16; // the FP16 kernel's copy of that, for those after it
};

struct Condition {
    Verdict *verdict; // if there is one, the kernel is only for data that is beyond FP16

    // Where it does not hold, only the first block waits, so that the kernels still end in order.
    __device__ bool holds() const {
        let_next_kernel_begin();
        bool is_needed = !verdict || *static_cast<volatile bool *>(&verdict->is_beyond_fp16);
        bool is_first = blockIdx.x + blockIdx.y == 0;
        if (is_needed || is_first)
            await_last_kernel();
        if (verdict && is_first && threadIdx.x + threadIdx.y == 0)
            verdict->alarm = 0;
        return is_needed;
    }
};

struct Grid {
    dim3 blocks, threads;
    size_t shared_bytes = 0;
    unsigned cluster = 1; // blocks in each
};

struct Queue {
    cudaStream_t stream;
    bool can_overlap; // the kernels were compiled with the wait above
    bool has_begun = false;
    cudaError_t status = cudaSuccess; // after a failure, no more is launched

    template <typename... Parameters, typename... Arguments>
    void launch(void (*kernel)(Parameters...), const Grid &grid, const Arguments &...arguments) {
        cudaLaunchAttribute attributes[2];
        cudaLaunchConfig_t launch = configure(grid, attributes);
        if (status == cudaSuccess)
            status = cudaLaunchKernelEx(&launch, kernel, arguments...);
        has_begun = true;
    }

    cudaLaunchConfig_t configure(const Grid &grid, cudaLaunchAttribute (&attributes)[2]) const {
        unsigned count = 0;
        if (grid.cluster > 1) {
            attributes[count].id = cudaLaunchAttributeClusterDimension;
            attributes[count++].val.clusterDim = {grid.cluster, 1, 1};
        }
        if (can_overlap && has_begun) {
            attributes[count].id = cudaLaunchAttributeProgrammaticStreamSerialization;
            attributes[count++].val.programmaticStreamSerializationAllowed = 1;
        }
        return {grid.blocks, grid.threads, grid.shared_bytes, stream, attributes, count};
    }
};

// Of the current GPU.
inline int device_attribute(cudaDeviceAttr attribute) {
    int device = 0, value = 0;
    cudaGetDevice(&device);
    cudaDeviceGetAttribute(&value, attribute, device);
    return value;
}

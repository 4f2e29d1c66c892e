// cuda_tuned's kernels, and what the GPU at hand can do with them.
#pragma once

#include "box_tiles.cuh"
#include "estimates.cuh"
#include "fp16_tiles.cuh"
#include "mma_tiles.cuh"
#include "shallow_tiles.cuh"
#include "tf32_product.cuh"
#include "vector_product.cuh"
#include <cstring>
#include <map>
#include <mutex>
#include <vector>

template <typename Kernel>
struct Choice {
    Kernel kernel;
    Costs costs;
    int resident = 0; // blocks on a multiprocessor; none if one does not fit
};

// Three TF32 products repay only where TF32 is well over three times as fast as f32. NVIDIA rates it at 8
// times on the A100, H100 and H200, and higher on sm_10x; but at under 2 times on the H20, and 1 or 2 on the
// others.
inline bool has_fast_tensor_cores(int architecture, const char *name) {
    bool is_h20 = strstr(name, "H20") && !strstr(name, "H200");
    return (architecture == 80 || architecture / 10 == 9 || architecture / 10 == 10) && !is_h20;
}

struct Abilities {
    Tf32Product tf32;
    unsigned multiprocessors = tf32.multiprocessors;
    bool can_overlap, uses_tensor_cores;
    // clang-format off
    std::vector<Choice<BoxKernel>> boxes = {
        {BoxKernel::of<BoxTile<128, 64, 8, 1, 1, 3, 2>>(), {2.26f, 1.20f, 0.85f, 0.93f}},
        {BoxKernel::of<BoxTile<128, 32, 8, 1, 1, 2, 3>>(), {1.74f, 0.94f, 0.67f, 0.64f}},
        {BoxKernel::of<BoxTile< 64, 32, 4, 1, 1, 3, 4>>(), {1.57f, 0.74f, 0.21f, 0.41f}},
        {BoxKernel::of<BoxTile<128, 16, 4, 1, 1, 3, 3>>(), {1.58f, 0.79f, 0.54f, 0.49f}},
        {BoxKernel::of<BoxTile<128,  8, 4, 1, 1, 3, 4>>(), {1.51f, 0.73f, 0.50f, 0.41f}},
        {BoxKernel::of<BoxTile< 32, 16, 2, 1, 4, 3, 2>>(), {1.29f, 0.82f, 0.81f, 0.58f}},
        {BoxKernel::of<BoxTile< 32,  8, 2, 1, 4, 3, 3>>(), {1.36f, 0.71f, 0.31f, 0.55f}},
        {BoxKernel::of<BoxTile< 16,  8, 1, 1, 8, 3, 2>>(), {1.34f, 0.74f, 0.15f, 0.57f}},
    };
    std::vector<Choice<ShallowKernel>> shallow = {
        {ShallowKernel::of< 8, 4>(), {1.61f, 2.29f, 0.00f, 1.10f}},
        {ShallowKernel::of<16, 1>(), {1.34f, 1.65f, 0.24f, 0.81f}},
        {ShallowKernel::of< 4, 1>(), {1.25f, 0.98f, 0.13f, 0.35f}},
    };
    // clang-format on

    explicit Abilities(int device) {
        cudaDeviceProp properties{};
        cudaFuncAttributes compiled{};
        cudaGetDeviceProperties(&properties, device);
        cudaFuncGetAttributes(&compiled, add_parts);
        can_overlap = compiled.ptxVersion >= 90;
        uses_tensor_cores = compiled.ptxVersion >= 80 &&
                            has_fast_tensor_cores(10 * properties.major + properties.minor, properties.name);
        if (tf32.is_compiled) {
            cudaFuncSetAttribute(matmul_fp16, cudaFuncAttributeMaxDynamicSharedMemorySize, RING_BYTES);
            cudaFuncSetAttribute(split_lines, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                 sizeof(float) * SplitBox::FLOATS);
        }
        for (auto &[kernel, costs, resident] : boxes) {
            kernel.stages = compiled.ptxVersion >= 80 ? kernel.stages : 2;
            size_t bytes = kernel.shared_bytes(kernel.stages);
            if (cudaFuncSetAttribute(kernel.function, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                     static_cast<int>(bytes)) ||
                cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel.function,
                                                              static_cast<int>(kernel.threads), bytes))
                cudaGetLastError();
        }
        for (auto &[kernel, costs, resident] : shallow)
            cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, kernel.function, 32 * SHALLOW_WARPS, 0);
    }
};

// Of the current GPU, found once.
static const Abilities &abilities() {
    static std::mutex lock;
    static std::map<int, Abilities> found;
    int device = 0;
    cudaGetDevice(&device);
    const std::lock_guard<std::mutex> held(lock);
    return found.try_emplace(device, device).first->second;
}

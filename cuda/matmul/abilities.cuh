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

namespace {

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
        {BoxKernel::of<BoxTile<128, 64, 8, 1, 2, 2>>(), {2.06f, 1.25f, 1.06f, 0.85f}},
        {BoxKernel::of<BoxTile<128, 32, 8, 1, 2, 3>>(), {1.63f, 0.91f, 0.70f, 0.62f}},
        {BoxKernel::of<BoxTile< 64, 32, 4, 1, 3, 4>>(), {1.50f, 0.70f, 0.27f, 0.39f}},
        {BoxKernel::of<BoxTile<128, 16, 4, 1, 3, 3>>(), {1.49f, 0.73f, 0.56f, 0.50f}},
        {BoxKernel::of<BoxTile<128,  8, 4, 1, 2, 4>>(), {1.39f, 0.90f, 0.52f, 0.38f}},
        {BoxKernel::of<BoxTile< 32, 16, 2, 4, 3, 2>>(), {1.27f, 0.78f, 0.80f, 0.56f}},
        {BoxKernel::of<BoxTile< 32,  8, 2, 4, 3, 3>>(), {1.32f, 0.64f, 0.27f, 0.55f}},
        {BoxKernel::of<BoxTile< 16,  8, 1, 8, 3, 2>>(), {1.30f, 0.66f, 0.15f, 0.56f}},
    };
    std::vector<Choice<ShallowKernel>> shallow = {
        {ShallowKernel::of< 8, 4>(), {1.56f, 1.68f, 0.17f, 0.96f}},
        {ShallowKernel::of< 8, 2>(), {1.32f, 1.36f, 0.02f, 0.71f}},
        {ShallowKernel::of<16, 1>(), {1.30f, 1.42f, 0.25f, 0.79f}},
        {ShallowKernel::of< 4, 1>(), {1.20f, 0.72f, 0.12f, 0.33f}},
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
const Abilities &abilities() {
    static std::mutex lock;
    static std::map<int, Abilities> found;
    int device = 0;
    cudaGetDevice(&device);
    const std::lock_guard<std::mutex> held(lock);
    return found.try_emplace(device, device).first->second;
}

} // namespace

// Shared by the launchers: how many blocks to launch.
#pragma once

#include <algorithm>
#include <stddef.h>

// Enough blocks for n items at per_block each, and never none, which CUDA would refuse.
inline unsigned blocks_for(size_t n, size_t per_block) {
    return static_cast<unsigned>(std::max<size_t>(1, (n + per_block - 1) / per_block));
}

// For __launch_bounds__. Two blocks of 1024 threads fill a data-centre GPU's multiprocessor, and leave each
// thread 32 registers. Other GPUs hold only one such block.
#if __CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000
constexpr int RESIDENT_BLOCKS = 2;
#else
constexpr int RESIDENT_BLOCKS = 1;
#endif

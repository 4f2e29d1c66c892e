// Shared by the launchers: how many blocks to launch.
#pragma once

#include <algorithm>
#include <stddef.h>

// Enough blocks for n items at per_block each, and never none, which CUDA would refuse.
inline unsigned blocks_for(size_t n, size_t per_block) {
    return static_cast<unsigned>(std::max<size_t>(1, (n + per_block - 1) / per_block));
}

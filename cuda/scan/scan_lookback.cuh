// Shared by the one-pass scans: decoupled look-back, after Merrill and Garland (2016).
//
// A block posts its tile's total as soon as it has it. Then it looks back over the tiles before it, adding up
// their totals, until it meets one that has posted its running sum. It posts its own running sum in turn. So
// a block waits only for earlier blocks to read their input, never for a chain of them to finish.
#pragma once

#include "grid.cuh"
#include "scan_warp.cuh"
#include <cuda/atomic>

// The scratch is an array of these, zeroed: one to count tickets, and then one for each tile. A value and its
// meaning share one word, so that no block can see one without the other, and no fence is needed. Each word
// has a sector of L2 to itself, since blocks that wait on it would slow those that post beside it.
struct alignas(32) Post {
    unsigned long long word;

    __device__ auto shared() {
        return cuda::atomic_ref<unsigned long long, cuda::thread_scope_device>(word);
    }
    __device__ uint2 read() {
        unsigned long long both = shared().load(cuda::memory_order_relaxed);
        return {static_cast<unsigned>(both), static_cast<unsigned>(both >> 32)};
    }
    __device__ void write(unsigned low, unsigned high) {
        shared().store(static_cast<unsigned long long>(high) << 32 | low, cuda::memory_order_relaxed);
    }
};

inline size_t posts_bytes(size_t n, size_t tile) {
    return sizeof(Post) * (1 + blocks_for(n, tile));
}

// CUDA may start blocks in any order. If tiles went by blockIdx, the blocks that fill the GPU could all be
// waiting for one that has no room to start. A ticket gives each block the next tile, so every earlier tile
// belongs to a block that is already running.
struct Ticket {
    unsigned tile;
    unsigned call; // how many calls have used this scratch before

    // For one thread of each block. The last to come sets the counter up for the next call.
    static __device__ Ticket take(Post *posts) {
        unsigned long long both = posts->shared().fetch_add(1, cuda::memory_order_relaxed);
        Ticket ticket = {static_cast<unsigned>(both), static_cast<unsigned>(both >> 32)};
        if (ticket.tile == gridDim.x - 1)
            posts->write(0, ticket.call + 1);
        return ticket;
    }
};

// The sum of all earlier tiles. One whole warp of each block calls this, and looks at 32 tiles at once.
template <typename T>
__device__ T look_back(Post *posts, Ticket ticket, T total) {
    // The meanings change with each call, so that whatever the last call left means "nothing yet".
    const unsigned IS_TOTAL = 2 * ticket.call + 1, IS_RUNNING_SUM = 2 * ticket.call + 2;
    Post *tiles = posts + 1;
    if (lane() == 0)
        tiles[ticket.tile].write(same_bits<unsigned>(total), IS_TOTAL);

    T sum = 0;
    unsigned finished = 0; // a bit for each lane that has found a running sum
    for (int tile = static_cast<int>(ticket.tile) - 1 - lane(); !finished; tile -= WARP) {
        uint2 post;
        bool is_needed; // the lanes beyond the first of those are not
        do {
            post = tile < 0 ? uint2{0, IS_RUNNING_SUM} : tiles[tile].read();
            finished = __ballot_sync(WHOLE_WARP, post.y == IS_RUNNING_SUM);
            is_needed = !finished || lane() < __ffs(static_cast<int>(finished));
        } while (__any_sync(WHOLE_WARP, is_needed && post.y != IS_TOTAL && post.y != IS_RUNNING_SUM));
        sum += cg::reduce(cg::tiled_partition<WARP>(cg::this_thread_block()),
                          is_needed ? same_bits<T>(post.x) : T{0}, cg::plus<T>());
    }
    if (lane() == 0)
        tiles[ticket.tile].write(same_bits<unsigned>(sum + total), IS_RUNNING_SUM);
    return sum;
}

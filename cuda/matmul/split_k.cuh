// Where a product has too few tiles to fill the GPU, cuda_wgmma cuts k into parts, and gives a block one part
// of one tile. The parts are added in a fixed order, so the result is the same in every call.
#pragma once

#include "grid.cuh"
#include "hopper.cuh"
#include <cooperative_groups.h>

constexpr int LARGEST_CLUSTER = 16;

// A cluster of blocks can add up its own parts, which saves a launch. But clusters are small, and leave some
// multiprocessors idle. So a deep product stores each part of C in scratch, for a second kernel to add.
struct Cut {
    unsigned parts;
    size_t scratch_bytes; // 0 for clusters
};

// `clusters` has how many of each size run at once. A cost is rounds of blocks times steps of k. On an H100,
// a whole tile costs about one step more, a part in a cluster five, and a part in scratch ten.
inline Cut choose_cut(size_t m, size_t n, size_t k, unsigned multiprocessors, const int clusters[]) {
    unsigned tiles = blocks_for(m, TILE) * blocks_for(n, TILE), steps = blocks_for(k, DEPTH);
    Cut best = {1, 0};
    size_t least = size_t{blocks_for(tiles, multiprocessors)} * (steps + 1) + 2;
    for (unsigned parts = 2; parts <= steps && parts <= LARGEST_CLUSTER && clusters[parts]; parts++) {
        size_t cost = size_t{blocks_for(tiles, clusters[parts])} * (blocks_for(steps, parts) + 5);
        if (cost < least) {
            best = {parts, 0};
            least = cost;
        }
    }
    // The scratch is at most twice the inputs.
    unsigned parts = std::min<size_t>({multiprocessors / tiles, steps, 2 * (m + n) * k / (m * n)});
    if (parts > 1 && blocks_for(steps, parts) + 10 < least)
        best = {parts, parts * m * n * sizeof(float)};
    return best;
}

#if __CUDA_ARCH__ >= 900
constexpr int SUMS_PITCH = TILE + 8; // spreads a warp's stores over the banks

// A warp adds up to ROWS rows, from so many parts at a time. The loads come first, so that they are on their
// way together.
template <int ROWS, int PARTS_AT_ONCE>
__device__ void add_rows(const Product &p, const Tile &t, float *own) {
    auto cluster = cooperative_groups::this_cluster();
    int parts = cluster.num_blocks(), column = threadIdx.x % 32 * 4;
    int first = cluster.block_rank() + threadIdx.x / 32 * parts, apart = MULTIPLIERS / 32 * parts;
    float sums[ROWS][4] = {};
#pragma unroll PARTS_AT_ONCE
    for (int part = 0; part < parts; part++)
#pragma unroll
        for (int i = 0, row = first; i < ROWS; i++, row += apart) {
            auto *from =
                cluster.map_shared_rank(reinterpret_cast<float4 *>(&own[row * SUMS_PITCH + column]), part);
            float4 x = row < TILE ? *from : float4{};
            sums[i][0] += x.x, sums[i][1] += x.y, sums[i][2] += x.z, sums[i][3] += x.w;
        }
    const Stretch rows = own_stretch(t.top, p.m), columns = own_stretch(t.left, p.n);
#pragma unroll
    for (int i = 0, row = first; i < ROWS && row < TILE; i++, row += apart) {
        float *to = p.c.at(t.top + row, t.left + column);
        if (p.c.beta == 0 && rows.has(row) && columns.has(column) &&
            reinterpret_cast<uintptr_t>(to) % sizeof(float4) == 0)
            *reinterpret_cast<float4 *>(to) = {p.c.alpha * sums[i][0], p.c.alpha * sums[i][1],
                                               p.c.alpha * sums[i][2], p.c.alpha * sums[i][3]};
        else
            for (int j = 0; j < 4; j++)
                if (rows.has(row) && columns.has(column + j))
                    to[j] = p.c.updated(t.top + row, t.left + column + j, sums[i][j]);
    }
}

// Each block of a cluster has summed a part of k for one tile. It puts its sums in its own shared memory,
// where the others can read them, and then adds up some of the rows.
__device__ inline void add_in_cluster(const Product &p, const Tile &t, const Strip &strip, float *own) {
    auto cluster = cooperative_groups::this_cluster();
    sync_multipliers(); // none still reads the stages that this overwrites
    strip.store(own, SUMS_PITCH);
    cluster.sync(); // every part is there
    if (cluster.num_blocks() < 6)
        add_rows<8, 2>(p, t, own);
    else
        add_rows<3, 4>(p, t, own);
    meet_cluster(); // no block ends while another reads it
}
#endif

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

// A warp adds a few rows at a time, whose loads are on their way together, and passes a lane's four sums of
// each to `store`. The loop is kept short, since it runs only once or twice, from a cold instruction cache.
template <typename Store>
__device__ void add_rows(float *own, Store store) {
    constexpr int AT_ONCE = 4;
    auto cluster = cooperative_groups::this_cluster();
    int parts = cluster.num_blocks(), column = threadIdx.x % 32 * 4, apart = MULTIPLIERS / 32 * parts;
#pragma unroll 1
    for (int first = cluster.block_rank() + threadIdx.x / 32 * parts; first < TILE;
         first += AT_ONCE * apart) {
        float4 sums[AT_ONCE] = {};
#pragma unroll 2
        for (int part = 0; part < parts; part++) {
            const float *theirs = cluster.map_shared_rank(own, part) + column;
#pragma unroll
            for (int i = 0, row = first; i < AT_ONCE; i++, row += apart) {
                float4 x =
                    row < TILE ? *reinterpret_cast<const float4 *>(&theirs[row * SUMS_PITCH]) : float4{};
                sums[i].x += x.x, sums[i].y += x.y, sums[i].z += x.z, sums[i].w += x.w;
            }
        }
#pragma unroll
        for (int i = 0, row = first; i < AT_ONCE; i++, row += apart)
            if (row < TILE)
                store(row, column, sums[i]);
    }
}

// Each block of a cluster has summed a part of k for one tile. It puts its sums in its own shared memory,
// where the others can read them, and then adds up some of the rows.
__device__ inline void add_in_cluster(const Product &p, const Tile &t, const Strip &strip, float *own) {
    auto cluster = cooperative_groups::this_cluster();
    sync_multipliers(); // none still reads the stages that this overwrites
    strip.store(own, SUMS_PITCH);
    cluster.sync(); // every part is there
    const Stretch rows = own_stretch(t.top, p.m), columns = own_stretch(t.left, p.n);
    float *corner = p.c.at(t.top, t.left);
    if (rows.count == TILE && columns.count == TILE && p.c.alpha == 1 && p.c.beta == 0 &&
        p.c.pitch % 4 == 0 && reinterpret_cast<uintptr_t>(corner) % sizeof(float4) == 0)
        add_rows(own, [&](int row, int column, float4 sums) {
            *reinterpret_cast<float4 *>(floats_on(corner, p.c.pitch, row) + column) = sums;
        });
    else
        add_rows(own, [&](int row, int column, float4 four) {
            const float sums[] = {four.x, four.y, four.z, four.w};
            for (int j = 0; j < 4; j++)
                if (rows.has(row) && columns.has(column + j))
                    *p.c.at(t.top + row, t.left + column + j) =
                        p.c.updated(t.top + row, t.left + column + j, sums[j]);
        });
    meet_cluster(); // no block ends while another reads it
}
#endif

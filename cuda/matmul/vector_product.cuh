// cuda_tuned's kernel where C has only a few rows or columns: each line of one factor, the matrix, times the
// few of the other.
//
// Every element of the matrix is used once, so nothing passes through shared memory. A team of threads shares
// each line. Neighbouring threads take neighbouring addresses: they are one team if a line is a row in
// memory, and otherwise they belong to different teams.
#pragma once

#include "add_parts.cuh"

constexpr int LARGEST_TEAM = 1024, LOADS_AT_ONCE = 8, MOST_VECTORS = 4;

struct VectorWork {
    Factor matrix, vectors;
    bool is_turned; // the matrix is B
    int part_depth;
};

// A block has a few lines, blockIdx.x, and one part of k, blockIdx.y. Both of its sides are powers of two.
template <bool IS_ALONG_K, int VECTORS>
static __global__ void __launch_bounds__(LARGEST_TEAM) matmul_vector(Product p, VectorWork w) {
    __shared__ float shared[VECTORS][LARGEST_TEAM];
    if (!p.condition.holds())
        return;
    int team = IS_ALONG_K ? blockDim.x : blockDim.y, member = IS_ALONG_K ? threadIdx.x : threadIdx.y;
    int line = IS_ALONG_K ? blockIdx.x * blockDim.y + threadIdx.y : blockIdx.x * blockDim.x + threadIdx.x;
    int first = blockIdx.y * w.part_depth + member;
    int left = line < w.matrix.lines ? min(w.part_depth - member, p.k - first) : 0;
    const float *a = w.matrix.at(line, first), *b[VECTORS];
    int a_pitch = IS_ALONG_K ? 1 : w.matrix.pitch, b_pitch = w.vectors.is_along_k ? 1 : w.vectors.pitch;
    for (int v = 0; v < VECTORS; v++)
        b[v] = w.vectors.at(min(v, w.vectors.lines - 1), first);

    float sums[VECTORS] = {};
#pragma unroll 1
    for (; left > 0; left -= LOADS_AT_ONCE * team) {
        float x[LOADS_AT_ONCE];
        for (int i = 0; i < LOADS_AT_ONCE; i++, a = floats_on(a, a_pitch, team))
            x[i] = i * team < left ? __ldg(a) : 0;
        for (int v = 0; v < VECTORS; v++) {
            float short_sum = 0;
            for (int i = 0; i < LOADS_AT_ONCE; i++, b[v] = floats_on(b[v], b_pitch, team))
                short_sum += x[i] * (i * team < left ? __ldg(b[v]) : 0);
            sums[v] += short_sum;
        }
    }

    // A team's members are `apart` threads apart, up to `reach`. Those in one warp add up by shuffles.
    int apart = IS_ALONG_K ? 1 : blockDim.x, reach = apart * team,
        thread = threadIdx.y * blockDim.x + threadIdx.x;
    for (; apart < min(reach, 32); apart *= 2)
        for (float &sum : sums)
            sum += __shfl_xor_sync(~0u, sum, apart);
    if (apart < reach) {
        for (int v = 0; v < VECTORS; v++)
            shared[v][thread] = sums[v];
        __syncthreads(); // every warp's sums are there
#pragma unroll 4
        for (int other = apart; other < reach && member == 0; other += apart)
            for (int v = 0; v < VECTORS; v++)
                sums[v] += shared[v][thread + other];
    }
    Result c = p.part_of_c(blockIdx.y);
    for (int v = 0; v < VECTORS; v++)
        if (int row = w.is_turned ? v : line, column = w.is_turned ? line : v;
            member == 0 && row < p.m && column < p.n)
            *c.at(row, column) = c.updated(row, column, sums[v]);
}

inline VectorWork vector_work(const Product &p) {
    return p.n > p.m ? VectorWork{p.b, p.a, true} : VectorWork{p.a, p.b, false};
}

// No part may be empty, so there may be fewer than were asked for.
inline void queue_vector_product(const Product &p, unsigned team, unsigned teams, unsigned parts,
                                 void *scratch, Queue &queue) {
    VectorWork w = vector_work(p);
    w.part_depth = blocks_for(blocks_for(p.k, parts), team) * team;
    parts = blocks_for(p.k, w.part_depth);
    static void (*const kernels[2][3])(Product, VectorWork) = {
        {matmul_vector<false, 1>, matmul_vector<false, 2>, matmul_vector<false, 4>},
        {matmul_vector<true, 1>, matmul_vector<true, 2>, matmul_vector<true, 4>}};
    queue.launch(kernels[w.matrix.is_along_k][std::min(w.vectors.lines - 1, 2)],
                 {{blocks_for(w.matrix.lines, teams), parts},
                  w.matrix.is_along_k ? dim3(team, teams) : dim3(teams, team)},
                 parts > 1 ? p.in_parts(scratch) : p, w);
    if (parts > 1)
        queue_adding(p, scratch, parts, queue);
}

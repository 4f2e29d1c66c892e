// cuda_tuned's kernel where C has only a few rows or columns: each line of one factor, the matrix, times the
// few of the other.
//
// Every element of the matrix is used once, so nothing passes through shared memory. A team of threads shares
// each line. Neighbouring threads take neighbouring addresses: they are one team if a line is a row in
// memory, and otherwise they belong to different teams.
#pragma once

#include "add_parts.cuh"

constexpr int LOADS_AT_ONCE = 8;

__host__ __device__ constexpr int largest_block(int vectors) {
    return vectors == 1 ? 1024 : 256;
}

struct VectorWork {
    Factor matrix, vectors;
    bool is_turned; // the matrix is B
    int part_depth;
};

// A block has a few lines, blockIdx.x, and one part of k, blockIdx.y. Both of its sides are powers of two.
// With several vectors, a team takes as many lines, so that the vectors' loads do not outnumber the matrix's.
template <bool IS_ALONG_K, int VECTORS>
static __global__ void __launch_bounds__(largest_block(VECTORS)) matmul_vector(Product p, VectorWork w) {
    constexpr int LINES = VECTORS, DEEP = VECTORS < 4 ? LOADS_AT_ONCE : LOADS_AT_ONCE / 2;
    __shared__ float shared[LINES * VECTORS][largest_block(VECTORS)];
    if (!p.condition.holds())
        return;
    int team = IS_ALONG_K ? blockDim.x : blockDim.y, member = IS_ALONG_K ? threadIdx.x : threadIdx.y;
    int teams = IS_ALONG_K ? blockDim.y : blockDim.x,
        line = blockIdx.x * teams * LINES + (IS_ALONG_K ? threadIdx.y : threadIdx.x);
    int first = blockIdx.y * w.part_depth + member;
    int left = line < w.matrix.lines ? min(w.part_depth - member, p.k - first) : 0;
    const float *a[LINES], *b[VECTORS];
    int a_pitch = IS_ALONG_K ? 1 : w.matrix.pitch, b_pitch = w.vectors.is_along_k ? 1 : w.vectors.pitch;
    for (int i = 0; i < VECTORS; i++) {
        a[i] = w.matrix.at(min(line + i * teams, w.matrix.lines - 1), first);
        b[i] = w.vectors.at(min(i, w.vectors.lines - 1), first);
    }

    float sums[LINES * VECTORS] = {};
#pragma unroll 1
    for (; left > 0; left -= DEEP * team) {
        float x[LINES][DEEP], y[VECTORS][DEEP];
        for (int at = 0; at < DEEP; at++)
            for (int i = 0; i < VECTORS; i++) {
                x[i][at] = at * team < left ? __ldg(a[i]) : 0;
                y[i][at] = at * team < left ? __ldg(b[i]) : 0;
                a[i] = floats_on(a[i], a_pitch, team), b[i] = floats_on(b[i], b_pitch, team);
            }
        for (int i = 0; i < LINES * VECTORS; i++) {
            float short_sum = 0;
            for (int at = 0; at < DEEP; at++)
                short_sum += x[i / VECTORS][at] * y[i % VECTORS][at];
            sums[i] += short_sum;
        }
    }

    // A team's members are `apart` threads apart, up to `reach`. Those in one warp add up by shuffles.
    int apart = IS_ALONG_K ? 1 : teams, reach = apart * team, thread = threadIdx.y * blockDim.x + threadIdx.x;
    for (; apart < min(reach, 32); apart *= 2)
        for (float &sum : sums)
            sum += __shfl_xor_sync(~0u, sum, apart);
    if (apart < reach) {
        for (int i = 0; i < LINES * VECTORS; i++)
            shared[i][thread] = sums[i];
        __syncthreads(); // every warp's sums are there
#pragma unroll 4
        for (int other = apart; other < reach && member == 0; other += apart)
            for (int i = 0; i < LINES * VECTORS; i++)
                sums[i] += shared[i][thread + other];
    }
    Result c = p.part_of_c(blockIdx.y);
#pragma unroll
    for (int i = 0; i < LINES * VECTORS; i++) {
        int of_matrix = line + i / VECTORS * teams, row = w.is_turned ? i % VECTORS : of_matrix,
            column = w.is_turned ? of_matrix : i % VECTORS;
        if (member == 0 && row < p.m && column < p.n)
            *c.at(row, column) = c.updated(row, column, sums[i]);
    }
}

// The number of vectors, but 4 for 3. There are kernels for 1, 2 and 4.
inline int vectors_of(const Product &p) {
    return std::min(p.m, p.n) == 3 ? 4 : std::min(p.m, p.n);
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
    queue.launch(kernels[w.matrix.is_along_k][vectors_of(p) / 2],
                 {{blocks_for(w.matrix.lines, teams * vectors_of(p)), parts},
                  w.matrix.is_along_k ? dim3(team, teams) : dim3(teams, team)},
                 parts > 1 ? p.in_parts(scratch) : p, w);
    if (parts > 1)
        queue_adding(p, scratch, parts, queue);
}

// Foresees how long a kernel will take, so that cuda_tuned can choose among its kernels and their settings.
//
// A kernel's time is bound by one of three things: the latency of a block, as often as the GPU must be
// filled; the work of all the blocks of one multiprocessor; or the bytes that it moves. The constants here
// and in abilities.cuh are a least-squares fit to cold runs of every choice on an H100, on 2,500 shapes. Only
// their order matters, and any choice gives a right answer.
#pragma once

#include "grid.cuh"
#include "product.cuh"
#include <cmath>

// Microseconds of a block: alone, and as its share of a busy multiprocessor.
struct Costs {
    float alone, alone_a_step, busy, busy_a_step;
};

constexpr Costs TF32_COSTS = {3.57f, 1.07f, 0.52f, 0.16f}, FP16_COSTS = {7.34f, 0.73f, 0.41f, 0.85f};
// clang-format off
constexpr struct { int vectors; unsigned threads; Costs costs; } VECTOR_KERNELS[] = {
    {1,  256, {0.53f, 0.63f, 0.13f, 0.16f}},
    {1, 1024, {0.37f, 0.35f, 0.66f, 0.67f}},
    {2,  128, {0.70f, 0.70f, 0.12f, 0.16f}},
    {2,  256, {0.68f, 0.71f, 0.21f, 0.34f}},
    {4,  128, {0.31f, 1.55f, 0.43f, 0.33f}},
    {4,  256, {0.28f, 1.57f, 0.89f, 0.64f}},
};
// clang-format on
constexpr float FP16_LAUNCHES = 8.9f, SECOND_KERNEL = 2.7f, A_PART = 0.0045f,
                A_WARP_TO_ADD = 0.041f; // microseconds
constexpr float UNALIGNED_STEP = 1.20f; // times as long
constexpr float UNALIGNED_RUN = 4.8f,
                VECTOR_RUN = 1.6f; // the floats that are wasted on each run of addresses

struct Workload {
    float rounds, blocks_each; // on the busiest multiprocessor: times that it is filled, and blocks
    float steps;               // of a block
    float memory = 1;          // the time of its bytes, as a multiple of the least
    unsigned parts = 1;        // that a second kernel must add
};

inline Workload workload_of(size_t blocks, unsigned multiprocessors, int resident, float steps) {
    unsigned each = blocks_for(blocks, multiprocessors);
    return {static_cast<float>(blocks_for(each, resident)), static_cast<float>(each), steps};
}

inline float microseconds_to_move(double floats) {
    constexpr double FLOATS_A_MICROSECOND = 3e6 / sizeof(float);
    return static_cast<float>(floats / FLOATS_A_MICROSECOND);
}

inline float microseconds(const Product &p, const Costs &costs, const Workload &w) {
    double m = p.m, n = p.n, k = p.k;
    float latency = w.rounds * (costs.alone + costs.alone_a_step * w.steps);
    float work = w.blocks_each * (costs.busy + costs.busy_a_step * w.steps);
    float memory = w.memory * microseconds_to_move(m * n + (m + n) * k);
    // The largest of the three, and somewhat more if another is near it.
    float time = std::cbrt(latency * latency * latency + work * work * work + memory * memory * memory);
    return w.parts > 1 ? time + SECOND_KERNEL + w.parts * (A_PART + microseconds_to_move(m * n)) : time;
}

// Where a product has too few tiles to fill the GPU, k is cut into parts, each of which leaves a matrix in
// scratch. This adds them up. The order is fixed, so the result is the same in every call.
#pragma once

#include "grid.cuh"
#include "product.cuh"

constexpr unsigned MOST_ADDERS = 1024;

// An element has a column of threads, each of which adds a few of its parts.
static __global__ void __launch_bounds__(MOST_ADDERS)
    add_parts(Product p, const float *parts, unsigned count) {
    __shared__ float sums[MOST_ADDERS];
    if (!p.condition.holds())
        return;
    unsigned elements = p.m * p.n, i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
#pragma unroll 8
    for (unsigned part = threadIdx.y; part < count; part += blockDim.y)
        sum += i < elements ? parts[part * elements + i] : 0;
    sums[threadIdx.y * blockDim.x + threadIdx.x] = sum;
    __syncthreads(); // every thread's sum is there
    if (threadIdx.y > 0 || i >= elements)
        return;
    for (unsigned other = 1; other < blockDim.y; other++)
        sum += sums[other * blockDim.x + threadIdx.x];
    *p.c.at(i / p.n, i % p.n) = p.c.updated(i / p.n, i % p.n, sum);
}

inline size_t bytes_of_parts(const Product &p, unsigned count) {
    return count > 1 ? sizeof(float) * count * p.m * p.n : 0;
}

// A thread has eight loads in flight at once.
static inline void queue_adding(const Product &p, const void *scratch, unsigned count, Queue &queue) {
    unsigned down = std::min(blocks_for(count, 8), MOST_ADDERS / 32), across = blocks_for(8, down) * 32;
    queue.launch(add_parts, {blocks_for(size_t{1} * p.m * p.n, across), {across, down}}, p,
                 static_cast<const float *>(scratch), count);
}

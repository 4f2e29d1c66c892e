// How a warp of either kernel with `wgmma` stores its strip of a tile.
#pragma once

#include "chunk.cuh"
#include "tensor_tiles.cuh"

// A warp's shared memory for half of its strip.
struct alignas(8) Tray {
    float rows[8][TILE];

    // The columns are shuffled, so that a warp's sums lie in all the banks.
    __device__ float &at(int row, int column) {
        return rows[row][column ^ row % 4 * 8];
    }
    __device__ float2 &pair_of(int sum) {
        return reinterpret_cast<float2 &>(at(threadIdx.x % 32 / 4, Strip::column(sum)));
    }
    __device__ void take(const Strip &strip, int half) {
        __syncwarp(); // all have finished with what it held
        for (int i = 2 * half; i < Strip::SUMS; i += 4)
            pair_of(i) = {strip.sums[i], strip.sums[i + 1]};
        __syncwarp();
    }
    __device__ void give_back(Strip &strip, int half) {
        __syncwarp();
        for (int i = 2 * half; i < Strip::SUMS; i += 4)
            strip.sums[i] = pair_of(i).x, strip.sums[i + 1] = pair_of(i).y;
    }
};

// As they lie in the registers, the sums make runs of 32 bytes. Where those straddle the memory's sectors,
// a tile takes 6 us longer to store, on an H100. So the warp passes them through its tray, and stores whole
// lines.
__device__ inline void store_strip(Strip &strip, const Product &p, Result c, const Tile &t, Tray &tray) {
    const Stretch rows = own_stretch(t.top, p.m), columns = own_stretch(t.left, p.n);
    float *corner = c.at(t.top, t.left);
    for (float &sum : strip.sums)
        sum *= c.alpha;
    if (c.beta != 0)
#pragma unroll
        for (int i = 0; i < Strip::SUMS; i++)
            if (rows.has(Strip::row(i)) && columns.has(Strip::column(i)))
                strip.sums[i] += c.beta * *Strip::place(corner, c.pitch, i);
    if (rows.count == TILE && columns.count == TILE && c.pitch % 8 == 0 &&
        reinterpret_cast<uintptr_t>(corner) % 32 == 0)
        return strip.store(corner, c.pitch);
    int lane = threadIdx.x % 32;
#pragma unroll
    for (int half = 0; half < 2; half++) {
        tray.take(strip, half);
#pragma unroll 4
        for (int row = 0; row < 8; row++) {
            int in_tile = threadIdx.x / 32 * 16 + 8 * half + row;
            float *to = corner + ptrdiff_t{in_tile} * c.pitch;
            int first = lane - in_elements(to) % 32;
#pragma unroll
            for (int line = 0; line <= TILE / 32; line++)
                if (int column = first + 32 * line; rows.has(in_tile) && columns.has(column))
                    to[column] = tray.at(row, column);
        }
    }
}

// A box of a factor in shared memory: so many lines, to a certain depth. It lies as it does in global memory,
// so its copy is coalesced whichever way the factor is stored, and at any alignment.
#pragma once

#include "product.cuh"

__device__ inline uint32_t shared_address(const void *pointer) {
    return static_cast<uint32_t>(__cvta_generic_to_shared(pointer));
}

// Copies WIDTH floats, or else writes as many zeros. From sm_80, that goes on in the background.
template <int WIDTH>
__device__ void start_copy(float *to, const float *from, bool is_inside) {
#if __CUDA_ARCH__ >= 800
    if (WIDTH == 4)
        asm volatile("{.reg .pred past; setp.eq.s32 past, %2, 0; cp.async.cg.shared.global.L2::128B [%0], "
                     "[%1], 16, past;}" ::"r"(shared_address(to)),
                     "l"(from), "r"(int{is_inside})
                     : "memory");
    else
        asm volatile("{.reg .pred past; setp.eq.s32 past, %2, 0; cp.async.ca.shared.global.L2::128B [%0], "
                     "[%1], 4, past;}" ::"r"(shared_address(to)),
                     "l"(from), "r"(int{is_inside})
                     : "memory");
#else
    for (int i = 0; i < WIDTH; i++)
        to[i] = is_inside ? __ldg(from + i) : 0;
#endif
}

// A thread's copies are waited for in groups, of which the latest few may still be on their way.
__device__ inline void end_group_of_copies() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}
template <int LATEST>
__device__ void await_copies_but() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_group %0;" ::"n"(LATEST) : "memory");
#endif
}

// How a block's threads share out a grid of cells, so that neighbours take neighbours in a row.
template <int ROWS, int COLUMNS, int THREADS>
struct Sharing {
    static constexpr int ACROSS = COLUMNS < THREADS ? COLUMNS : THREADS, DOWN = THREADS / ACROSS;
    int row = threadIdx.x / ACROSS, column = threadIdx.x % ACROSS; // of a thread's first cell

    __device__ bool has_any() const {
        return DOWN <= ROWS || row < ROWS;
    }
};

// A warp reads 8 lines at 4 depths at once. The pitches are padded so that those lie in different banks.
template <int LINES, int DEPTH, int THREADS>
struct Box {
    static constexpr int LINE_PITCH = DEPTH + 4, DEPTH_PITCH = LINES % 16 ? LINES : LINES + 8;
    static constexpr int FLOATS =
        LINES * LINE_PITCH > DEPTH *DEPTH_PITCH ? LINES *LINE_PITCH : DEPTH *DEPTH_PITCH;

    const float *floats;
    bool is_along_k;

    __device__ const float *at(int line, int depth) const {
        return floats + (is_along_k ? line * LINE_PITCH + depth : depth * DEPTH_PITCH + line);
    }
    __device__ Box from(int line, int depth) const {
        return {at(line, depth), is_along_k};
    }
    // From a depth that is a multiple of 4.
    __device__ float4 four_at(int line, int depth) const {
        const float *x = at(line, depth);
        return is_along_k ? *reinterpret_cast<const float4 *>(x)
                          : float4{x[0], x[DEPTH_PITCH], x[2 * DEPTH_PITCH], x[3 * DEPTH_PITCH]};
    }
    // Every 8th line and every 4th depth. The test comes first, so that each offset is a constant.
    template <int ROWS, int COLUMNS>
    __device__ void read(float (&to)[ROWS][COLUMNS]) const {
        if (is_along_k)
            for (int i = 0; i < ROWS * COLUMNS; i++)
                to[i / COLUMNS][i % COLUMNS] = floats[i / COLUMNS * 8 * LINE_PITCH + i % COLUMNS * 4];
        else
            for (int i = 0; i < ROWS * COLUMNS; i++)
                to[i / COLUMNS][i % COLUMNS] = floats[i / COLUMNS * 8 + i % COLUMNS * 4 * DEPTH_PITCH];
    }

    // Past the factor's last line, and from `depth_end`, it gets zeros.
    __device__ static void start_filling(float *to, const Factor &f, int line, int depth, int depth_end) {
        const float *from = f.at(line, depth);
        int lines = f.lines - line, depths = depth_end - depth;
        if (f.is_along_k && f.has_aligned_rows() && min(depths, DEPTH) % 4 == 0)
            start_copies<LINES, DEPTH, LINE_PITCH, 4>(to, from, f.pitch, lines, depths);
        else if (f.is_along_k)
            start_copies<LINES, DEPTH, LINE_PITCH, 1>(to, from, f.pitch, lines, depths);
        else if (f.has_aligned_rows() && min(lines, LINES) % 4 == 0)
            start_copies<DEPTH, LINES, DEPTH_PITCH, 4>(to, from, f.pitch, depths, lines);
        else
            start_copies<DEPTH, LINES, DEPTH_PITCH, 1>(to, from, f.pitch, depths, lines);
    }

    template <int ROWS, int COLUMNS, int PITCH, int WIDTH>
    __device__ static void start_copies(float *to, const float *from, int pitch, int rows, int columns) {
        Sharing<ROWS, COLUMNS / WIDTH, THREADS> own;
        if (!own.has_any())
            return;
        to += own.row * PITCH + own.column * WIDTH;
        from += ptrdiff_t{own.row} * pitch + own.column * WIDTH;
        rows -= own.row, columns -= own.column * WIDTH;
#pragma unroll
        for (int j = 0; j < COLUMNS; j += own.ACROSS * WIDTH) {
            int own_rows = j < columns ? rows : 0;
#pragma unroll
            for (int i = 0; i < ROWS; i += own.DOWN)
                start_copy<WIDTH>(to + i * PITCH + j, floats_on(from, pitch, i) + j, i < own_rows);
        }
    }
};

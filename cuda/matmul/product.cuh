// A matrix product as BLAS states it, C = alpha A B + beta C, in which each matrix may be part of a larger
// one, and a factor may be stored transposed.
#pragma once

#include "queue.cuh"
#include <stddef.h>
#include <stdint.h>

// from + x y, in one instruction, where the compiler takes four. y must be below 2^29.
template <typename Float>
__device__ Float *floats_on(Float *from, int x, int y) {
    asm("mad.wide.s32 %0, %1, %2, %0;" : "+l"(from) : "r"(x), "r"(4 * y));
    __builtin_assume(__isGlobal(from));
    return from;
}

// A factor is a set of lines of k elements each: the rows of A, or the columns of B.
struct Factor {
    const float *start;
    int lines;
    int pitch;       // floats from one row in memory to the next
    bool is_along_k; // a row in memory is a line; otherwise it has one element of every line

    __device__ const float *at(int line, int depth) const {
        return start + ptrdiff_t{is_along_k ? line : depth} * pitch + (is_along_k ? depth : line);
    }
    __host__ __device__ bool has_aligned_rows() const {
        return pitch % 4 == 0 && reinterpret_cast<uintptr_t>(start) % 16 == 0;
    }
};

// C is row-major.
struct Result {
    float *start;
    int pitch;
    float alpha = 1, beta = 0;

    __host__ __device__ float *at(int row, int column) const {
        return start + ptrdiff_t{row} * pitch + column;
    }
    // What an element becomes. With a beta of 0, C is not read, and so may hold NaN.
    __device__ float updated(int row, int column, float sum) const {
        return beta == 0 ? alpha * sum : alpha * sum + beta * *at(row, column);
    }
};

struct Product {
    int m, n, k;
    Factor a, b;
    Result c;
    Condition condition = {};

    // Into scratch, where each part of k has a whole matrix, for add_parts.cuh to add up.
    Product in_parts(void *scratch) const {
        return {m, n, k, a, b, {static_cast<float *>(scratch), n}, condition};
    }
    __device__ Result part_of_c(unsigned part) const {
        return {c.start + size_t{part} * m * n, c.pitch, c.alpha, c.beta};
    }
};

// C = A B, for whole row-major matrices.
inline Product plain_product(size_t rows, size_t columns, size_t depth, const float *a, const float *b,
                             float *c) {
    int m = static_cast<int>(rows), n = static_cast<int>(columns), k = static_cast<int>(depth);
    return {m, n, k, {a, m, k, true}, {b, n, n, false}, {c, n}};
}

// Updates a thread's elements of C, which are in rows ROW_STEP apart and columns a warp apart, from `corner`.
// Only so many rows and columns from there are inside C.
template <int ROW_STEP, int ROWS, int COLUMNS>
__device__ void store_sums(float (&sums)[ROWS][COLUMNS], const Result &c, float *corner, int rows,
                           int columns) {
    auto for_each = [&](bool tests, auto visit) {
        float *row = corner;
#pragma unroll
        for (int i = 0; i < ROWS; i++, row = floats_on(row, c.pitch, ROW_STEP)) {
            for (int j = 0; j < COLUMNS; j++)
                if (!tests || (i * ROW_STEP < rows && 32 * j < columns))
                    visit(sums[i][j], row[32 * j]);
        }
    };
    if (__all_sync(~0u, c.beta == 0 && rows > (ROWS - 1) * ROW_STEP && columns > (COLUMNS - 1) * 32))
        return for_each(false, [&](float sum, float &to) { to = c.alpha * sum; });
    if (c.beta == 0)
        return for_each(true, [&](float sum, float &to) { to = c.alpha * sum; });
    for_each(true, [&](float &sum, float old) { sum = c.alpha * sum + c.beta * old; }); // all loads go first
    for_each(true, [](float sum, float &to) { to = sum; });
}

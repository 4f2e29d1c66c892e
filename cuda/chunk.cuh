// Shared by the tuned kernels: an array as wide, aligned chunks between two ragged ends.
#pragma once

#include <algorithm>
#include <stdint.h>

// COUNT elements that one instruction loads or stores. 16 bytes is the widest that every GPU has.
template <typename T, int COUNT>
struct alignas(COUNT * sizeof(T)) Chunk {
    T element[COUNT];
};

template <typename T>
constexpr int WIDEST = 16 / sizeof(T);

// Whether skipping the same number of elements aligns both arrays for the widest chunks.
inline bool align_together(const void *a, const void *b) {
    return (reinterpret_cast<uintptr_t>(a) - reinterpret_cast<uintptr_t>(b)) % 16 == 0;
}

// A thread's BYTES of an array, as chunks that lie a block's width apart.
template <typename T, int COUNT, int BYTES = 16>
struct Share {
    static constexpr int ROWS = BYTES / sizeof(Chunk<T, COUNT>);
    Chunk<T, COUNT> row[ROWS] = {};

    static __device__ size_t index(int r) {
        return (size_t{blockIdx.x} * ROWS + r) * blockDim.x + threadIdx.x;
    }

    // Rows past the last chunk stay zero.
    __device__ Share(const T *first, size_t chunks) {
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            if (index(r) < chunks)
                row[r] = reinterpret_cast<const Chunk<T, COUNT> *>(first)[index(r)];
    }

    __device__ void store(T *first, size_t chunks) const {
#pragma unroll
        for (int r = 0; r < ROWS; r++)
            if (index(r) < chunks)
                reinterpret_cast<Chunk<T, COUNT> *>(first)[index(r)] = row[r];
    }
};

// An address, counted in elements: its low bits say how far it is past a boundary.
template <typename T>
__host__ __device__ size_t in_elements(const T *address) {
    return reinterpret_cast<uintptr_t>(address) / sizeof(T);
}

// Elements [0, head) and [tail, n) are the ends, each shorter than a chunk; the chunks lie between.
struct Layout {
    size_t head, chunks, tail, n;

    // The end element that this thread takes: n or more if none.
    __device__ size_t end_element(size_t thread) const {
        return thread < head ? thread : tail + (thread - head);
    }
};

template <int COUNT, typename T>
Layout lay_out(const T *array, size_t n) {
    size_t past_boundary = in_elements(array) % COUNT;
    size_t head = std::min(n, (COUNT - past_boundary) % COUNT);
    size_t chunks = (n - head) / COUNT;
    return {head, chunks, head + chunks * COUNT, n};
}

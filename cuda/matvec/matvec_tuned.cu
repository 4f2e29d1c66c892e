// The tuned matrix-vector product.
//
// From matvec_cg.cu:
//   - A row gets a team of threads that suits its length: two threads for 8 columns, and a whole block for
//     thousands. A few long rows would leave the GPU idle, so they are also cut into slices, a block each.
//   - A thread has 16 bytes of A in flight. Those loads are marked as streaming, so that the caches keep x.
// The constants are the best of a sweep on an H100, over shapes from 8 columns to 8 rows.
//
// Slices add their sums in whatever order they finish, so y may then differ in its last digits from call to
// call.
#include "chunk.cuh"
#include "grid.cuh"
#include "streaming.cuh"
#include "team_sum.cuh"
#include <isalab/matvec.h>

// From this length a row that is not aligned like x is still read in wide loads. Its team is then large
// enough to take its ragged ends, an element a thread.
constexpr size_t LONG_ROW = 64;
constexpr size_t MOST_SLICES = 1024; // each slice's add rounds y once

// A team member's share of the products. A is loaded COUNT elements at a time, and x X_COUNT at a time.
template <int COUNT, int X_COUNT, typename T>
static __device__ T multiply(const T *a, const T *x, unsigned chunks, unsigned member, unsigned team) {
    constexpr int LOADS = WIDEST<T> / COUNT, X_LOADS = COUNT / X_COUNT;
    T sum = 0;
    for (unsigned first = member; first < chunks; first += LOADS * team) {
        Chunk<T, COUNT> as[LOADS] = {};
        Chunk<T, X_COUNT> xs[LOADS][X_LOADS] = {};
#pragma unroll
        for (int k = 0; k < LOADS; k++)
            if (unsigned j = first + k * team; j < chunks) {
                as[k] = load_streaming(reinterpret_cast<const Chunk<T, COUNT> *>(a) + j);
#pragma unroll
                for (int e = 0; e < X_LOADS; e++)
                    xs[k][e] = (reinterpret_cast<const Chunk<T, X_COUNT> *>(x) + size_t{j} * X_LOADS)[e];
            }
#pragma unroll
        for (int k = 0; k < LOADS; k++)
#pragma unroll
            for (int e = 0; e < COUNT; e++)
                sum += as[k].element[e] * xs[k][e / X_COUNT].element[e % X_COUNT];
    }
    return sum;
}

template <typename T, int COUNT, int X_COUNT>
static __global__ void __launch_bounds__(1024, sizeof(T) == 4 ? RESIDENT_BLOCKS : 1)
    matvec_tuned(size_t m, size_t n, const T *__restrict__ a, const T *__restrict__ x, T *__restrict__ y,
                 unsigned team_bits, unsigned slice) {
    unsigned team = 1U << team_bits, member = threadIdx.x & (team - 1);
    size_t i = size_t{blockIdx.x} * (blockDim.x >> team_bits) + (threadIdx.x >> team_bits);
    size_t first = size_t{blockIdx.y} * slice;
    unsigned length = i < m ? min(n - first, size_t{slice}) : 0, head = 0;
    a += i * n + first;
    x += first;

    if constexpr (COUNT > X_COUNT)
        head = min(length, static_cast<unsigned>(-reinterpret_cast<uintptr_t>(a) % 16 / sizeof(T)));
    unsigned chunks = (length - head) / COUNT;
    T end_a = 0, end_x = 0; // of the ends, before and after the chunks
    if (unsigned j = member < head ? member : member + chunks * COUNT; COUNT > X_COUNT && j < length) {
        end_a = a[j];
        end_x = x[j];
    }
    T sum = multiply<COUNT, X_COUNT>(a + head, x + head, chunks, member, team);
    sum = team_sum(COUNT > X_COUNT ? sum + end_a * end_x : sum, team);
    if (i >= m || member != 0)
        return;
    if (gridDim.y == 1)
        y[i] = sum;
    else
        atomicAdd(y + i, sum);
}

struct Division {
    unsigned threads, team_bits; // a block has so many threads, in teams of 2^team_bits
    size_t slice;                // the columns that a team takes
};

// In one turn, each thread takes `each` elements.
static Division divide(size_t m, size_t n, size_t each, const isalab_gpu *gpu) {
    size_t resident = size_t{1} * gpu->multiprocessors * gpu->threads_per_multiprocessor;
    bool is_large = m * n / each > 2 * resident;

    // A small matrix takes one turn. In a large one, two share the cost of the team's sum. A row that is a
    // little longer takes another turn, and not twice the team.
    size_t for_a_thread = (is_large && n >= LONG_ROW ? 2 : 1) * each;
    unsigned bits = 0, threads = gpu->block;
    while (threads % (2 << bits) == 0 && (for_a_thread << bits) * 5 / 4 < n)
        bits++;
    if (is_large) // a small block frees its place sooner
        threads = std::min(threads, std::max(128U, 1U << bits));

    size_t turns = blocks_for(n, each << bits), working = m << bits;
    size_t to_fill_the_gpu = working < resident / 3 ? resident / working : 1;
    size_t to_finish_together = turns > 32 ? turns / 8 : 1;
    size_t slices = std::min(std::max(to_fill_the_gpu, to_finish_together), MOST_SLICES);
    return {threads, bits, blocks_for(turns, slices) * (each << bits)};
}

template <typename T>
static int matvec(size_t m, size_t n, const T *a, const T *x, T *y, const isalab_gpu *gpu) {
    if (m == 0)
        return cudaSuccess;
    auto *kernel = n >= LONG_ROW ? matvec_tuned<T, WIDEST<T>, 1> : matvec_tuned<T, 1, 1>;
    if ((reinterpret_cast<uintptr_t>(a) | reinterpret_cast<uintptr_t>(x) | n * sizeof(T)) % 16 == 0)
        kernel = matvec_tuned<T, WIDEST<T>, WIDEST<T>>;

    Division d = divide(m, n, WIDEST<T>, gpu);
    dim3 grid(blocks_for(m, d.threads >> d.team_bits), blocks_for(n, d.slice));
    if (grid.y > 1)
        cudaMemsetAsync(y, 0, m * sizeof *y, gpu->stream);
    kernel<<<grid, d.threads, 0, gpu->stream>>>(m, n, a, x, y, d.team_bits, d.slice);
    return cudaGetLastError();
}

#define OPTIONS                                                                                              \
    .role = "tuned", .about = "A team of threads for each row, sized to it, with wide streaming loads.",     \
    .rung = 40, .block = 512
VARIANT(matvec, f32, cuda_tuned, "", matvec<float>, OPTIONS);
VARIANT(matvec, f64, cuda_tuned, "", matvec<double>, OPTIONS);

// The matrix-vector product by cooperative groups: a warp for each row.
//
// From matvec_naive.cu: the 32 threads of a warp read neighbouring elements of one row, which travel as one
// request, and 32 times as many threads have work. At the row's end, the warp adds up its sums by shuffles.
#include "grid.cuh"
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <isalab/matvec.h>

namespace cg = cooperative_groups;

template <typename T>
static __global__ void matvec_cg(size_t m, size_t n, const T *a, const T *x, T *y) {
    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(cg::this_thread_block());
    size_t i = size_t{blockIdx.x} * warp.meta_group_size() + warp.meta_group_rank();
    if (i >= m)
        return; // the whole warp leaves together
    T sum = 0;
    for (size_t j = warp.thread_rank(); j < n; j += warp.num_threads())
        sum += a[i * n + j] * x[j];
    sum = cg::reduce(warp, sum, cg::plus<T>());
    if (warp.thread_rank() == 0)
        y[i] = sum;
}

template <typename T>
static int matvec(size_t m, size_t n, const T *a, const T *x, T *y, const isalab_gpu *gpu) {
    matvec_cg<<<blocks_for(m, gpu->block / 32), gpu->block, 0, gpu->stream>>>(m, n, a, x, y);
    return cudaGetLastError();
}

#define OPTIONS .role = "gpu", .about = "Cooperative groups: one row a warp.", .rung = 20
VARIANT(matvec, f32, cuda_cg, "", matvec<float>, OPTIONS);
VARIANT(matvec, f64, cuda_cg, "", matvec<double>, OPTIONS);

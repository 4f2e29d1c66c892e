// docs/examples/extremes.c on one block. A returned struct goes to a last pointer.
#include <isalab/extremes.h>

constexpr int THREADS = 256;

static __global__ void find(size_t n, const float *x, range *returned) {
    __shared__ range found[THREADS];
    range own = {INFINITY, -INFINITY, 0};
    for (size_t i = threadIdx.x; i < n; i += THREADS)
        own = {fminf(own.low, x[i]), fmaxf(own.high, x[i]), own.nans + (isnan(x[i]) ? 1 : 0)};
    found[threadIdx.x] = own;
    __syncthreads(); // thread 0 reads what the others wrote
    if (threadIdx.x > 0)
        return;
    for (int k = 1; k < THREADS; k++)
        own = {fminf(own.low, found[k].low), fmaxf(own.high, found[k].high), own.nans + found[k].nans};
    *returned = own;
}

static int launch(size_t n, const float *x, range *returned, const isalab_gpu *gpu) {
    find<<<1, THREADS, 0, gpu->stream>>>(n, x, returned);
    return cudaGetLastError();
}
VARIANT(extremes, f32, one_block, "", launch);

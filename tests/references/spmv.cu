// docs/examples/spmv.c with a thread for each row. It asks for scratch, and so is also called on other data.
#include "grid.cuh"
#include <isalab/spmv.h>

static __global__ void rows(int n, const int *start, const int *column, const float *value, const float *x,
                            float *y) {
    int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    if (i >= n)
        return;
    float total = 0;
    for (int k = start[i]; k < start[i + 1]; k++)
        total += value[k] * x[column[k]];
    y[i] = total;
}

static int launch(int n, const int *start, const int *column, const float *value, const float *x, float *y,
                  const isalab_gpu *gpu) {
    rows<<<blocks_for(n, gpu->block), gpu->block, 0, gpu->stream>>>(n, start, column, value, x, y);
    return cudaGetLastError();
}

static size_t scratch_bytes(size_t) {
    return 64;
}
VARIANT(spmv, i32, by_rows, "", launch, .scratch = scratch_bytes);

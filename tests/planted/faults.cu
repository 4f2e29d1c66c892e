// GPU kernels with one fault each.
#include <isalab/copy.h>

static __global__ void move(size_t reads, size_t writes, const int32_t *src, int32_t *dst) {
    size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    if (i < writes)
        dst[i] = i < reads ? src[i] : 0;
}

static int launch(size_t reads, size_t writes, const int32_t *src, int32_t *dst, const isalab_gpu *gpu) {
    move<<<static_cast<unsigned>(writes / gpu->block + 1), gpu->block, 0, gpu->stream>>>(reads, writes, src,
                                                                                         dst);
    return cudaGetLastError();
}

static int writes_past(size_t n, const int32_t *src, int32_t *dst, const isalab_gpu *gpu) {
    return launch(n, n == 3 ? n + 1 : n, src, dst, gpu);
}
VARIANT(copy, i32, gpu_writes_past, "", writes_past);

static int bad_launch(size_t n, const int32_t *src, int32_t *dst, const isalab_gpu *gpu) {
    move<<<1, 4096, 0, gpu->stream>>>(n, n, src, dst);
    return cudaGetLastError();
}
VARIANT(copy, i32, gpu_bad_launch, "", bad_launch);

// Wrong only at sizes longer than any that check tries.
static int late_wrong(size_t n, const int32_t *src, int32_t *dst, const isalab_gpu *gpu) {
    return launch(n, n < 1 << 21 ? n : n - 1, src, dst, gpu);
}
VARIANT(copy, i32, gpu_late_wrong, "", late_wrong);

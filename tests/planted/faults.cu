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

// Right, but for one more load at `stray`, whose value goes nowhere.
static __global__ void peek(const volatile int32_t *stray) {
    (void)*stray;
}

static int reads_past(size_t n, const int32_t *src, int32_t *dst, const isalab_gpu *gpu) {
    if (n >= 2)
        peek<<<1, 1, 0, gpu->stream>>>(src + n);
    return launch(n, n, src, dst, gpu);
}
VARIANT(copy, i32, gpu_reads_past, "", reads_past);

static int reads_before(size_t n, const int32_t *src, int32_t *dst, const isalab_gpu *gpu) {
    if (n >= 2)
        peek<<<1, 1, 0, gpu->stream>>>(dst - 1);
    return launch(n, n, src, dst, gpu);
}
VARIANT(copy, i32, gpu_reads_before, "", reads_before);

static __global__ void move_four(const int4 *src, int4 *dst) {
    *dst = *src;
}

static int needs_alignment(size_t n, const int32_t *src, int32_t *dst, const isalab_gpu *gpu) {
    if (n >= 4)
        move_four<<<1, 1, 0, gpu->stream>>>(reinterpret_cast<const int4 *>(src),
                                            reinterpret_cast<int4 *>(dst));
    return launch(n, n, src, dst, gpu);
}
VARIANT(copy, i32, gpu_needs_alignment, "", needs_alignment);

static int drops_last_block(size_t n, const int32_t *src, int32_t *dst, const isalab_gpu *gpu) {
    size_t whole = n / gpu->block * gpu->block;
    return launch(whole, whole, src, dst, gpu);
}
VARIANT(copy, i32, gpu_drops_last_block, "", drops_last_block);

// Its own answer is right, but that of every kernel after it would be wrong.
static int late_spoiler(size_t n, const int32_t *src, int32_t *dst, const isalab_gpu *gpu) {
    int status = launch(n, n, src, dst, gpu);
    if (n >= 1 << 21)
        cudaMemsetAsync(const_cast<int32_t *>(src), 0, sizeof *src, gpu->stream);
    return status;
}
VARIANT(copy, i32, gpu_late_spoiler, "", late_spoiler);

static __global__ void dawdle(long long cycles) {
    for (long long start = clock64(); clock64() - start < cycles;) {
    }
}

// A few seconds, which is a hang under --call-limit 1, and leaves a shared GPU usable.
static int too_slow(size_t n, const int32_t *src, int32_t *dst, const isalab_gpu *gpu) {
    if (n == 5)
        dawdle<<<1, 1, 0, gpu->stream>>>(8'000'000'000);
    return launch(n, n, src, dst, gpu);
}
VARIANT(copy, i32, too_slow_on_gpu, "", too_slow);

// Its stream is ordered with the harness's at neither end, at the start alone, or at both.
template <int ORDERED_ENDS>
static int own_stream(size_t n, const int32_t *src, int32_t *dst, const isalab_gpu *gpu) {
    static cudaStream_t stream;
    static cudaEvent_t event;
    if (!stream) {
        cudaStreamCreate(&stream);
        cudaEventCreate(&event);
    }
    isalab_gpu own = *gpu;
    own.stream = stream;
    if (ORDERED_ENDS > 0) {
        cudaEventRecord(event, gpu->stream);
        cudaStreamWaitEvent(stream, event);
    }
    if (ORDERED_ENDS == 1)
        dawdle<<<1, 1, 0, stream>>>(1'000'000);
    int status = launch(n, n, src, dst, &own);
    if (ORDERED_ENDS > 1) {
        cudaEventRecord(event, stream);
        cudaStreamWaitEvent(gpu->stream, event);
    }
    return status;
}
VARIANT(copy, i32, stream_apart, "", own_stream<0>);
VARIANT(copy, i32, stream_forked, "", own_stream<1>);
VARIANT(copy, i32, stream_joined, "", own_stream<2>);

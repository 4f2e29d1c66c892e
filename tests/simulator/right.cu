// Right programs that use much of CUDA, and every way of ordering accesses. Each checks its own answer, and
// none may get a finding.
#include <cassert>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>
#include <cuda/atomic>
#include <cuda_fp16.h>

// NOLINTBEGIN(bugprone-*-conversion*): the kernels are written as a course writes them
namespace cg = cooperative_groups;
constexpr int BLOCKS = 5, THREADS = 128, ALL = BLOCKS * THREADS, SUM = ALL * (ALL - 1) / 2;
constexpr unsigned WARP = 0xFFFFFFFF;

static __device__ int rank() {
    return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
}

__global__ void tree(int *out, int *) {
    extern __shared__ int dynamic[];
    const unsigned t = threadIdx.x;
    dynamic[t] = rank();
    for (unsigned half = blockDim.x / 2; __syncthreads(), half >= 32; half /= 2)
        if (t < half)
            dynamic[t] += dynamic[t + half];
    for (unsigned half = 16; t < 32 && half; half /= 2) {
        const int other = dynamic[t + half];
        __syncwarp();
        dynamic[t] += other;
        __syncwarp();
    }
    if (t == 0)
        atomicAdd(out, dynamic[0]);
}

__global__ void early_return(int *out, int *) {
    __shared__ int s[100];
    if (threadIdx.x >= 100) {
        atomicAdd(out, rank());
        return;
    }
    s[threadIdx.x] = rank();
    __syncthreads();
    atomicAdd(out, s[99 - threadIdx.x]);
}

// The loads of the warps' sums go beyond those that were set, and what they bring is dropped.
__global__ void shuffles(int *out, int *) {
    __shared__ int sums[32];
    int sum = rank();
    for (int step = 16; step; step /= 2)
        sum += __shfl_xor_sync(WARP, sum, step);
    if (threadIdx.x % 32 == 0)
        sums[threadIdx.x / 32] = sum;
    __syncthreads();
    sum = sums[threadIdx.x % 32];
    for (int step = THREADS / 64; step; step /= 2)
        sum += __shfl_down_sync(WARP, sum, step);
    if (threadIdx.x == 0)
        atomicAdd(out, sum);
}

__global__ void votes(int *out, int *) {
    const unsigned lane = threadIdx.x % 32, odd = __ballot_sync(WARP, lane % 2);
    int value = lane % 2 ? __shfl_sync(WARP, rank(), 0, 2) + 1 : __shfl_sync(WARP, rank(), 0, 2);
    if (lane % 2)
        value *= __all_sync(odd, lane) && __activemask() == odd;
    value *= __match_any_sync(WARP, lane / 8) == 0xFFu << lane / 8 * 8 &&
             __shfl_up_sync(WARP, lane, 1) + !!lane == lane;
    atomicAdd(out, value * (__syncthreads_count(lane < 3) == 3 * THREADS / 32) *
                       __syncthreads_or(threadIdx.x == 77));
}

__global__ void groups(int *out, int *) {
    __shared__ cg::block_tile_memory<THREADS> memory;
    const auto tile = cg::tiled_partition<64>(cg::this_thread_block(memory));
    const int sum = cg::reduce(tile, rank() % 3 ? rank() : 0, cg::plus<int>());
    if (tile.thread_rank() == 0)
        atomicAdd(out, sum);
    if (rank() % 3 == 0) {
        const cg::coalesced_group some = cg::coalesced_threads();
        const int running = cg::inclusive_scan(some, rank());
        if (some.thread_rank() == some.size() - 1)
            atomicAdd(out, running);
    }
}

__global__ void last_block(int *out, int *work) {
    __shared__ bool is_last;
    work[1 + rank()] = rank();
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0)
        is_last = atomicAdd(work, 1) == BLOCKS - 1;
    __syncthreads();
    for (unsigned i = threadIdx.x; is_last && i < ALL; i += THREADS)
        atomicAdd(out, work[1 + i]);
}

__global__ void lock(int *out, int *work) {
    while (atomicCAS(work, 0, 1))
        continue;
    __threadfence();
    *out += rank();
    __threadfence();
    atomicExch(work, 0);
}

// Each atomic operation here follows a plain load of its word, which other threads are updating.
__global__ void first_looks(int *out, int *work) {
    __shared__ int largest;
    if (threadIdx.x == 0)
        largest = 0;
    __syncthreads();
    if (rank() > largest)
        atomicMax(&largest, rank());
    if (work[3] == 0)
        atomicCAS(&work[3], 0, 1);
    __syncthreads();
    int seen = *out, expected;
    do {
        expected = seen;
        seen = atomicCAS(out, expected, expected + largest - static_cast<int>(threadIdx.x));
    } while (seen != expected);
}

// Each block waits for the one after it, which has not started yet.
__global__ void flags(int *out, int *work) {
    using flag = cuda::atomic_ref<int, cuda::thread_scope_device>;
    if (threadIdx.x == 0 && blockIdx.x + 1 < BLOCKS)
        while (!flag(work[blockIdx.x + 1]).load(cuda::memory_order_acquire))
            __nanosleep(10);
    __syncthreads();
    for (unsigned turn = 0; turn < THREADS; turn++, __syncthreads())
        if (turn == threadIdx.x)
            *out += rank();
    if (threadIdx.x == 0)
        flag(work[blockIdx.x]).store(1, cuda::memory_order_release);
}

__global__ void whole_grid(int *out, int *work) {
    int value = rank();
    for (int round = 0; round < 3; round++) {
        work[rank()] = value;
        cg::this_grid().sync();
        value = work[(rank() + 200) % ALL];
        cg::this_grid().sync();
    }
    atomicAdd(out, value);
}

// Neighbouring bytes and halves belong to different threads.
__global__ void narrow(int *out, int *work) {
    __shared__ unsigned char bytes[THREADS];
    bytes[threadIdx.x] = static_cast<unsigned char>(threadIdx.x);
    reinterpret_cast<__half *>(work)[rank()] = __int2half_rn(static_cast<int>(blockIdx.x) * THREADS);
    __syncthreads();
    atomicAdd(out, bytes[threadIdx.x ^ 1] + __half2int_rn(reinterpret_cast<__half *>(work)[rank() ^ 1]));
}

struct padded {
    char tag;
    double value;
};

// NOLINTNEXTLINE(misc-no-recursion)
static __device__ __noinline__ padded count_up(padded p, int times) {
    return times ? count_up({p.tag, p.value + 1}, times / 2) : p;
}

static __device__ __noinline__ int through_shared(int value) {
    __shared__ int s[THREADS];
    s[threadIdx.x] = value;
    __syncthreads();
    return s[threadIdx.x ^ 33];
}

static __device__ int same(int value) {
    return value;
}

static __device__ int negated(int value) {
    return -value;
}

__device__ int (*functions[2])(int) = {same, negated};
__constant__ int signs[2];
__managed__ int extra = 3;

__global__ void calls(int *out, int *) {
    int local[7];
    for (int k = 0; k < 7; k++)
        local[(k + rank()) % 7] = k ? 0 : rank();
    int *heap = static_cast<int *>(malloc(sizeof *heap));
    *heap = functions[rank() % 2](local[rank() % 7]) * signs[rank() % 2];
    assert(count_up({1, 0}, rank()).value == 32 - __clz(rank()));
    atomicAdd(out, through_shared(*heap) + extra - 4);
    free(heap);
    if (rank() == 1)
        printf("%d %5.2f %s %lld %c %#x%%\n", -7, 2.5f, "text", 1ll << 40, 'c', 255);
}

static bool is_right(const char *name, void (*kernel)(int *, int *)) {
    int *out, *work, sum = 0;
    void *arguments[] = {&out, &work};
    cudaMalloc(&out, sizeof *out);
    cudaMalloc(&work, (ALL + 1) * sizeof *work);
    cudaMemset(out, 0, sizeof *out);
    cudaMemset(work, 0, (ALL + 1) * sizeof *work);
    cudaLaunchCooperativeKernel(reinterpret_cast<void *>(kernel), BLOCKS, THREADS, arguments,
                                THREADS * sizeof(int));
    cudaMemcpy(&sum, out, sizeof sum, cudaMemcpyDeviceToHost);
    printf("%s %s\n", sum == SUM ? "right" : "WRONG", name);
    return sum == SUM && !cudaFree(out) && !cudaFree(work);
}

__global__ void twice(int *x) {
    x[rank()] *= 2;
}

// Unified memory with a prefetch, pinned memory, and two streams that an event orders.
static bool streams_are_right() {
    int *unified, *pinned;
    cudaStream_t first, second;
    cudaEvent_t done;
    cudaMallocManaged(&unified, ALL * sizeof(int));
    cudaMallocHost(&pinned, ALL * sizeof(int));
    cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
    cudaEventCreate(&done);
    for (int i = 0; i < ALL; i++)
        unified[i] = i;
#if CUDART_VERSION >= 13000
    cudaMemPrefetchAsync(unified, ALL * sizeof(int), {cudaMemLocationTypeDevice, 0}, 0, first);
#else
    cudaMemPrefetchAsync(unified, ALL * sizeof(int), 0, first);
#endif
    twice<<<BLOCKS, THREADS, 0, first>>>(unified);
    cudaEventRecord(done, first);
    cudaStreamWaitEvent(second, done);
    cudaMemcpyAsync(pinned, unified, ALL * sizeof(int), cudaMemcpyDefault, second);
    cudaStreamSynchronize(second);
    return pinned[9] == 18 && unified[ALL - 1] == 2 * (ALL - 1) && !cudaGetLastError();
}

int main() {
    const int values[2] = {1, -1};
    cudaMemcpyToSymbol(signs, values, sizeof values);
    extra++;
#define RIGHT(kernel) is_right(#kernel, kernel)
    const int right = RIGHT(tree) + RIGHT(early_return) + RIGHT(shuffles) + RIGHT(votes) + RIGHT(groups) +
                      RIGHT(last_block) + RIGHT(lock) + RIGHT(flags) + RIGHT(whole_grid) + RIGHT(narrow) +
                      RIGHT(calls) + RIGHT(first_looks);
    printf("%d right\n", right + streams_are_right());
}
// NOLINTEND(bugprone-*-conversion*)

// Programs with one fault each; the argument names one. tests/cli/simulator.sh finds a line by the comment on
// it.
#include <cassert>
#include <cooperative_groups.h>
#include <cstdio>
#include <cstring>
#include <mma.h>

// NOLINTBEGIN: the faults are meant
constexpr int N = 256;

__global__ void between_warps(int *x, int *y) {
    __shared__ int s[N];
    s[threadIdx.x] = x[threadIdx.x];       // between_warps 1
    y[threadIdx.x] = s[threadIdx.x ^ 128]; // between_warps 2
}

__global__ void after_reading(int *x, int *y) {
    __shared__ int s[N];
    for (int round = 0, sum = 0; round < x[2]; round++) {
        s[threadIdx.x] = x[threadIdx.x] + round; // after_reading 1
        __syncthreads();
        y[threadIdx.x] = sum += s[threadIdx.x ^ 128]; // after_reading 2
    }
}

__global__ void within_warp(int *x, int *y) {
    __shared__ int s[N];
    s[threadIdx.x] = x[threadIdx.x];     // within_warp 1
    y[threadIdx.x] = s[threadIdx.x ^ 1]; // within_warp 2
}

__global__ void between_blocks(int *x, int *y) {
    if (threadIdx.x == 0)
        *y += x[1 + blockIdx.x]; // between_blocks 1
}

__global__ void one_byte(int *x, int *y) {
    reinterpret_cast<char *>(y)[threadIdx.x / 2] = static_cast<char>(x[threadIdx.x]); // one_byte 1
}

__global__ void no_fence(int *x, int *y) {
    if (threadIdx.x == 0) {
        y[1 + blockIdx.x] = 7; // no_fence 1
        if (atomicAdd(y, 1) == 1)
            x[0] = y[1]; // no_fence 2
    }
}

__global__ void narrow_fence(int *x, int *y) {
    if (threadIdx.x == 0) {
        y[1 + blockIdx.x] = 7; // narrow_fence 1
        __threadfence_block();
        if (atomicAdd(y, 1) == 1)
            x[0] = y[1]; // narrow_fence 2
    }
}

__global__ void cleared_late(int *x, int *y) {
    __shared__ int sum;
    if (threadIdx.x == 0)
        sum = 0; // cleared_late 1
    __syncwarp();
    atomicAdd(&sum, x[threadIdx.x]); // cleared_late 2
    __syncthreads();
    y[threadIdx.x] = sum;
}

__global__ void no_retry(int *x, int *y) {
    const int seen = *x;          // no_retry 1
    atomicCAS(x, seen, seen + 1); // no_retry 2
}

__global__ void early_winner(int *x, int *y) {
    const int own = threadIdx.x;
    atomicMax(&x[0], own); // early_winner 1
    if (x[0] == own)       // early_winner 2
        atomicMin(&x[1], own);
}

__global__ void on_volatile(int *x, int *y) {
    __shared__ volatile int s[N];
    s[threadIdx.x] = x[threadIdx.x];     // on_volatile 1
    y[threadIdx.x] = s[threadIdx.x ^ 1]; // on_volatile 2
}

__global__ void same_value(int *x, int *y) {
    if (x[threadIdx.x] > 5)
        *y = 1; // same_value 1
}

__global__ void unset_shared(int *x, int *y) {
    __shared__ int s[N];
    if (threadIdx.x < 200)
        s[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    y[threadIdx.x] = 2 * s[N - 1 - threadIdx.x]; // unset_shared 1
}

__global__ void unset_index(int *x, int *y) {
    y[threadIdx.x] = x[x[N] + 1]; // unset_index 1
}

__global__ void absent_lane(int *x, int *y) {
    if (threadIdx.x < 20)
        y[threadIdx.x] = __shfl_down_sync(0xFFFFFFFF, x[threadIdx.x], 16); // absent_lane 1
}

__global__ void past_the_end(int *x, int *y) {
    y[threadIdx.x + 1] = x[threadIdx.x]; // past_the_end 1
}

__global__ void before_shared(int *x, int *y) {
    __shared__ int first[N], s[N];
    first[threadIdx.x] = s[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    y[threadIdx.x] = first[x[3]] + s[static_cast<int>(threadIdx.x) - 1]; // before_shared 1
}

__global__ void no_dynamic(int *x, int *y) {
    extern __shared__ int dynamic[];
    dynamic[threadIdx.x] = x[threadIdx.x]; // no_dynamic 1
}

__global__ void misaligned(int *x, int *y) {
    *y = reinterpret_cast<int4 *>(x + 1)[0].x + reinterpret_cast<int4 *>(x + 1)[0].y; // misaligned 1
}

__global__ void around_barrier(int *x, int *y) {
    __shared__ int s[N];
    if (threadIdx.x < 64)
        __syncthreads(); // around_barrier 1
    s[threadIdx.x] = 1;
    y[threadIdx.x] = s[x[threadIdx.x]];
}

__global__ void two_barriers(int *x, int *y) {
    if (threadIdx.x < 64) {
        __syncthreads(); // two_barriers 1
        y[threadIdx.x] = 1;
    }
    __syncthreads(); // two_barriers 2
}

__global__ void lone_shuffle(int *x, int *y) {
    if (threadIdx.x < 16)
        y[threadIdx.x] = __shfl_xor_sync(0xFFFFFFFF, x[threadIdx.x], 1); // lone_shuffle 1
    __syncthreads();                                                     // lone_shuffle 2
}

__global__ void asserts(int *x, int *y) {
    assert(x[threadIdx.x] != 77); // asserts 1
}

__global__ void plain_launch(int *x, int *y) {
    cooperative_groups::this_grid().sync(); // plain_launch 1
}

__global__ void tensor_cores(int *x, int *y) {
#if __CUDA_ARCH__ >= 720
    nvcuda::wmma::fragment<nvcuda::wmma::accumulator, 16, 16, 16, int> c;
    nvcuda::wmma::load_matrix_sync(c, x, 16, nvcuda::wmma::mem_row_major); // tensor_cores 1
    nvcuda::wmma::store_matrix_sync(y, c, 16, nvcuda::wmma::mem_row_major);
#endif
}

__global__ void copy(int *x, int *y) {
    y[threadIdx.x] = x[threadIdx.x]; // host_pointer 1, freed 1
}

static void on_the_host(const char *name, int *x, int *y, int *host) {
#define IS(fault) !strcmp(name, #fault)
    cudaTextureObject_t texture;
    if (IS(host_pointer))
        copy<<<1, N>>>(host, y);
    if (IS(device_pointer))
        printf("%d\n", y[3]); // device_pointer 1
    if (IS(direction))
        cudaMemcpy(y, host, N, cudaMemcpyDeviceToHost); // direction 1
    if (IS(long_copy))
        cudaMemcpy(y, host, N * sizeof(long), cudaMemcpyHostToDevice); // long_copy 1
    if (IS(large_block))
        copy<<<1, dim3(64, 32)>>>(x, y); // large_block 1
    if (IS(freed) && !cudaFree(x))
        copy<<<1, N>>>(x, y);
    if (IS(textures))
        cudaCreateTextureObject(&texture, nullptr, nullptr, nullptr); // textures 1
    if (IS(no_wait) && !cudaMallocManaged(&y, N * sizeof *y)) {
        copy<<<1, N>>>(x, y);
        printf("%d\n", y[3]); // no_wait 1
    }
}

int main(int, char **argv) {
    static int host[2 * N];
    int *x, *y;
    const char *name = argv[1];
    for (int i = 0; i < N; i++)
        host[i] = i;
    cudaMalloc(&x, (N + 1) * sizeof *x);
    cudaMalloc(&y, N * sizeof *y);
    cudaMemcpy(x, host, N * sizeof *x, cudaMemcpyHostToDevice);
    cudaMemset(y, 0, N * sizeof *y);
#define RUN(kernel, blocks)                                                                                  \
    if (IS(kernel))                                                                                          \
        kernel<<<blocks, N>>>(x, y);
    // clang-format off
    RUN(between_warps, 1) RUN(after_reading, 1) RUN(within_warp, 1) RUN(between_blocks, 2) RUN(one_byte, 1)
    RUN(no_fence, 2) RUN(narrow_fence, 2) RUN(cleared_late, 1) RUN(on_volatile, 1) RUN(same_value, 2)
    RUN(unset_shared, 1) RUN(unset_index, 1) RUN(absent_lane, 1) RUN(past_the_end, 1) RUN(before_shared, 1)
    RUN(no_dynamic, 1) RUN(misaligned, 1) RUN(around_barrier, 1) RUN(two_barriers, 1) RUN(lone_shuffle, 1)
    RUN(asserts, 1) RUN(plain_launch, 2) RUN(tensor_cores, 1) RUN(no_retry, 1) RUN(early_winner, 1)
    on_the_host(name, x, y, host);
    // clang-format on
    cudaMemcpy(host, y, N * sizeof *y, cudaMemcpyDeviceToHost);
}
// NOLINTEND

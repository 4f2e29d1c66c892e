// For mk/bench-simulator: runs the kernel that its argument names, and prints the seconds that the host
// waited.
#include <chrono>
#include <cstdio>
#include <cstring>

// NOLINTBEGIN(bugprone-narrowing-conversions): the kernels are written as a course writes them
constexpr int TILE = 16, SIDE = 496, LENGTH = 3000017, THREADS = 256;

__global__ void tiled_product(const float *a, const float *b, float *c, int n) {
    __shared__ float rows[TILE][TILE], columns[TILE][TILE];
    const int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
    float sum = 0;
    for (int start = 0; start < n; start += TILE) {
        rows[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0;
        columns[y][x] = column < n && start + y < n ? b[(start + y) * n + column] : 0;
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += rows[y][k] * columns[k][x];
        __syncthreads();
    }
    if (row < n && column < n)
        c[row * n + column] = sum;
}

__global__ void plain_product(const float *a, const float *b, float *c, int n) {
    const int row = blockIdx.y * TILE + threadIdx.y, column = blockIdx.x * TILE + threadIdx.x;
    float sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

__global__ void vector_sum(const float *a, const float *b, float *c, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        c[i] = a[i] + b[i];
}

__global__ void tree_dot(const float *a, const float *b, float *c, int n) {
    __shared__ float sums[THREADS];
    const int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    sums[t] = i < n ? a[i] * b[i] : 0;
    for (int half = blockDim.x / 2; __syncthreads(), half; half /= 2)
        if (t < half)
            sums[t] += sums[t + half];
    if (t == 0)
        atomicAdd(c, sums[0]);
}

__global__ void shuffled_dot(const float *a, const float *b, float *c, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = i < n ? a[i] * b[i] : 0;
    for (int step = 16; step; step /= 2)
        sum += __shfl_down_sync(0xFFFFFFFF, sum, step);
    if (threadIdx.x % 32 == 0)
        atomicAdd(c, sum);
}

__global__ void logistic(const float *a, const float *b, float *c, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        c[i] = 1 / (1 + expf(a[i] - b[i]));
}

int main(int, char **argv) {
    constexpr int LAUNCHES = 5;
    float *arrays[3];
    for (float *&array : arrays) {
        cudaMalloc(&array, LENGTH * sizeof(float));
        cudaMemset(array, 0x3C, LENGTH * sizeof(float));
    }
    const auto start = std::chrono::steady_clock::now();
#define RUN(kernel, grid, block, n)                                                                          \
    for (int i = 0; i < LAUNCHES && !strcmp(argv[1], #kernel); i++)                                          \
    kernel<<<grid, block>>>(arrays[0], arrays[1], arrays[2], n)
    RUN(tiled_product, dim3(SIDE / TILE, SIDE / TILE), dim3(TILE, TILE), SIDE);
    RUN(plain_product, dim3(SIDE / TILE, SIDE / TILE), dim3(TILE, TILE), SIDE);
    RUN(vector_sum, LENGTH / THREADS + 1, THREADS, LENGTH);
    RUN(tree_dot, LENGTH / THREADS + 1, THREADS, LENGTH);
    RUN(shuffled_dot, LENGTH / THREADS + 1, THREADS, LENGTH);
    RUN(logistic, LENGTH / THREADS + 1, THREADS, LENGTH);
    printf("%f seconds\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}
// NOLINTEND(bugprone-narrowing-conversions)

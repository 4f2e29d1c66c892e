// The tiled product of the textbooks, with a main that launches it.
#include <cstdio>

// NOLINTBEGIN: it is written as a student would
#define TILE 16

__global__ void tiled(const float *A, const float *B, float *C, int M, int N, int K) {
    __shared__ float a[TILE][TILE], b[TILE][TILE];
    int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * TILE + y, col = blockIdx.x * TILE + x;
    float sum = 0;
    for (int p = 0; p < K; p += TILE) {
        a[y][x] = row < M && p + x < K ? A[row * K + p + x] : 0;
        b[y][x] = col < N && p + y < K ? B[(p + y) * N + col] : 0;
        __syncthreads(); // the tiles are whole
        for (int k = 0; k < TILE; k++)
            sum += a[y][k] * b[k][x];
        __syncthreads(); // no thread still reads them
    }
    if (row < M && col < N)
        C[row * N + col] = sum;
}

int main() {
    int n = 48;
    float *A, *B, *C;
    cudaMallocManaged(&A, n * n * sizeof(float));
    cudaMallocManaged(&B, n * n * sizeof(float));
    cudaMallocManaged(&C, n * n * sizeof(float));
    for (int i = 0; i < n * n; i++)
        A[i] = B[i] = i % 5;
    dim3 block(TILE, TILE), grid((n + TILE - 1) / TILE, (n + TILE - 1) / TILE);
    tiled<<<grid, block>>>(A, B, C, n, n, n);
    cudaDeviceSynchronize();
    printf("C[1] = %g\n", C[1]);
}
// NOLINTEND

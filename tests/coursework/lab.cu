// CUDA coursework as it is handed in: a bare kernel, a host function beside it, and a main.
__global__ void dotKernel(const float *a, const float *b, float *out, int n) {
    extern __shared__ float products[];
    int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    products[threadIdx.x] = i < n ? a[i] * b[i] : 0;
    __syncthreads();
    if (threadIdx.x == 0) {
        float sum = 0;
        for (unsigned k = 0; k < blockDim.x; k++)
            sum += products[k];
        atomicAdd(out, sum);
    }
}

int blocksFor(int n) {
    return (n + 255) / 256;
}

int main() {
    dotKernel<<<blocksFor(1), 256, 1024>>>(nullptr, nullptr, nullptr, 0);
}

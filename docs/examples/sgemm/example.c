/* Multiplies a 2 by 3 matrix by a 3 by 2 one on the GPU. Each is stored column by column. */
#include <cuda_runtime_api.h>
#include <isalab_sgemm.h>
#include <stdio.h>

int main(void) {
    struct {
        float a[6], b[6], c[4];
    } host = {{1, 4, 2, 5, 3, 6}, {7, 9, 11, 8, 10, 12}, {0}}, *gpu = NULL;
    const float alpha = 1, beta = 0;
    cudaError_t status = cudaMalloc((void **)&gpu, sizeof host);
    if (!status)
        status = cudaMemcpy(gpu, &host, sizeof host, cudaMemcpyHostToDevice);
    if (!status)
        status = isalab_sgemm(NULL, ISALAB_OP_N, ISALAB_OP_N, 2, 2, 3, &alpha, gpu->a, 2, gpu->b, 3, &beta,
                              gpu->c, 2);
    if (!status)
        status = cudaMemcpy(&host, gpu, sizeof host, cudaMemcpyDeviceToHost); /* this waits for the product */
    if (status) {
        fprintf(stderr, "%s\n", cudaGetErrorString(status));
        return 1;
    }
    printf("%g %g\n%g %g\n", host.c[0], host.c[2], host.c[1], host.c[3]);
    return 0;
}

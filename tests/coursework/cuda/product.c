void product(const float *A, const float *B, float *C, int M, int N, int K) {
#pragma isalab length(A, M *K)
#pragma isalab length(B, K *N)
#pragma isalab length(C, M *N)
    for (int i = 0; i < M; i++)
        for (int j = 0; j < N; j++) {
            float sum = 0;
            for (int k = 0; k < K; k++)
                sum += A[i * K + k] * B[k * N + j];
            C[i * N + j] = sum;
        }
}

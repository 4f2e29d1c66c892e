/* isalab's tuned matrix product, for your own programs. Link with `pkg-config --libs isalab_sgemm`.
 * docs/sgemm.md has examples. */
#ifndef ISALAB_SGEMM_H
#define ISALAB_SGEMM_H

#ifdef __cplusplus
extern "C" {
#endif

struct CUstream_st; /* a cudaStream_t points to one */

/* As it is, transposed, and transposed again: the values of CUBLAS_OP_N, CUBLAS_OP_T and CUBLAS_OP_C. */
enum { ISALAB_OP_N, ISALAB_OP_T, ISALAB_OP_C };

/* Queues C = alpha op(A) op(B) + beta C on the stream, for the current GPU, and does not wait for it.
 *
 * The arguments are those of cublasSgemm. The matrices are column-major, in the GPU's memory; op(A) is m by
 * k, op(B) is k by n, and C, which may overlap neither, is m by n. alpha and beta are in the host's memory.
 * With a beta of 0, C is not read; with an alpha of 0, A and B are not.
 *
 * Returns a cudaError_t: 0 for success, and cudaErrorInvalidValue for arguments that cuBLAS would refuse. */
int isalab_sgemm(struct CUstream_st *stream, int transa, int transb, int m, int n, int k, const float *alpha,
                 const float *a, int lda, const float *b, int ldb, const float *beta, float *c, int ldc);

#ifdef __cplusplus
}
#endif
#endif

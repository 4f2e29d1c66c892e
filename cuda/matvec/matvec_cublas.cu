// Peer: cuBLAS's cublasSgemv and cublasDgemv. cuBLAS is column-major, and so sees the transpose of A. Given
// no columns, BLAS leaves y as it was.
#include "cublas.cuh"
#include <isalab/matvec.h>

constexpr int TRANSPOSE = 1;

template <typename T>
using Gemv = int(Cublas::Handle, int operation, int64_t rows, int64_t columns, const T *alpha, const T *a,
                 int64_t column_step, const T *x, int64_t x_step, const T *beta, T *y, int64_t y_step);

static Cublas cublas;
template <typename T>
static Gemv<T> *gemv;

static bool find_products(void *library) {
    return find(library, "cublasSgemv_v2_64", gemv<float>) &&
           find(library, "cublasDgemv_v2_64", gemv<double>);
}

static bool load_cublas(char *text, size_t size) {
    return cublas.load(text, size, find_products);
}

template <typename T>
static int use_stream(size_t, size_t, const T *, const T *, T *, const isalab_gpu *gpu) {
    return as_cuda_status(cublas.set_stream(cublas.handle, gpu->stream));
}

template <typename T>
static int matvec(size_t m, size_t n, const T *a, const T *x, T *y, const isalab_gpu *gpu) {
    if (n == 0)
        return cudaMemsetAsync(y, 0, m * sizeof *y, gpu->stream);
    const T one = 1, zero = 0;
    auto rows = static_cast<int64_t>(n), columns = static_cast<int64_t>(m);
    return as_cuda_status(gemv<T>(cublas.handle, TRANSPOSE, rows, columns, &one, a, rows, x, 1, &zero, y, 1));
}

#define OPTIONS                                                                                              \
    .role = "peer", .about = "cuBLAS's cublasSgemv and cublasDgemv.", .library = load_cublas,                \
    .prepare = use_stream
VARIANT(matvec, f32, cublas, "", matvec<float>, OPTIONS);
VARIANT(matvec, f64, cublas, "", matvec<double>, OPTIONS);

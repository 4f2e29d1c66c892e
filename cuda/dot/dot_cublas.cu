// Peer: cuBLAS's cublasSdot and cublasDdot, with the result left on the device. BLAS has no integer dot.
#include "cublas.cuh"
#include <isalab/dot.h>

constexpr int POINTER_MODE_DEVICE = 1;

template <typename T>
using BlasDot = int(Cublas::Handle, int64_t n, const T *x, int64_t x_step, const T *y, int64_t y_step,
                    T *result);

static Cublas cublas;
static int (*set_pointer_mode)(Cublas::Handle, int);
template <typename T>
static BlasDot<T> *blas_dot;

static bool find_dots(void *library) {
    return find(library, "cublasSetPointerMode_v2", set_pointer_mode) &&
           find(library, "cublasSdot_v2_64", blas_dot<float>) &&
           find(library, "cublasDdot_v2_64", blas_dot<double>);
}

static bool load_cublas(char *text, size_t size) {
    return cublas.load(text, size, find_dots);
}

template <typename T>
static int use_stream(size_t, const T *, const T *, T *, const isalab_gpu *gpu) {
    return as_cuda_status(set_pointer_mode(cublas.handle, POINTER_MODE_DEVICE) ||
                          cublas.set_stream(cublas.handle, gpu->stream));
}

template <typename T>
static int dot(size_t n, const T *a, const T *b, T *result, const isalab_gpu *) {
    return as_cuda_status(blas_dot<T>(cublas.handle, static_cast<int64_t>(n), a, 1, b, 1, result));
}

#define OPTIONS                                                                                              \
    .role = "peer", .about = "cuBLAS's cublasSdot and cublasDdot.", .library = load_cublas,                  \
    .prepare = use_stream
VARIANT(dot, f32, cublas, "", dot<float>, OPTIONS);
VARIANT(dot, f64, cublas, "", dot<double>, OPTIONS);

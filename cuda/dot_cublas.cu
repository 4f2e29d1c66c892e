// Peer: cuBLAS's cublasSdot and cublasDdot, with the result left on the device. BLAS has no integer dot.
//
// The library is loaded when needed: linking it would add 200 MB and a fifth of a second to every start. The
// few prototypes are written out here, so that a toolkit without cuBLAS builds everything and skips this row.
#include <cstdio>
#include <dlfcn.h>
#include <isalab/dot.h>

using Handle = struct cublasContext *;
constexpr int POINTER_MODE_DEVICE = 1;

template <typename T>
using BlasDot = int(Handle, int64_t n, const T *x, int64_t x_step, const T *y, int64_t y_step, T *result);

static Handle handle;
static int (*set_stream)(Handle, cudaStream_t);
template <typename T>
static BlasDot<T> *blas_dot;

template <typename Function>
static bool find(void *library, const char *name, Function *&function) {
    function = reinterpret_cast<Function *>(dlsym(library, name));
    return function != nullptr;
}

static bool load_cublas(char *text, size_t size) {
    int (*create)(Handle *);
    int (*set_pointer_mode)(Handle, int);
    int (*get_version)(Handle, int *);
    snprintf(text, size, "libcublas.so.%d", CUDART_VERSION / 1000);
    void *library = dlopen(text, RTLD_NOW);
    if (!library || !find(library, "cublasCreate_v2", create) ||
        !find(library, "cublasSetPointerMode_v2", set_pointer_mode) ||
        !find(library, "cublasGetVersion_v2", get_version) ||
        !find(library, "cublasSetStream_v2", set_stream) ||
        !find(library, "cublasSdot_v2_64", blas_dot<float>) ||
        !find(library, "cublasDdot_v2_64", blas_dot<double>)) {
        snprintf(text, size, "cuBLAS is missing (%s)", dlerror());
        return false;
    }
    if (int status = handle ? 0 : create(&handle)) {
        snprintf(text, size, "cuBLAS did not start (cublasCreate returned %d)", status);
        return false;
    }
    int version = 0;
    get_version(handle, &version);
    set_pointer_mode(handle, POINTER_MODE_DEVICE);
    snprintf(text, size, "cuBLAS %d.%d.%d", version / 10000, version / 100 % 100, version % 100);
    return true;
}

template <typename T>
static int use_stream(size_t, const T *, const T *, T *, const isalab_gpu *gpu) {
    return set_stream(handle, gpu->stream) == 0 ? cudaSuccess : cudaErrorUnknown;
}

template <typename T>
static int dot(size_t n, const T *a, const T *b, T *result, const isalab_gpu *) {
    return blas_dot<T>(handle, static_cast<int64_t>(n), a, 1, b, 1, result) == 0 ? cudaSuccess
                                                                                 : cudaErrorUnknown;
}

#define OPTIONS                                                                                              \
    .role = "peer", .about = "cuBLAS's cublasSdot and cublasDdot.", .library = load_cublas,                  \
    .prepare = use_stream
VARIANT(dot, f32, cublas, "", dot<float>, OPTIONS);
VARIANT(dot, f64, cublas, "", dot<double>, OPTIONS);

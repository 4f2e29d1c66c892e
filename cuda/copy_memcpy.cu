// Peer: the CUDA runtime's own copy from device to device.
#include <cstdio>
#include <isalab/copy.h>

template <typename T>
static int copy(size_t n, const T *src, T *dst, const isalab_gpu *gpu) {
    return cudaMemcpyAsync(dst, src, n * sizeof *src, cudaMemcpyDeviceToDevice, gpu->stream);
}

static bool name_runtime(char *text, size_t size) {
    snprintf(text, size, "CUDA runtime %d.%d", CUDART_VERSION / 1000, CUDART_VERSION / 10 % 100);
    return true;
}

#define OPTIONS .role = "peer", .about = "cudaMemcpyAsync from device to device.", .library = name_runtime
VARIANT(copy, i32, cuda_memcpy, "", copy<int32_t>, OPTIONS);
VARIANT(copy, f32, cuda_memcpy, "", copy<float>, OPTIONS);
VARIANT(copy, f64, cuda_memcpy, "", copy<double>, OPTIONS);

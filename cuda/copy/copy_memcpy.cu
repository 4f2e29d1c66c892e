// Peer: the CUDA runtime's own copy from device to device.
#include "runtime_version.cuh"
#include <isalab/copy.h>

template <typename T>
static int copy(size_t n, const T *src, T *dst, const isalab_gpu *gpu) {
    return cudaMemcpyAsync(dst, src, n * sizeof *src, cudaMemcpyDeviceToDevice, gpu->stream);
}

#define OPTIONS .role = "peer", .about = "cudaMemcpyAsync from device to device.", .library = name_runtime
VARIANT(copy, i32, cuda_memcpy, "", copy<int32_t>, OPTIONS);
VARIANT(copy, f32, cuda_memcpy, "", copy<float>, OPTIONS);
VARIANT(copy, f64, cuda_memcpy, "", copy<double>, OPTIONS);

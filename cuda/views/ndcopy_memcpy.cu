// Peer: the CUDA runtime's own copies, in one, two or three dimensions. The dimensions are merged first, so
// that each shape gets the simplest call that can take it.
#include "runtime_version.cuh"
#include <isalab/ndcopy.h>
#include <isalab/plan.h>

// Rows must not overlap, a pitch is below 2^31 bytes, and a plane is a whole number of pitches.
static bool is_pitched(const isalab_shape &m, const size_t stride[]) {
    return m.rank == 1 ||
           (stride[1] >= m.extent[0] && stride[1] <= INT32_MAX / sizeof(float) &&
            (m.rank == 2 || (stride[2] % stride[1] == 0 && stride[2] / stride[1] >= m.extent[1])));
}

static bool is_box(const isalab_shape *shape) {
    isalab_shape m = isalab_merge(shape);
    return m.rank <= 3 && isalab_has_runs(&m) && !m.index[1] && !m.index[2] && is_pitched(m, m.src_stride) &&
           is_pitched(m, m.dst_stride);
}

static cudaPitchedPtr pitched(const float *first, const size_t stride[]) {
    return make_cudaPitchedPtr(const_cast<float *>(first), stride[1] * sizeof *first,
                               stride[1] * sizeof *first, stride[2] / stride[1]);
}

static int ndcopy(size_t, const float *src, float *dst, const isalab_shape *shape, const isalab_gpu *gpu) {
    const isalab_shape m = isalab_merge(shape);
    size_t row_bytes = m.extent[0] * sizeof *src;
    if (m.rank == 1)
        return cudaMemcpyAsync(dst, src, row_bytes, cudaMemcpyDeviceToDevice, gpu->stream);
    if (m.rank == 2)
        return cudaMemcpy2DAsync(dst, m.dst_stride[1] * sizeof *dst, src, m.src_stride[1] * sizeof *src,
                                 row_bytes, m.extent[1], cudaMemcpyDeviceToDevice, gpu->stream);
    cudaMemcpy3DParms box = {};
    box.srcPtr = pitched(src, m.src_stride);
    box.dstPtr = pitched(dst, m.dst_stride);
    box.extent = make_cudaExtent(row_bytes, m.extent[1], m.extent[2]);
    box.kind = cudaMemcpyDeviceToDevice;
    return cudaMemcpy3DAsync(&box, gpu->stream);
}

VARIANT(ndcopy, f32, cuda_memcpy, "", ndcopy, .role = "peer",
        .about = "cudaMemcpyAsync, cudaMemcpy2DAsync or cudaMemcpy3DAsync, after merging dimensions.",
        .library = name_runtime, .takes = is_box);

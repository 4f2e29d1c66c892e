// Peer: cuBLAS's cublasSgeam, C = 1 * A + 0 * B, on a matrix or its transpose. It takes the shapes that merge
// into one of those.
#include "cublas.cuh"
#include <isalab/ndcopy.h>
#include <isalab/plan.h>

constexpr int AS_IT_IS = 0, TRANSPOSED = 1;

static Cublas cublas;
static int (*geam)(Cublas::Handle, int a_form, int b_form, int64_t rows, int64_t columns, const float *alpha,
                   const float *a, int64_t a_pitch, const float *beta, const float *b, int64_t b_pitch,
                   float *c, int64_t c_pitch);

static bool load_cublas(char *text, size_t size) {
    return cublas.load(text, size, [](void *library) { return find(library, "cublasSgeam_64", geam); });
}

// A matrix stays as it is, as a user would pass it, though a dense one would merge into one column.
static isalab_shape as_matrix(const isalab_shape *shape) {
    return shape->rank == 2 && shape->dst_stride[0] == 1 ? *shape : isalab_merge(shape);
}

static bool is_straight(const isalab_shape &m) {
    return m.src_stride[0] == 1 && m.src_stride[1] >= m.extent[0];
}

static bool is_matrix(const isalab_shape *shape) {
    isalab_shape m = as_matrix(shape);
    return m.rank == 2 && !m.index[0] && !m.index[1] && m.dst_stride[0] == 1 &&
           m.dst_stride[1] >= m.extent[0] &&
           (is_straight(m) || (m.src_stride[1] == 1 && m.src_stride[0] >= m.extent[1]));
}

static int use_stream(size_t, const float *, float *, const isalab_shape *, const isalab_gpu *gpu) {
    return as_cuda_status(cublas.set_stream(cublas.handle, gpu->stream));
}

static int ndcopy(size_t n, const float *src, float *dst, const isalab_shape *shape, const isalab_gpu *) {
    const isalab_shape m = as_matrix(shape);
    const float one = 1, zero = 0;
    auto whole = [](size_t count) { return static_cast<int64_t>(count); };
    int64_t dst_pitch = whole(m.dst_stride[1]), src_pitch = whole(m.src_stride[is_straight(m) ? 1 : 0]);
    return n == 0 ? cudaSuccess
                  : as_cuda_status(geam(cublas.handle, is_straight(m) ? AS_IT_IS : TRANSPOSED, AS_IT_IS,
                                        whole(m.extent[0]), whole(m.extent[1]), &one, src, src_pitch, &zero,
                                        dst, dst_pitch, dst, dst_pitch));
}

VARIANT(ndcopy, f32, cublas, "", ndcopy, .role = "peer",
        .about = "cuBLAS's cublasSgeam, for a matrix or its transpose.", .library = load_cublas,
        .prepare = use_stream, .takes = is_matrix);

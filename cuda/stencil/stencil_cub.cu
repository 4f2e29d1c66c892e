// Peers: CUB's DeviceTransform, with an operation that reads on from the address of its argument. On an H100
// that was the fastest way to give it a stencil: seven inputs, a counting iterator and DeviceFor all took
// longer.
#include "cub_transform.cuh"
#include "stencil_window.cuh"
#include <isalab/stencil.h>

namespace {
struct SumFromHere {
    template <typename T>
    __device__ T operator()(const T &first) const {
        const T *x = &first;
        return __ldg(x) + __ldg(x + 1) + __ldg(x + 2) + __ldg(x + 3) + __ldg(x + 4) + __ldg(x + 5) +
               __ldg(x + 6);
    }
};

struct SumsFromHere {
    template <typename T, int COUNT>
    __device__ Chunk<T, COUNT> operator()(const Chunk<T, COUNT> &first) const {
        return sums_of_points<COUNT>(reinterpret_cast<const T *>(&first));
    }
};
} // namespace

template <typename T>
static int by_element(size_t n, const T *x, T *y, const isalab_gpu *gpu) {
    return cub_transform<BY_ADDRESS>(cuda::std::make_tuple(x), y, n, SumFromHere{}, gpu->stream);
}

template <typename T>
static int by_chunk(size_t n, const T *x, T *y, const isalab_gpu *gpu) {
    using Wide = Chunk<T, WIDEST<T>>;
    bool is_aligned = (reinterpret_cast<uintptr_t>(x) | reinterpret_cast<uintptr_t>(y)) % sizeof(Wide) == 0;
    size_t chunks = is_aligned ? n / WIDEST<T> : 0, done = chunks * WIDEST<T>;
    int status = cub_transform<BY_ADDRESS>(cuda::std::make_tuple(reinterpret_cast<const Wide *>(x)),
                                           reinterpret_cast<Wide *>(y), chunks, SumsFromHere{}, gpu->stream);
    return status ? status : by_element(n - done, x + done, y + done, gpu);
}

#define PEER(sentence) .role = "peer", .about = sentence, .library = name_cub_transform
VARIANT(stencil, f32, cub, "", by_element<float>, PEER("CUB's DeviceTransform, over elements."));
VARIANT(stencil, f64, cub, "", by_element<double>, PEER("CUB's DeviceTransform, over elements."));
VARIANT(stencil, f32, cub_wide, "", by_chunk<float>, PEER("CUB's DeviceTransform, over 16-byte chunks."));
VARIANT(stencil, f64, cub_wide, "", by_chunk<double>, PEER("CUB's DeviceTransform, over 16-byte chunks."));

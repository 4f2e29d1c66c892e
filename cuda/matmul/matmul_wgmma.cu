// The kernel is in tf32_product.cuh, since cuda_tuned uses it too. Naming __CUDA_ARCH_FEAT_SM90_ALL has this
// file built for sm_90a.
#include "register_tiles.cuh"
#include "tf32_product.cuh"

static const Tf32Product &tf32() {
    static const Tf32Product found;
    return found;
}

static bool has_wgmma(char *text, size_t size) {
    if (!tf32().is_compiled)
        snprintf(text, size, "wgmma needs a GPU and a build for sm_90");
    return tf32().is_compiled;
}

static size_t scratch(const size_t sides[]) {
    const Product p = plain_product(sides[0], sides[1], sides[2], nullptr, nullptr, nullptr);
    return tf32().takes(p) ? tf32().scratch_bytes(p) : 0;
}

static int matmul(size_t m, size_t n, size_t k, const float *a, const float *b, float *c,
                  const isalab_gpu *gpu) {
    const Product p = plain_product(m, n, k, a, b, c);
    if (!tf32().takes(p))
        return register_tiles::matmul(m, n, k, a, b, c, gpu);
    Queue queue{gpu->stream, true};
    tf32().queue(p, gpu->scratch, gpu->scratch_bytes, queue);
    return queue.status;
}

VARIANT(matmul, f32, cuda_wgmma, "", matmul, .role = "gpu",
        .about = "Three TF32 products by wgmma, fed by warps that only load.", .rung = 45,
        .library = has_wgmma, .block = ISALAB_OWN_BLOCK, .largest = INT32_MAX, .dimension_scratch = scratch);

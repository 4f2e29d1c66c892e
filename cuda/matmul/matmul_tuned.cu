// The tuned matrix product, which is also the library function isalab_sgemm.
//
// No one kernel is fast on every shape, so plan.cuh chooses among five:
//   - a large product is three FP16 products (fp16_tiles.cuh);
//   - a middling one, or one whose data FP16 cannot hold, is cuda_wgmma's three in TF32 (tf32_product.cuh);
//   - a small or thin one has tiles to suit (box_tiles.cuh);
//   - one with a short k is made in f32, as fast as C can be written (shallow_tiles.cuh);
//   - one with only a few rows or columns is as fast as the other factor can be read (vector_product.cuh).
//
// The first two need Hopper. Naming __CUDA_ARCH_FEAT_SM90_ALL has this file built for sm_90a.
#include "plan.cuh"
#include <isalab_sgemm.h>

static void queue_plan(const Abilities &can, const Plan &plan, const Product &p, char *scratch,
                       Queue &queue) {
    switch (plan.way) {
    case Plan::FP16: {
        const Fp16Product halves(p, scratch, can.multiprocessors);
        halves.queue(p, can.multiprocessors, queue);
        Product otherwise = p;
        otherwise.condition = {halves.work.verdict};
        const Plan fallback = plan_for(can, otherwise, plan.scratch_bytes - halves.VERDICT_BYTES);
        return queue_plan(can, fallback, otherwise, scratch + halves.VERDICT_BYTES, queue);
    }
    case Plan::TF32:
        return can.tf32.queue(p, scratch, plan.scratch_bytes, queue);
    case Plan::BOXES:
        return can.boxes[plan.kernel].kernel.queue(p, plan.is_turned,
                                                   can.uses_tensor_cores && p.k >= LEAST_DEPTH_FOR_TF32,
                                                   plan.parts, scratch, queue);
    case Plan::SHALLOW:
        return can.shallow[plan.kernel].kernel.queue(p, queue);
    case Plan::VECTOR:
        return queue_vector_product(p, plan.team, plan.kernel / plan.team, plan.parts, scratch, queue);
    case Plan::LADDER:
        const isalab_gpu gpu = {queue.stream};
        queue.status =
            static_cast<cudaError_t>((can.uses_tensor_cores ? mma_tiles::matmul : register_tiles::matmul)(
                p.m, p.n, p.k, p.a.start, p.b.start, p.c.start, &gpu));
    }
}

static size_t scratch_for(const Product &p) {
    return p.m && p.n ? plan_for(abilities(), p, SIZE_MAX).scratch_bytes : 0;
}

// With less scratch than it would like, it takes a slower way.
static cudaError_t multiply(const Product &p, void *scratch, size_t scratch_bytes, cudaStream_t stream) {
    if (!p.m || !p.n)
        return cudaSuccess;
    const Abilities &can = abilities();
    const Plan best = plan_for(can, p, SIZE_MAX);
    Queue queue{stream, can.can_overlap};
    queue_plan(can, best.scratch_bytes <= scratch_bytes ? best : plan_for(can, p, scratch_bytes), p,
               static_cast<char *>(scratch), queue);
    return queue.status;
}

// A pool of the current GPU's memory that keeps what a product has used, for the next. NULL if there can be
// none.
static cudaMemPool_t scratch_pool() {
    static std::mutex lock;
    static std::map<int, cudaMemPool_t> pools;
    cudaMemPoolProps properties = {cudaMemAllocationTypePinned};
    properties.location.type = cudaMemLocationTypeDevice;
    cudaGetDevice(&properties.location.id);
    const std::lock_guard<std::mutex> held(lock);
    auto [place, is_new] = pools.try_emplace(properties.location.id);
    if (uint64_t most_kept = 1 << 30; is_new && cudaMemPoolCreate(&place->second, &properties) == cudaSuccess)
        cudaMemPoolSetAttribute(place->second, cudaMemPoolAttrReleaseThreshold, &most_kept);
    return place->second;
}

// A column-major matrix is its own transpose in row-major order, so this makes the row-major product B A.
extern "C" int isalab_sgemm(cudaStream_t stream, int transa, int transb, int m, int n, int k,
                            const float *alpha, const float *a, int lda, const float *b, int ldb,
                            const float *beta, float *c, int ldc) {
    if (std::min({transa, transb, m, n, k}) < 0 || std::max(transa, transb) > ISALAB_OP_C || !alpha ||
        !beta || lda < std::max(1, transa ? k : m) || ldb < std::max(1, transb ? n : k) ||
        ldc < std::max(1, m))
        return cudaErrorInvalidValue;
    if (int device; cudaError_t status = cudaGetDevice(&device))
        return status;
    bool has_terms = k > 0 && *alpha != 0;
    const Product p = {n,
                       m,
                       has_terms ? k : 0,
                       {b, n, ldb, !transb},
                       {a, m, lda, transa != 0},
                       {c, ldc, has_terms ? *alpha : 0, *beta}};
    size_t bytes = scratch_for(p);
    void *scratch = nullptr;
    cudaMemPool_t pool = bytes ? scratch_pool() : nullptr;
    if (bytes && (!pool || cudaMallocFromPoolAsync(&scratch, bytes, pool, stream))) {
        cudaGetLastError();
        bytes = 0;
    }
    cudaError_t status = multiply(p, scratch, bytes, stream);
    if (bytes)
        cudaFreeAsync(scratch, stream);
    return status;
}

static size_t scratch(const size_t sides[]) {
    return scratch_for(plain_product(sides[0], sides[1], sides[2], nullptr, nullptr, nullptr));
}

static int matmul(size_t m, size_t n, size_t k, const float *a, const float *b, float *c,
                  const isalab_gpu *gpu) {
    return multiply(plain_product(m, n, k, a, b, c), gpu->scratch, gpu->scratch_bytes, gpu->stream);
}

VARIANT(matmul, f32, cuda_tuned, "", matmul, .role = "tuned",
        .about = "Three FP16 products of scaled inputs; and for small and thin shapes, kernels to suit.",
        .rung = 50, .block = ISALAB_OWN_BLOCK, .largest = INT32_MAX, .dimension_scratch = scratch);

// The tuned fusion.
//
// From fusion_fused.cu: the planner merges the dimensions, so a dense array of any rank is flat. There a
// thread takes 8 bytes of each array, and each block prefetches a later one's inputs. Other shapes replace
// division by a multiply and a shift (view_indexer.cuh).
//
// Four inputs already put four loads in flight. On an H100, 16 bytes of each were slower than 8, and so was a
// prefetch four times as far ahead.
#include "chunk.cuh"
#include "grid.cuh"
#include "prefetch.cuh"
#include "view_indexer.cuh"
#include <isalab/fusion_formulas.h>

template <int FORMULAS, int WIDTH>
static __global__ void fusion_flat(Layout layout, fusion_arrays a, size_t ahead) {
    using Wide = Chunk<float, WIDTH>;
    size_t first = size_t{blockIdx.x} * blockDim.x, chunk = first + threadIdx.x;
#pragma unroll
    for (const float *x : a.x)
        prefetch_tile(cooperative_groups::this_thread_block(), x, first * WIDTH + ahead,
                      size_t{blockDim.x} * WIDTH, layout.n);
    if (chunk < layout.chunks) {
        Wide x[4], y[4];
#pragma unroll
        for (int k = 0; k < 4; k++)
            x[k] = reinterpret_cast<const Wide *>(a.x[k] + layout.head)[chunk];
#pragma unroll
        for (int e = 0; e < WIDTH; e++) {
            fusion_results r =
                fuse(FORMULAS, x[0].element[e], x[1].element[e], x[2].element[e], x[3].element[e]);
#pragma unroll
            for (int k = 0; k < 4; k++)
                y[k].element[e] = r.y[k];
        }
#pragma unroll
        for (int k = 0; k < 4; k++)
            reinterpret_cast<Wide *>(a.y[k] + layout.head)[chunk] = y[k];
    }
    if (size_t i = layout.end_element(threadIdx.x); blockIdx.x == 0 && i < layout.n)
        fuse_at(FORMULAS, &a, i, i);
}

template <int FORMULAS, typename Index>
static __global__ void fusion_strided(fusion_arrays a, Indexer<Index> elements) {
    if (Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x; i < elements.count) {
        Offsets<Index> at = elements.locate(i);
        fuse_at(FORMULAS, &a, at.src, at.dst);
    }
}

template <int FORMULAS, int WIDTH>
static int launch_flat(size_t n, const fusion_arrays &a, const isalab_gpu *gpu) {
    size_t ahead = gpu->l2_bytes / 48 / (4 * sizeof(float)) / 1024 * 1024; // in all, a 48th of L2
    Layout layout = lay_out<WIDTH>(a.y[0], n);
    fusion_flat<FORMULAS, WIDTH>
        <<<blocks_for(layout.chunks, gpu->block), gpu->block, 0, gpu->stream>>>(layout, a, ahead);
    return cudaGetLastError();
}

template <int FORMULAS>
static int launch(size_t n, const fusion_arrays &a, const isalab_shape &merged, const isalab_gpu *gpu) {
    bool wide = true;
    for (int k = 0; k < 4; k++)
        wide = wide && isalab_width(&merged, a.x[k], a.y[k]) > 1 && align_together(a.y[0], a.y[k]);
    if (isalab_is_flat(&merged))
        return wide ? launch_flat<FORMULAS, 2>(n, a, gpu) : launch_flat<FORMULAS, 1>(n, a, gpu);
    return launch_with_index(merged, [&](auto index) {
        fusion_strided<FORMULAS, decltype(index)>
            <<<blocks_for(n, gpu->block), gpu->block, 0, gpu->stream>>>(a, merged);
    });
}

static int fusion(size_t n, const float *const x[4], float *const y[4], const isalab_shape *shape,
                  int formulas, const isalab_gpu *gpu) {
    return (formulas == ISALAB_READS ? launch<ISALAB_READS> : launch<ISALAB_WRITES>)(n, gather_arrays(x, y),
                                                                                     isalab_merge(shape),
                                                                                     gpu);
}

VARIANT(fusion, f32, cuda_tuned, "", fusion, .role = "tuned",
        .about = "Fused, with the dimensions merged, 8-byte loads and the inputs prefetched.", .rung = 30,
        .block = 512);

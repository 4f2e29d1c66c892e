// The tuned ndcopy. It knows no shape: the planner looks at the strides, and picks a path.
//
// From ndcopy_multiply.cu:
//   - A thread has 16 bytes in flight and not 4, which is what it takes to fill the memory (ndcopy_rows.cuh).
//     They are one vector where rows are long and aligned alike, and otherwise four elements.
//   - Where src and dst run different ways, tiles turn the data round in shared memory (ndcopy_tiles.cuh).
//     If they would be partly empty, boxes that are cut to fit the view do that (ndcopy_boxes.cuh).
#include "ndcopy_boxes.cuh"
#include "ndcopy_rows.cuh"
#include "ndcopy_tiles.cuh"
#include <isalab/ndcopy.h>

// Whether a block that follows dst would read src in scraps, and boxes would mend that.
static bool needs_boxes(const isalab_shape &merged) {
    constexpr size_t FEWEST = 1 << 18; // elements that repay locating a box's
    constexpr size_t A_BLOCK = 1024, TWO_SECTORS = 16;
    for (size_t d = 0; d < merged.rank; d++)
        if (merged.index[d] || merged.src_stride[d] == 0)
            return false;
    isalab_shape box = one_element_of(merged);
    grow(box, merged, order_by(merged, merged.dst_stride), A_BLOCK);
    return isalab_elements(&merged) >= FEWEST &&
           run_of(box, merged, order_by(merged, merged.src_stride)) < TWO_SECTORS;
}

static bool fills_tiles(const isalab_shape &down, const isalab_shape &across) {
    return isalab_elements(&down) % SIDE == 0 && isalab_elements(&across) % SIDE == 0;
}

static int ndcopy(size_t n, const float *src, float *dst, const isalab_shape *shape, const isalab_gpu *gpu) {
    if (n == 0)
        return cudaSuccess;
    isalab_shape merged = isalab_merge(shape), down, across;
    return launch_with_index(merged, [&](auto index) {
        using Index = decltype(index);
        bool has_tiles = isalab_tile(&merged, SIDE / 4, &down, &across);
        if (needs_boxes(merged) && !(has_tiles && fills_tiles(down, across)))
            copy_boxes<Index>(merged, src, dst, gpu);
        else if (has_tiles)
            copy_tiles<Index>(down, across, src, dst, gpu);
        else if (isalab_width(&merged, src, dst) == WIDEST<float>)
            copy_rows<Index, WIDEST<float>>(merged, src, dst, gpu);
        else
            copy_rows<Index, 1>(merged, src, dst, gpu);
    });
}

VARIANT(
    ndcopy, f32, cuda_tuned, "", ndcopy, .role = "tuned",
    .about =
        "Planned from the strides: 16 bytes a thread along rows, or tiles or boxes through shared memory.",
    .rung = 60);

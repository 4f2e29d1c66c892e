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

// The thresholds below sorted 94 permutations best on an H100.

static bool takes_boxes(const isalab_shape &merged) {
    constexpr size_t FEWEST = 1 << 18; // elements that repay locating a box's
    for (size_t d = 0; d < merged.rank; d++)
        if (merged.index[d] || merged.src_stride[d] == 0)
            return false;
    return isalab_elements(&merged) >= FEWEST;
}

// Whether the elements that a block of rows writes have long runs in src too.
static bool suits_rows(const isalab_shape &merged) {
    constexpr size_t A_BLOCK = 1024, LONG_RUN = 24;
    isalab_shape box = one_element_of(merged);
    grow(box, merged, order_by(merged, merged.dst_stride), A_BLOCK);
    return run_of(box, merged, order_by(merged, merged.src_stride)) >= LONG_RUN;
}

// Tiles must be mostly full. Boxes also do better where dst's runs are not aligned, since they write longer
// ones; but not with 64-bit indices.
static bool suits_tiles(const isalab_shape &merged, const isalab_shape &down, const isalab_shape &across) {
    size_t rows = isalab_elements(&down), columns = isalab_elements(&across), run = 1;
    size_t room = size_t{SIDE} * blocks_for(rows, SIDE) * SIDE * blocks_for(columns, SIDE);
    for (size_t d = 0; d < down.rank && down.dst_stride[d] == run; d++)
        run *= down.extent[d];
    return rows * columns >= room / 4 * 3 && (run % WIDEST<float> == 0 || !isalab_is_narrow(&merged));
}

static int ndcopy(size_t n, const float *src, float *dst, const isalab_shape *shape, const isalab_gpu *gpu) {
    if (n == 0)
        return cudaSuccess;
    isalab_shape merged = isalab_merge(shape), down, across;
    return launch_with_index(merged, [&](auto index) {
        using Index = decltype(index);
        bool has_tiles = isalab_tile(&merged, SIDE / 4, &down, &across);
        if (takes_boxes(merged) && !(has_tiles ? suits_tiles(merged, down, across) : suits_rows(merged)))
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

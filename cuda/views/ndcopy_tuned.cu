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

// The thresholds below sorted 600 random permutations best on an H100.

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

// Tiles must be half full. Boxes also do better where dst's runs are short and off a sector, since they write
// longer ones; but not with 64-bit indices.
template <typename Index>
static bool suits_tiles(const Tiles<Index> &tiles) {
    constexpr size_t LONG_RUN = 128;
    return size_t{tiles.down.count} * tiles.across.count >= tiles.blocks * SIDE * SIDE / 2 &&
           (!tiles.overlap || tiles.dst_run >= LONG_RUN || sizeof(Index) == 8);
}

static int ndcopy(size_t n, const float *src, float *dst, const isalab_shape *shape, const isalab_gpu *gpu) {
    if (n == 0)
        return cudaSuccess;
    isalab_shape merged = isalab_merge(shape), down, across;
    return launch_with_index(merged, [&](auto index) {
        using Index = decltype(index);
        bool has_tiles = isalab_tile(&merged, SIDE / 4, &down, &across);
        Tiles<Index> tiles(down, across, src, dst);
        if (takes_boxes(merged) && !(has_tiles ? suits_tiles(tiles) : suits_rows(merged)))
            copy_boxes<Index>(merged, src, dst, gpu);
        else if (has_tiles)
            copy_tiles(tiles, src, dst, gpu);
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

// For the tuned ndcopy: choosing a box, which is a shape with a merged view's strides and smaller extents.
#pragma once

#include "grid.cuh"
#include <algorithm>
#include <array>
#include <isalab/shape.h>
#include <numeric>

using Order = std::array<size_t, ISALAB_MAX_RANK>;

// The dimensions by rising stride.
inline Order order_by(const isalab_shape &shape, const size_t stride[]) {
    Order order;
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.begin() + shape.rank,
                     [&](size_t a, size_t b) { return stride[a] < stride[b]; });
    return order;
}

// How many of a box's elements follow each other in this order.
inline size_t run_of(const isalab_shape &box, const isalab_shape &whole, const Order &order) {
    size_t run = 1;
    for (size_t k = 0; k < box.rank; k++) {
        run *= box.extent[order[k]];
        if (box.extent[order[k]] < whole.extent[order[k]])
            break;
    }
    return run;
}

// Lengthens that run, while the box has at most `room` elements. Few boxes share a dimension evenly, since
// the last overlaps the one before. Many keep to whole sectors.
inline void grow(isalab_shape &box, const isalab_shape &whole, const Order &order, size_t room) {
    for (size_t k = 0; k < box.rank; k++) {
        size_t &side = box.extent[order[k]], extent = whole.extent[order[k]];
        size_t most = room / (isalab_elements(&box) / side), count = blocks_for(extent, most);
        side = std::max<size_t>(side, count >= 16 && most >= 32 ? most / 8 * 8 : blocks_for(extent, count));
        if (side < extent)
            return;
    }
}

inline isalab_shape one_element_of(isalab_shape shape) {
    std::fill_n(shape.extent, shape.rank, 1);
    return shape;
}

// What the ends of a run cost, in elements, since they use only part of a cache line; and the share of its
// time that a box takes even when it is empty. They are the best of a sweep on an H100.
constexpr double SRC_END = 8, DST_END = 32, IDLE = 0.3;

// Tries runs of 8, 12, 16, 24 and so on in src, and gives dst the room that is left.
inline isalab_shape choose_box(const isalab_shape &whole, size_t room) {
    Order in_src = order_by(whole, whole.src_stride), in_dst = order_by(whole, whole.dst_stride);
    isalab_shape best = {};
    double least = 0;
    for (size_t run = 8; run <= room; run += run % 3 ? run / 2 : run / 3) {
        isalab_shape box = one_element_of(whole);
        grow(box, whole, in_src, run);
        grow(box, whole, in_dst, room);
        grow(box, whole, in_src, room);
        double cost = (1 + SRC_END / run_of(box, whole, in_src) + DST_END / run_of(box, whole, in_dst)) *
                      (1 - IDLE + IDLE * room / isalab_elements(&box));
        for (size_t d = 0; d < box.rank; d++)
            cost *= 1.0 * blocks_for(whole.extent[d], box.extent[d]) * box.extent[d] / whole.extent[d];
        if (!best.rank || cost < least) {
            best = box;
            least = cost;
        }
    }
    return best;
}

inline isalab_shape reordered(const isalab_shape &shape, const Order &order) {
    isalab_shape to = shape;
    for (size_t k = 0; k < shape.rank; k++) {
        to.extent[k] = shape.extent[order[k]];
        to.src_stride[k] = shape.src_stride[order[k]];
        to.dst_stride[k] = shape.dst_stride[order[k]];
    }
    return to;
}

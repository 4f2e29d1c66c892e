/* Works out a bare kernel's grid for a problem, and writes it as --launch would. */
#include "registry/launch_plan.h"

#include <sys/param.h>

static unsigned block_side(const launch_plan *plan, int threads, size_t axis) {
    return axis == 0 && threads ? (unsigned)threads : plan->block[axis];
}

static unsigned indices_a_block(const launch_plan *plan, int threads, size_t axis) {
    const unsigned each = plan->axes[axis].threads_each;
    return (each ? MAX(block_side(plan, threads, axis) / each, 1) : 1) << plan->axes[axis].doublings;
}

/* A kernel with a block for each index need not test it, and gets none for an empty problem. Any other gets
 * at least one, which may have a result to set. A kernel may count on eight bytes of dynamic shared memory
 * for each thread. */
launch_shape shape_of_launch(const launch_plan *plan, int threads, const gpu_call *call) {
    launch_shape shape = {.shared_bytes = sizeof(double)};
    size_t largest = 0;
    for (size_t d = 0; d < MOST_DIMENSIONS; d++)
        largest = MAX(largest, call->dimensions[d]);
    for (size_t axis = 0; axis < 3; axis++) {
        const int covers = plan->axes[axis].covers;
        const size_t each = indices_a_block(plan, threads, axis);
        const size_t extent = covers >= 0                       ? call->dimensions[covers]
                              : covers == THE_LARGEST_DIMENSION ? largest
                              : covers == THE_LONGEST_ARRAY     ? call->n
                                                                : 1;
        shape.grid[axis] =
            (unsigned)MAX((extent + each - 1) / each, plan->axes[axis].threads_each || covers == ONE_BLOCK);
        shape.shared_bytes *= shape.block[axis] = block_side(plan, threads, axis);
    }
    shape.shared_bytes = MAX(shape.shared_bytes, plan->shared_bytes);
    return shape;
}

const char *launch_variable(const workload *w, size_t number) {
    return number < w->rank ? w->dimensions[number].name : number || w->declaration ? NULL : "n";
}

static text blocks_text(const launch_plan *plan, int threads, size_t axis, const workload *w) {
    const int covers = plan->axes[axis].covers;
    const unsigned each = indices_a_block(plan, threads, axis);
    if (covers == ONE_BLOCK)
        return text_of("1");
    text extent = text_of("%s", launch_variable(w, (size_t)MAX(covers, 0)));
    for (size_t d = 1; d < w->rank && covers == THE_LARGEST_DIMENSION; d++)
        extent = text_of("max(%s, %s)", extent.s, launch_variable(w, d));
    return each == 1 ? extent : text_of("(%s+%u)/%u", extent.s, each - 1, each);
}

static text grid_text(const launch_plan *plan, int threads, const workload *w) {
    text block = {""}, grid = {""};
    if (plan->given)
        return text_of("launched as '%s'", excerpt(plan->given).s);
    if (plan->axes->covers == THE_LONGEST_ARRAY)
        return text_of("in blocks of %u threads", block_side(plan, threads, 0));
    for (size_t axis = 0; axis < 3; axis++) {
        if (axis == 0 || plan->block[axis] * plan->block[2] > 1)
            text_join(&block, ", ", text_of("%u", block_side(plan, threads, axis)).s);
        if (axis == 0 || plan->axes[axis].covers != ONE_BLOCK)
            text_join(&grid, ", ", blocks_text(plan, threads, axis, w).s);
    }
    return text_of("launched as '%s; %s'", grid.s, block.s);
}

text launch_text(const launch_plan *plan, int threads, const workload *w) {
    if (is_host_function(plan->form))
        return text_of("on %s pointers", plan->form == ON_HOST_POINTERS ? "host" : "device");
    return text_of("%s%s", grid_text(plan, threads, w).s,
                   plan->cleared ? ", on outputs that start at 0" : "");
}

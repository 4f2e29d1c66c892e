/* Works out a bare kernel's grid for a problem, and writes it as --launch would. */
#include "registry/launch_plan.h"

#include <sys/param.h>

static unsigned block_side(const launch_plan *plan, int threads, size_t axis) {
    return axis == 0 && threads ? (unsigned)threads : plan->block[axis];
}

static unsigned indices_a_block(const launch_plan *plan, int threads, size_t axis) {
    const unsigned each = plan->axes[axis].threads_each;
    return each ? MAX(block_side(plan, threads, axis) / each, 1) : 1;
}

/* A kernel may count on eight bytes of dynamic shared memory for each thread. */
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
        shape.grid[axis] = (unsigned)MAX((extent + each - 1) / each, 1);
        shape.shared_bytes *= shape.block[axis] = block_side(plan, threads, axis);
    }
    shape.shared_bytes = MAX(shape.shared_bytes, plan->shared_bytes);
    return shape;
}

const char *launch_variable(const workload *w, size_t number) {
    return number < w->rank ? w->dimensions[number].name : number || w->declaration ? NULL : "n";
}

static text extent_text(int covers, const workload *w) {
    text all = {""};
    if (covers >= 0 || (covers == THE_LARGEST_DIMENSION && w->rank == 1))
        return text_of("%s", launch_variable(w, (size_t)MAX(covers, 0)));
    for (size_t d = 0; d < w->rank; d++)
        text_join(&all, ", ", w->dimensions[d].name);
    return covers == THE_LONGEST_ARRAY ? text_of("its longest array") : text_of("the largest of %s", all.s);
}

text launch_text(const launch_plan *plan, int threads, const workload *w) {
    text block = {""}, grid = {""};
    if (plan->form != A_BARE_KERNEL)
        return text_of(plan->form == A_LAUNCHER ? "%.0s" : "on %s pointers",
                       plan->form == ON_HOST_POINTERS ? "host" : "device");
    if (plan->given)
        return text_of("with --launch '%s'", excerpt(plan->given).s);
    for (size_t axis = 0; axis < 3; axis++) {
        const struct grid_axis *a = &plan->axes[axis];
        if (axis == 0 || plan->block[axis] * plan->block[2] > 1)
            text_join(&block, " by ", text_of("%u", block_side(plan, threads, axis)).s);
        if (a->covers != ONE_BLOCK)
            text_join(&grid, " by ", extent_text(a->covers, w).s);
    }
    const unsigned each = plan->axes->threads_each;
    return grid.s[0] ? text_of("in blocks of %s threads, with a %s for each index of %s", block.s,
                               each == 1 ? "thread"
                               : each    ? "warp"
                                         : "block",
                               grid.s)
                     : text_of("in one block of %s threads", block.s);
}

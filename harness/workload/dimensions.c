/* Which extents a workload's dimensions take, and how they are written. */
#include "workload/dimensions.h"

#include "workload/shape.h"
#include <math.h>
#include <sys/param.h>

static size_t next_extent(const dimension_rule *d, size_t extent) {
    size_t power = 1;
    extent = MAX(extent, d->least);
    while (d->is_power_of_two && power < extent)
        power *= 2;
    return roundup(d->is_power_of_two ? power : extent, d->multiple);
}

isalab_shape rounded_up(const workload *w, isalab_shape shape) {
    for (size_t d = 0; d < w->rank; d++)
        shape.extent[d] = next_extent(&w->dimensions[d], shape.extent[d]);
    return shape;
}

isalab_shape square_shape(const workload *w, size_t side, size_t step) {
    isalab_shape shape = shape_of_rank(w->rank);
    for (size_t d = 0; d < shape.rank; d++)
        shape.extent[d] = side + d * step;
    return rounded_up(w, shape);
}

bool takes_extent(const dimension_rule *d, size_t extent, text *why) {
    if (next_extent(d, extent) == extent)
        return true;
    *why = extent < d->least      ? text_of("%s of at least %zu", d->name, d->least)
           : extent % d->multiple ? text_of("%s to be a multiple of %zu", d->name, d->multiple)
                                  : text_of("%s to be a power of two", d->name);
    return false;
}

text extents_text(const dimension_rule *d) {
    text kind = d->is_power_of_two ? text_of("power of two")
                : d->multiple > 1  ? text_of("multiple of %zu", d->multiple)
                                   : text_of("number");
    return text_of("any %s from %zu", kind.s, next_extent(d, 0));
}

problem halved(const problem *p, size_t halvings) {
    problem part = {p->workload,     p->case_name,    p->type,
                    .data = p->data, .seed = p->seed, .on_gpu = p->on_gpu};
    isalab_shape shape = shape_of_rank(p->shape.rank);
    for (size_t d = 0; d < shape.rank; d++)
        shape.extent[d] = (size_t)ceil(ldexp((double)p->shape.extent[d], -(int)halvings));
    problem_choose_shape(&part, rounded_up(p->workload, shape));
    return part;
}

size_t halvings_until_quick(const problem *p) {
    const double quick = 0.1;
    size_t halvings = 0;
    for (double seconds = cost_of(p).debug_seconds; seconds > quick; halvings++) {
        problem part = halved(p, halvings + 1);
        if (!p->workload->problems->takes(&part, &(text){""}) || cost_of(&part).debug_seconds >= seconds)
            break;
        seconds = cost_of(&part).debug_seconds;
    }
    return halvings;
}

text dimension_names(const workload *w) {
    text names = {""};
    for (size_t d = 0; d < w->rank; d++)
        text_join(&names, " x ", w->dimensions[d].name);
    return names;
}

text problem_size_text(const problem *p) {
    const workload *w = p->workload;
    text t = {""};
    for (size_t d = 0; d < w->rank; d++)
        text_join(&t, ", ", text_of("%s = %zu", w->dimensions[d].name, p->shape.extent[d]).s);
    return w->rank ? t : has_fixed_size(w) ? text_of("its fixed size") : text_of("n = %zu", p->n);
}

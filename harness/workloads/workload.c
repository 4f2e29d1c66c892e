#include "workloads/workload.h"

#include "base/alloc.h"

static const workload **workloads;
static size_t workload_count;

void workload_register(const workload *w) {
    const workload **slot = APPEND(workloads, workload_count);
    for (; slot > workloads && slot[-1]->order > w->order; slot--)
        slot[0] = slot[-1];
    *slot = w;
}

const workload *workload_at(size_t index) {
    return index < workload_count ? workloads[index] : NULL;
}

const workload *workload_named(const char *name) {
    for (size_t i = 0; i < workload_count; i++)
        if (same(workloads[i]->name, name))
            return workloads[i];
    return NULL;
}

const workload *yardstick_workload(const workload *w) {
    return w && w->yardstick ? workload_named(w->yardstick) : NULL;
}

text workload_names(void) {
    text names = {""};
    for (size_t i = 0; i < workload_count; i++)
        text_join(&names, ", ", workloads[i]->name);
    return names;
}

bool takes_type(const workload *w, element_type type) {
    return !(w->types_left_out >> type & 1);
}

size_t array_count(const workload *w) {
    size_t count = 0;
    while (count < MAX_ARRAYS && w->arrays[count].name)
        count++;
    return count;
}

bool writes_arrays(const workload *w) {
    return w->verify != NULL;
}

bool can_be_streamed(const workload *w) {
    return !w->cooperate && !w->length;
}

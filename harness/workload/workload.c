#include "workload/workload.h"

#include "base/alloc.h"

static const workload **workloads;
static size_t workload_count;

void workload_register(const workload *w) {
    const workload **slot = APPEND(workloads, workload_count);
    for (; slot > workloads && compare_workloads(slot[-1], w) > 0; slot--)
        slot[0] = slot[-1];
    *slot = w;
}

void workloads_forget(void) {
    workload_count = 0;
}

bool workload_open(const workload *w, error *e) {
    return !w->problems->open || w->problems->open(w, e);
}

const catalogue_entry *catalogue_entry_of(const workload *w) {
    const catalogue_entry *entry = catalogue;
    while (entry->workload && (!w || w->is_users || !same(entry->workload, w->name)))
        entry++;
    return entry;
}

int compare_workloads(const workload *a, const workload *b) {
    const catalogue_entry *first = catalogue_entry_of(a), *second = catalogue_entry_of(b);
    return first == second ? strcmp(a->name, b->name) : (int)(first - second);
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

text workload_names(void) {
    text names = {""};
    for (size_t i = 0; i < workload_count; i++)
        text_join(&names, ", ", workload_at(i)->name);
    return names;
}

bool takes_type(const workload *w, element_type type) {
    return w->types >> type & 1;
}

element_type first_type(const workload *w) {
    return (element_type)__builtin_ctz(w->types);
}

size_t parameter_count(const workload *w) {
    size_t count = 0;
    while (w->parameters[count].name)
        count++;
    return count;
}

size_t array_count(const workload *w) {
    size_t count = 0;
    while (w->arrays[count].name)
        count++;
    return count;
}

size_t kernel_array_count(const workload *w) {
    size_t count = array_count(w);
    for (const array_info *x = w->arrays; x->name; x++)
        count -= x->reset_from != 0;
    return count;
}

size_t array_of_parameter(const workload *w, size_t number) {
    size_t array = 0;
    for (size_t i = 0; i < number; i++)
        array += w->parameters[i].kind == ARRAY;
    return array;
}

bool writes_arrays(const workload *w) {
    bool any = false;
    for (const array_info *x = w->arrays; x->name; x++)
        any = any || x->is_output;
    return any;
}

size_t result_array(const workload *w) {
    return w->returns == A_STRUCT ? kernel_array_count(w) - 1 : MAX_ARRAYS;
}

bool has_fixed_size(const workload *w) {
    return !w->rank && w->plain.rank;
}

bool has_shaped_cases(const workload *w) {
    return w->problems->fits && !w->declaration;
}

bool shape_fits(const workload *w, const char *case_name, const isalab_shape *shape, text *why) {
    *why = text_of("has plain arrays, and no shape");
    return w->problems->fits && w->problems->fits(w, case_name, shape, why);
}

cost cost_of(const problem *p) {
    return p->workload->problems->cost ? p->workload->problems->cost(p) : (cost){0};
}

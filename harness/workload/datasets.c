/* Which kinds of test data a workload has in a type. */
#include "workload/workload.h"

bool has_floats(const workload *w, element_type type) {
    const problem p = {w, .type = type};
    bool any = w->returns != NOTHING && is_float(result_type(&p));
    for (const parameter *x = w->parameters; x->name; x++)
        any = any || (x->kind == SCALAR && is_float(resolved(x->type, type)));
    for (size_t i = 0; w->arrays[i].name; i++)
        for (size_t k = 0; k < field_count(&p, i); k++)
            any = any || is_float(field_at(&p, i, k).type);
    return any;
}

bool has_dataset(const workload *w, element_type type, dataset data) {
    bool needs_floats = data > DATA_REAL && data < DATA_DRAWN;
    return data == DATA_EXACT || (w->datasets >> data & 1 && (!needs_floats || has_floats(w, type)));
}

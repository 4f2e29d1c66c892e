/* Makes a call on each kind of data, for the kernels whose errors the report compares. */
#include "measure/accuracy.h"

#include <math.h>

/* Once is enough for a kernel, on however many threads and in whichever memory mode. */
static bool needs_error(const batch *h, const candidate *e, const outcome outcomes[], error_kind kind) {
    const variant *v = e->cell->variant;
    for (size_t i = 0; i < h->group->cell_count; i++)
        if (h->group->cells[i].variant == v && outcomes[i].verdict <= PASS && outcomes[i].has_error[kind])
            return false;
    return is_running(e) && !e->is_rate_baseline && (is_contender(v->role) || is_users(v));
}

void measure_errors(batch *h, const outcome outcomes[]) {
    static const dataset DATA[ERROR_KINDS] = {
        [ON_SIGNED] = DATA_REAL, [ON_POSITIVE] = DATA_UNIFORM, [ON_WIDE] = DATA_WIDE};
    problem *p = &h->runner.host.problem;
    for (error_kind kind = 0; kind < ERROR_KINDS && has_dataset(p->workload, p->type, DATA_WIDE); kind++)
        for (candidate *e = h->candidates; e < h->candidates + h->count; e++) {
            if (!needs_error(h, e, outcomes, kind))
                continue;
            load_own_inputs(h, DATA[kind]);
            take_turn(h, e, AS_IT_IS, true);
            e->outcome->errors[kind] = p->workload->answers->error(p, 0);
            e->outcome->has_error[kind] = isfinite(e->outcome->errors[kind]);
        }
}

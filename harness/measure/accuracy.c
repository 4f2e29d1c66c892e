/* Makes a call on each kind of data, for the kernels whose errors the report compares. */
#include "measure/accuracy.h"

#include <math.h>

/* Once is enough for a kernel, on however many threads and in whichever memory mode. */
static bool needs_error(const batch *b, const candidate *who, const outcome outcomes[], error_kind kind) {
    const variant *v = who->cell->variant;
    for (size_t i = 0; i < b->group->cell_count; i++)
        if (b->group->cells[i].variant == v && outcomes[i].verdict <= PASS && outcomes[i].has_error[kind])
            return false;
    return is_running(who) && !who->is_rate_baseline && (is_contender(v->role) || is_users(v));
}

void measure_errors(batch *b, const outcome outcomes[]) {
    static const dataset DATA[ERROR_KINDS] = {
        [ON_SIGNED] = DATA_REAL, [ON_POSITIVE] = DATA_UNIFORM, [ON_WIDE] = DATA_WIDE};
    problem *p = &b->workspace.host.problem;
    for (error_kind kind = 0; kind < ERROR_KINDS && has_dataset(p->workload, p->type, DATA_WIDE); kind++)
        for (candidate *who = b->candidates; who < b->candidates + b->count; who++) {
            if (!needs_error(b, who, outcomes, kind))
                continue;
            load_own_inputs(b, DATA[kind]);
            take_turn(b, who, AS_IT_IS, true);
            who->outcome->errors[kind] = p->workload->answers->error(p, 0);
            who->outcome->has_error[kind] = isfinite(who->outcome->errors[kind]);
        }
}

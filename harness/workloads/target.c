#include "workloads/target.h"

#include "workloads/workload.h"

bool is_for_case(const target *t, const char *case_name) {
    return !t->case_name || same(t->case_name, case_name);
}

target target_of(const workload *w, const char *case_name, element_type type, size_t n) {
    for (const target *t = w ? w->targets : NULL; t && t->n; t++)
        if (t->n == n && t->type == type && is_for_case(t, case_name))
            return *t;
    return (target){0};
}

bool names_as_rival(const target *t, const char *variant_name) {
    for (const rivalry *r = t->rivalries; r < t->rivalries + MOST_RIVALRIES && r->ours; r++)
        if (same(r->ours, variant_name) || same(r->theirs, variant_name))
            return true;
    return false;
}

/* The commands list and check. */
#include "cli/commands.h"

#include <stdio.h>
#include <stdlib.h>

bool command_list(const options *o, error *e) {
    bool *chosen = select_variants(&o->run.selection, e);
    if (!chosen)
        return false;
    const char *const layout = "%-8s %-4s %-14s %-8s %-6s %-12s %s\n";
    printf(layout, "workload", "type", "variant", "language", "role", "needs", "description");
    for (size_t i = 0; i < variant_count(); i++) {
        const variant *v = variant_at(i);
        const isalab_variant *d = v->declared;
        const char *needs = v->on_gpu ? "a GPU" : d->cpu_flags[0] ? d->cpu_flags : "-";
        if (chosen[i])
            printf(layout, d->workload, d->type, d->name, d->language, role_names[v->role], needs,
                   d->about ? d->about : "");
    }
    free(chosen);
    return true;
}

void print_check(const variant *v, const check_result *result) {
    printf("%s %s %s %s: %s\n", verdict_names[result->verdict], v->workload->name, type_names[v->type],
           v->name, result->reason.s);
}

bool command_check(const options *o, error *e) {
    bool *chosen = select_variants(&o->run.selection, e);
    if (!chosen)
        return false;
    check_result *results = check_variants(chosen, &o->run.calls);
    size_t failed = 0;
    for (size_t i = 0; i < variant_count(); i++) {
        if (chosen[i])
            print_check(variant_at(i), &results[i]);
        failed += results[i].verdict == FAIL;
    }
    free(results);
    free(chosen);
    return !failed || FAILED(e, "%zu %s failed", failed, failed == 1 ? "kernel" : "kernels");
}

#include "findings/sources.h"

#include "statistics/compare.h"

static void add_rung(ladder *l, speedup_source adds, const series *line) {
    if (timed_point(line, l->n) && (!l->count || l->rungs[l->count - 1].line != line))
        l->rungs[l->count++] = (struct rung){line, adds};
}

static bool ends_with(const ladder *l, role r) {
    return l->count && l->rungs[l->count - 1].line->kernel->role == r;
}

ratio gain_between(const ladder *l, size_t from, size_t to) {
    return speedup_over(timed_point(l->rungs[from].line, l->n), timed_point(l->rungs[to].line, l->n));
}

ladder ladder_of(const section *in) {
    ladder l = {.n = largest_timed(in), .greatest = 1};
    add_rung(&l, THE_START, baseline_of(in, ROLE_DEBUG));
    add_rung(&l, THE_COMPILER, baseline_of(in, ROLE_C));
    add_rung(&l, ends_with(&l, ROLE_DEBUG) ? COMPILER_AND_SIMD : SIMD, baseline_of(in, ROLE_SIMD));
    if (!l.count)
        return l;
    add_rung(&l, ends_with(&l, ROLE_SIMD) ? TUNING : BETTER_CODE,
             fastest_at(in, l.n, ONE_THREAD, ONE_THREAD));
    add_rung(&l, MORE_THREADS, fastest_at(in, l.n, THREADS, THREADS));
    const series *alone = fastest_at(in, l.n, GPU_KERNEL, GPU_KERNEL);
    add_rung(&l, THE_GPU, alone);
    add_rung(&l, alone ? ITS_TRANSFERS : GPU_WITH_TRANSFERS,
             fastest_at(in, l.n, GPU_END_TO_END, GPU_END_TO_END));
    for (size_t i = 1; i < l.count; i++) {
        ratio gain = gain_between(&l, i - 1, i);
        l.any_disturbed = l.any_disturbed || gain.disturbed;
        l.fastest = gain_between(&l, l.fastest, i).value > 1 ? i : l.fastest;
        l.greatest = gain.value > gain_between(&l, l.greatest - 1, l.greatest).value ? i : l.greatest;
    }
    return l;
}

bool has_sources(const section *in) {
    return ladder_of(in).count > 1;
}

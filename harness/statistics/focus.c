#include "statistics/focus.h"

#include "base/alloc.h"
#include <stdlib.h>

/* A folder may lack the column that says so. */
bool is_loaded(const kernel *k) {
    return *k->path || (k->role == ROLE_USER && *facts_get(&k->from->facts, "loaded"));
}

bool has_loaded_kernels(const result_set *s) {
    for (const kernel *k = s->kernels; k < s->kernels + s->kernel_count; k++)
        if (is_loaded(k))
            return true;
    return false;
}

bool is_own(const kernel *k) {
    return k->role == ROLE_USER || is_loaded(k);
}

bool is_a_benchmark(const result_set *s) {
    const char *selection = facts_get(&s->sources->facts, "selection");
    return strstr(selection, ", bench") || strstr(selection, ", study");
}

/* The selection reads "workload *, case *, type *, variant avx*,sse, lab". */
bool is_named_beside_loaded(const kernel *k) {
    static const char KEY[] = ", variant ";
    const facts *f = &k->from->facts;
    const char *after = strstr(facts_get(f, "selection"), KEY);
    char *patterns = new_text("%s", after ? after + strlen(KEY) : "*"), *end = strstr(patterns, ", ");
    if (end)
        *end = '\0';
    bool is_named = !same(patterns, "*") && list_matches(patterns, k->name);
    free(patterns);
    return is_named && *facts_get(f, "loaded");
}

/* Of built-in kernels that a run takes in unasked, only these two are not builds of the reference. */
static bool is_in_focus(const kernel *k) {
    bool is_ours = k->role == ROLE_SCALAR || k->role == ROLE_SIMD;
    return !is_ours || is_loaded(k) || !*facts_get(&k->from->facts, "loaded") || is_named_beside_loaded(k) ||
           strstr(facts_get(&k->from->facts, "command"), " --baselines");
}

result_set focus_of(const result_set *s) {
    result_set focus = *s;
    focus.sections = NULL;
    focus.section_count = 0;
    EACH_SECTION (in, s) {
        section part = *in;
        part.series = NULL;
        part.series_count = 0;
        EACH_SERIES (line, in)
            if (is_in_focus(line->kernel))
                *APPEND(part.series, part.series_count) = *line;
        if (part.series_count)
            *APPEND(focus.sections, focus.section_count) = part;
    }
    return focus;
}

void focus_free(result_set *focus) {
    EACH_SECTION (in, focus)
        free(in->series);
    free(focus->sections);
}

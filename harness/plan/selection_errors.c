#include "plan/selection_errors.h"

#include "base/alloc.h"
#include "base/words.h"
#include "workload/shape.h"
#include <fnmatch.h>
#include <stdlib.h>

static bool each_pattern_matches(const char *flag, const char *patterns, const word_list *known, error *e) {
    char *list = patterns ? new_text("%s", patterns) : NULL;
    char *choices = joined_words(known, ", ");
    bool ok = true;
    for (char *rest = list, *pattern; ok && (pattern = strsep(&rest, ","));) {
        ok = false;
        for (size_t i = 0; i < known->count; i++)
            ok = ok || fnmatch(pattern, known->items[i], 0) == 0;
        if (!ok)
            error_set(e, EXIT_USAGE, "%s '%s' matches nothing; choose from %s", flag, pattern, choices);
    }
    free(choices);
    free(list);
    return ok;
}

static bool patterns_are_known(const selection *s, error *e) {
    word_list workloads = {0}, cases = {0}, types = {0}, variants = {0};
    for (size_t i = 0; i < variant_count(); i++) {
        const variant *v = variant_at(i);
        add_word(&workloads, v->workload->name);
        add_word(&types, type_names[v->type]);
        add_word(&variants, v->name);
        for (const char *const *name = v->workload->cases; *name; name++)
            add_word(&cases, *name);
    }
    bool ok = each_pattern_matches("--workload", s->workloads, &workloads, e) &&
              each_pattern_matches("--case", s->cases, &cases, e) &&
              each_pattern_matches("--type", s->types, &types, e) &&
              each_pattern_matches("--variant", s->variants, &variants, e);
    free(workloads.items);
    free(cases.items);
    free(types.items);
    free(variants.items);
    return ok;
}

/* A shape leaves out the cases that cannot take it, unless they were asked for by their names, or are all. */
static bool shape_has_a_case(const selection *s, error *e) {
    if (!s->shape.rank)
        return true;
    bool any = false, by_name = s->cases && !strpbrk(s->cases, "*?[");
    text refusals = {""}, why;
    for (size_t i = 0; workload_at(i); i++)
        for (const char *const *name = workload_at(i)->cases; *name; name++) {
            const workload *w = workload_at(i);
            if (!names_case(s, w, *name) || !is_offered_a_shape(s, w))
                continue;
            if (shape_fits(w, *name, &s->shape, &why))
                any = true;
            else
                text_join(&refusals, "; ", text_of("%s %s %s", w->name, *name, why.s).s);
        }
    return !refusals.s[0] || (any && !by_name) ||
           BAD_INPUT(e, "--shape %s does not match: %s", shape_text(&s->shape).s, refusals.s);
}

static bool tasks_have_their_case(const selection *s, error *e) {
    bool any = false;
    for (size_t i = 0; workload_at(i); i++)
        any = any || (workload_at(i)->problems->read_file && names_case(s, workload_at(i), FILE_CASE));
    if (s->file.digest && !any)
        return BAD_INPUT(e, "--tasks makes the case '" FILE_CASE "' of a workload that has tasks, and the "
                            "selection leaves those out");
    return s->file.digest || !s->cases || !same(s->cases, FILE_CASE) ||
           BAD_INPUT(e, "--case " FILE_CASE " needs --tasks FILE");
}

bool selection_is_sound(const selection *s, error *e) {
    return patterns_are_known(s, e) && shape_has_a_case(s, e) && tasks_have_their_case(s, e);
}

#include "plan/selection.h"

#include "base/alloc.h"
#include <fnmatch.h>
#include <stdlib.h>

bool names_case(const selection *s, const workload *w, const char *case_name) {
    return list_matches(s->workloads, w->name) && list_matches(s->cases, case_name) &&
           (!s->preset->has_workload || s->preset->has_workload(w));
}

static bool is_file_case(const workload *w, const char *case_name) {
    return w->problems->read_file && same(case_name, FILE_CASE);
}

bool is_offered_a_shape(const selection *s, const workload *w) {
    for (size_t i = 0; s->loaded && i < variant_count(); i++)
        if (variant_at(i)->file && variant_at(i)->workload == w)
            return true;
    return has_shaped_cases(w) || s->workloads || s->cases || s->reference;
}

bool selects_case(const selection *s, const workload *w, const char *case_name) {
    return names_case(s, w, case_name) && is_file_case(w, case_name) == (s->file.digest != 0) &&
           (!s->shape.rank || (is_offered_a_shape(s, w) && shape_fits(w, case_name, &s->shape, &(text){""})));
}

static bool has_case(const selection *s, const workload *w) {
    const char *const *name = w->cases;
    while (*name && !selects_case(s, w, *name))
        name++;
    return *name != NULL;
}

static bool names_a_loaded_kernel(const selection *s) {
    for (size_t i = 0; i < variant_count(); i++)
        if (variant_at(i)->file && list_matches(s->variants, variant_at(i)->name))
            return true;
    return false;
}

/* With --load, --variant adds built-in kernels to the loaded ones, or picks among the loaded ones. */
static bool is_named(const selection *s, const variant *v) {
    if (s->loaded && !s->variants)
        return v->file || (s->preset->adds_peers && is_library(v->role));
    return list_matches(s->variants, v->name) || (v->file && !names_a_loaded_kernel(s));
}

/* The workload of --reference is the whole lab. */
static bool is_in_the_lab(const workload *w) {
    return catalogue_entry_of(w)->in_lab || w->is_users;
}

static bool matches_in_the_lab(const char *pattern) {
    for (size_t i = 0; i < variant_count(); i++)
        if (is_in_the_lab(variant_at(i)->workload) && fnmatch(pattern, variant_at(i)->name, 0) == 0)
            return true;
    return false;
}

static bool is_named_for_its_workload(const selection *s, const variant *v) {
    char *list = s->variants ? new_text("%s", s->variants) : NULL;
    bool found = is_users(v) && is_named(s, v);
    for (char *rest = list, *pattern; !found && (pattern = strsep(&rest, ","));)
        found = fnmatch(pattern, v->name, 0) == 0 && !matches_in_the_lab(pattern);
    free(list);
    return found;
}

/* Another workload joins the lab with a user's kernel, or with a pattern that could mean nothing else. */
static bool takes_part(const selection *s, const workload *w) {
    bool found = is_in_the_lab(w) || !s->lab_workloads;
    for (size_t i = 0; i < variant_count() && !found; i++)
        found = variant_at(i)->workload == w && is_named_for_its_workload(s, variant_at(i));
    return found && has_case(s, w);
}

static bool is_chosen(const selection *s, const variant *v) {
    const bool is_as_loaded = v->file || !s->as || (v->workload == s->as && v->type == s->as_type);
    return is_as_loaded && list_matches(s->types, type_names[v->type]) && is_named(s, v) &&
           (!s->preset->has_variant || s->preset->has_variant(v)) && takes_part(s, v->workload);
}

static bool brings_baselines(const selection *s, const variant *v) {
    return s->baselines || (s->preset->adds_baselines && is_users(v));
}

bool *select_variants(const selection *s, error *e) {
    bool *chosen = allocate(variant_count(), sizeof *chosen), any = false;
    for (size_t i = 0; i < variant_count(); i++) {
        const variant *v = variant_at(i);
        if (!is_chosen(s, v))
            continue;
        chosen[i] = any = true;
        if (s->preset->comes_with && s->preset->comes_with(v))
            chosen[variant_index(s->preset->comes_with(v))] = true;
        for (size_t j = 0; j < variant_count() && brings_baselines(s, v); j++) {
            const variant *other = variant_at(j);
            bool is_of_reference = s->reference && !other->file;
            if ((is_baseline(other->role) || is_of_reference) && other->workload == v->workload &&
                other->type == v->type)
                chosen[j] = true;
        }
    }
    if (any || (s->loaded && !names_a_loaded_kernel(&(selection){0}))) /* then no file could be used */
        return chosen;
    free(chosen);
    text flag = s->preset->has_workload ? text_of(" --%s", s->preset->name) : (text){""};
    error_set(e, EXIT_USAGE,
              "no kernel%s%s has that workload, type and variant together; 'isalab list%s' shows them all",
              flag.s[0] ? " of" : "", flag.s, flag.s);
    return NULL;
}

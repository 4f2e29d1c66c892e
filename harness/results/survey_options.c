/* A run's options as facts, and what --resume asks of them. */
#include "results/survey.h"

#include "base/alloc.h"
#include "workload/shape.h"
#include <stdlib.h>

/* Lists can outgrow a `text`, and --resume must see them whole. */
static void add_to_list(char **list, const char *item) {
    char *longer = *list ? new_text("%s,%s", *list, item) : new_text("%s", item);
    free(*list);
    *list = longer;
}

static void add_numbers(facts *f, const char *key, const int numbers[], size_t count) {
    char *list = count ? NULL : new_text("default");
    for (size_t i = 0; i < count; i++)
        add_to_list(&list, text_of("%d", numbers[i]).s);
    facts_add_owned(f, key, list);
}

static text memories_text(const run_options *o) {
    text list = {""};
    for (memory_mode m = DEVICE; m < MEMORY_COUNT; m++)
        if (o->memories >> m & 1)
            text_join(&list, ",", memory_names[m]);
    return o->memories
               ? list
               : text_of("default%s%s", o->transfers ? ", transfers" : "", o->unified ? ", unified" : "");
}

static char *sizes_text(const run_options *o) {
    const selection *s = &o->selection;
    char *sizes = NULL;
    if (s->shape.rank)
        return new_text("the shape %s", shape_text(&s->shape).s);
    if (s->file.digest)
        return new_text("the file %08x: %s", s->file.digest, s->file.name.s);
    for (size_t i = 0; i < o->size_count; i++)
        add_to_list(&sizes, size_text(o->sizes[i]).s);
    return sizes ? sizes : new_text("%s", s->preset->about_sizes ? s->preset->about_sizes : "none");
}

void survey_options(facts *f, const run_options *o) {
    const selection *s = &o->selection;
    const char *preset_name = s->preset->name;
    facts_add_owned(
        f, "selection",
        new_text("workload %s, case %s, type %s, variant %s%s%s%s", s->workloads ? s->workloads : "*",
                 s->cases ? s->cases : "*", s->types ? s->types : "*", s->variants ? s->variants : "*",
                 preset_name ? ", " : "", preset_name ? preset_name : "", s->baselines ? ", baselines" : ""));
    if (s->reference)
        facts_add(f, "reference", s->reference);
    if (s->loaded)
        facts_add(f, "loaded", s->loaded);
    if (o->calls.least)
        facts_add_count(f, "min_n", o->calls.least);
    if (o->lenient)
        facts_add(f, "lenient", "yes");
    if (o->placements)
        facts_add(f, "in_place", (const char *[]){"no", "yes", "no,yes"}[o->placements - 1]);
    facts_add_owned(f, "sizes", sizes_text(o));
    facts_add(f, "memory", memories_text(o).s);
    facts_add_count(f, "runs", o->runs);
    add_numbers(f, "threads", o->threads, o->thread_count);
    add_numbers(f, "block", o->calls.blocks, o->calls.block_count);
    if (o->calls.side_count)
        add_numbers(f, "side", o->calls.sides, o->calls.side_count);
    facts_add(f, "cache", o->cpu_cold ? "cold" : "warm");
    facts_add(f, "gpu_cache", o->gpu_cold ? "cold" : "warm");
    facts_add_count(f, "seed", o->calls.seed);
}

bool survey_matches(const facts *stored, const facts *now, const char *folder, error *e) {
    static const char *const keys[] = {"cpu",       "cores",  "gpu",      "commit",    "cc_flags", "nvcc",
                                       "selection", "sizes",  "runs",     "threads",   "block",    "cache",
                                       "gpu_cache", "seed",   "loaded",   "lenient",   "memory",   "in_place",
                                       "side",      "groups", "included", "reference", "min_n"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *then = facts_get(stored, keys[i]), *current = facts_get(now, keys[i]);
        if (!same(then, current))
            return BAD_INPUT(e, "cannot resume %s: '%s' was '%s' and is now '%s'. It began as: %s", folder,
                             keys[i], then, current, facts_get(stored, "command"));
    }
    return true;
}

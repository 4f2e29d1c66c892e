/* A preset is a set of defaults, from which the one plan is built. A flag that is given overrides its preset.
 * --lab is here; --bench and --study are in studies/. Any of a preset's functions may be NULL. */
#pragma once

#include "registry/registry.h"

struct group;
struct plan;
struct run_options;

typedef struct {
    const char *name; /* of its flag; NULL for a run without one */

    /* These choose the kernels. Without the first two, every workload and variant may take part. */
    bool (*has_workload)(const workload *w);
    bool (*has_variant)(const variant *v);
    const variant *(*comes_with)(const variant *v); /* another kernel that a chosen one needs, or NULL */
    bool adds_baselines; /* beside a user's kernel, which would otherwise have no speedup in most types */
    bool adds_peers;     /* beside a loaded kernel, instead of the baselines */
    bool has_targets;    /* it is one of the project's own, which are not the lab and have no profiles */

    /* These are the values of three flags, or NULL for the plan's own choice. */
    const char *sizes, *threads, *gpu_cache;
    /* Where `sizes` is NULL, size_at gives each size in turn, and 0 past the last. `is_first` is true for the
     * first chosen case and type of a workload. */
    size_t (*size_at)(const problem *p, bool is_first, size_t index);
    const char *(*shape_of)(const problem *p); /* for such a size, as --shape takes it; or NULL */
    const char *about_sizes;                   /* what machine.csv calls those sizes */

    /* Adds to a group's usual cells, or takes some away. */
    void (*adapt)(struct group *g, bool is_first, const struct run_options *options);
    /* Adds groups at the end of a plan, and chooses their kernels. */
    bool (*extend)(struct plan *p, const struct run_options *options, bool chosen[], error *e);

    /* Writes the preset's own files into a new results folder. */
    bool (*store)(const struct plan *p, const char *folder, const char *machine, error *e);
    /* Prints the run's results in place of the lab's tables. */
    bool (*print)(const char *folder, error *e);
} preset;

extern const preset no_preset, lab_preset;

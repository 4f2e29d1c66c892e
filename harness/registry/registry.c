/* Validates what VARIANT lines declare, and keeps the kernels in order. */
#include "registry/registry.h"

#include "base/alloc.h"
#include "registry/library.h"
#include "runner/kernels.h"

const char *const role_names[ROLE_COUNT] = {"debug", "c",     "scalar", "simd",    "step",
                                            "gpu",   "tuned", "peer",   "inexact", "user"};

enum { DEFAULT_BLOCK = 256, LARGEST_TILE = 1 << 20 };

static variant *variants;
static size_t count;

role role_named(const char *name) {
    role r = ROLE_DEBUG;
    while (r < ROLE_COUNT && !same(role_names[r], name))
        r++;
    return r;
}

bool variant_resolve(variant *v, const isalab_variant *declared, const instruction_set *arch, error *e) {
    const isalab_variant *d = declared;
    text line = text_of("has VARIANT %s, %s, %s", d->workload, d->type, d->name);
    *v = (variant){d,
                   d->name,
                   workload_named(d->workload),
                   type_named(d->type),
                   d->role ? role_named(d->role) : ROLE_USER,
                   same(d->language, "cuda"),
                   .isa = arch,
                   .abi = d->abi ? convention_named(arch, d->abi) : arch->conventions};
    if (!v->workload)
        return BAD_INPUT(e, "%s: there is no workload '%s'; choose from %s", line.s, d->workload,
                         workload_names().s);
    if (v->type == TYPE_COUNT)
        return BAD_INPUT(e, "%s: the type must be %s, not '%s'", line.s, types_text(v->workload->types).s,
                         d->type);
    if (!takes_type(v->workload, v->type))
        return BAD_INPUT(e, "%s: %s has no type %s, only %s", line.s, d->workload, d->type,
                         types_text(v->workload->types).s);
    if (v->role == ROLE_COUNT)
        return BAD_INPUT(e, "%s: there is no role '%s'; leave it out for 'user'", line.s, d->role);
    if (!v->abi)
        return BAD_INPUT(e, "%s: the abi must be %s, not '%s'", line.s, convention_names(arch).s, d->abi);
    if (d->tile < 0 || d->tile > LARGEST_TILE)
        return BAD_INPUT(e, "%s: the tile must be from 1 to %d elements", line.s, LARGEST_TILE);
    if (d->block && d->block != ISALAB_OWN_BLOCK && !is_block_size(d->block))
        return BAD_INPUT(e, "%s: the block must be a multiple of 32, up to 1024", line.s);
    if (!v->on_gpu && (d->block || d->scratch || d->prepare))
        return BAD_INPUT(e, "%s: block, scratch and prepare are options of GPU kernels", line.s);
    if (v->on_gpu && (d->threads || d->bare))
        return BAD_INPUT(e, "%s: %s is an option of CPU kernels", line.s, d->threads ? "threads" : "bare");
    if (d->takes && !has_shaped_cases(v->workload))
        return BAD_INPUT(e, "%s: takes is an option for shapes, and %s has none", line.s, d->workload);
    if ((d->side && !(v->on_gpu && v->workload->problems->matrix_order)) ||
        (d->task_scratch && !(v->on_gpu && v->workload->problems->tasks_for_option)))
        return BAD_INPUT(e, "%s: side and task_scratch are options of GPU kernels that have tasks", line.s);
    if (d->dimension_scratch && !(v->on_gpu && v->workload->calls->part))
        return BAD_INPUT(e, "%s: dimension_scratch is an option of GPU kernels that have a reference",
                         line.s);
    if (d->scratch && (d->task_scratch || d->dimension_scratch))
        return BAD_INPUT(e, "%s: give scratch or %s_scratch, not both", line.s,
                         d->task_scratch ? "task" : "dimension");
    if (v->on_gpu && !is_library(v->role) && d->block != ISALAB_OWN_BLOCK)
        v->block = d->block ? (int)d->block : DEFAULT_BLOCK;
    return true;
}

/* By workload, type and device; then the ladder by rung, the peers, and the user's own. */
static int compare_variants(const variant *a, const variant *b) {
    const long differences[] = {
        compare_workloads(a->workload, b->workload),
        (long)a->type - (long)b->type,
        a->on_gpu - b->on_gpu,
        (a->role == ROLE_USER) - (b->role == ROLE_USER),
        (a->role == ROLE_INEXACT) - (b->role == ROLE_INEXACT),
        (a->role == ROLE_PEER) - (b->role == ROLE_PEER),
        a->declared->rung - b->declared->rung,
    };
    for (size_t i = 0; i < COUNT_OF(differences); i++)
        if (differences[i])
            return differences[i] < 0 ? -1 : 1;
    return strverscmp(a->name, b->name);
}

const variant *variant_named(const workload *w, element_type type, const char *name) {
    for (const variant *v = variants; v < variants + count; v++)
        if (v->workload == w && v->type == type && same(v->name, name))
            return v;
    return NULL;
}

bool registry_add(const variant *v, error *e) {
    const variant *twin = variant_named(v->workload, v->type, v->name);
    if (twin)
        return BAD_INPUT(e, "has VARIANT %s, %s, %s, a duplicate of the one in %s; rename one",
                         v->workload->name, type_names[v->type], v->name, twin->declared->source);
    variant *slot = APPEND(variants, count);
    for (; slot > variants && compare_variants(&slot[-1], v) > 0; slot--)
        slot[0] = slot[-1];
    *slot = *v;
    return true;
}

void variant_replace(const variant *v, variant with) {
    variants[variant_index(v)] = with;
}

bool registry_open(error *e) {
    variant v;
    error why;
    for (size_t i = 0; declaration_at(i); i++)
        if (!variant_resolve(&v, declaration_at(i), host_isa(), &why) || !registry_add(&v, &why))
            return BAD_INPUT(e, "%s %s", declaration_at(i)->source, why.text);
    return true;
}

bool has_own_threads(const variant *v) {
    return !v->on_gpu && (v->declared->threads || (v->file && v->file->uses_openmp));
}

bool can_be_simulated(const variant *v) {
    return v->on_gpu && (!v->file || v->file->simulated.library);
}

size_t variant_count(void) {
    return count;
}

const variant *variant_at(size_t index) {
    return &variants[index];
}

size_t variant_index(const variant *v) {
    return (size_t)(v - variants);
}

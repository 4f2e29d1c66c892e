#include "registry/registry.h"

#include "base/alloc.h"
#include <stdlib.h>

const char *const role_names[ROLE_COUNT] = {"debug", "c",     "scalar", "simd", "step",
                                            "gpu",   "tuned", "peer",   "user"};

enum { DEFAULT_BLOCK = 256 };

static variant *variants;
static size_t count;

void isalab_register(const isalab_variant *declared) {
    APPEND(variants, count)->declared = declared;
}

role role_named(const char *name) {
    role r = ROLE_DEBUG;
    while (r < ROLE_COUNT && !same(role_names[r], name))
        r++;
    return r;
}

static bool resolve(variant *v, error *e) {
    const isalab_variant *d = v->declared;
    text line = text_of("VARIANT %s, %s, %s", d->workload, d->type, d->name);
    v->name = d->name;
    v->workload = workload_named(d->workload);
    v->type = type_named(d->type);
    v->role = d->role ? role_named(d->role) : ROLE_USER;
    v->on_gpu = same(d->language, "cuda");
    v->win64 = d->abi && same(d->abi, "win64");
    if (!v->workload)
        return BAD_INPUT(e, "%s: there is no workload '%s'", line.s, d->workload);
    if (v->type == TYPE_COUNT)
        return BAD_INPUT(e, "%s: the type must be i32, f32 or f64", line.s);
    if (v->role == ROLE_COUNT)
        return BAD_INPUT(e, "%s: there is no role '%s'; leave it out for 'user'", line.s, d->role);
    if (d->abi && !v->win64 && !same(d->abi, "sysv"))
        return BAD_INPUT(e, "%s: the abi must be sysv or win64, not '%s'", line.s, d->abi);
    if (d->block && !is_block_size(d->block))
        return BAD_INPUT(e, "%s: the block must be a multiple of 32, up to 1024", line.s);
    if (!v->on_gpu && (d->block || d->scratch || d->prepare))
        return BAD_INPUT(e, "%s: block, scratch and prepare are options of GPU kernels", line.s);
    if (v->on_gpu && v->role != ROLE_PEER)
        v->block = d->block ? (int)d->block : DEFAULT_BLOCK;
    return true;
}

/* By workload, type and device; then the ladder by rung, the peers, and the user's own. */
static int compare_variants(const void *left, const void *right) {
    const variant *a = left, *b = right;
    const long differences[] = {
        a->workload->order - b->workload->order,
        (long)a->type - (long)b->type,
        a->on_gpu - b->on_gpu,
        (a->role == ROLE_USER) - (b->role == ROLE_USER),
        (a->role == ROLE_PEER) - (b->role == ROLE_PEER),
        a->declared->rung - b->declared->rung,
    };
    for (size_t i = 0; i < COUNT_OF(differences); i++)
        if (differences[i])
            return differences[i] < 0 ? -1 : 1;
    return strcmp(a->name, b->name);
}

bool registry_open(error *e) {
    for (variant *v = variants; v < variants + count; v++) {
        if (!resolve(v, e))
            return false;
        for (const variant *earlier = variants; earlier < v; earlier++)
            if (earlier->workload == v->workload && earlier->type == v->type && same(earlier->name, v->name))
                return BAD_INPUT(e, "VARIANT %s, %s, %s is registered twice; rename one", v->workload->name,
                                 type_names[v->type], v->name);
    }
    qsort(variants, count, sizeof *variants, compare_variants);
    return true;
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

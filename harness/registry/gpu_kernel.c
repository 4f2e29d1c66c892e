/* Gives a GPU kernel its arguments and its scratch, and launches it. */
#include "registry/gpu_kernel.h"

#include "platform/gpu.h"
#include "registry/library.h"
#include <sys/param.h>

/* Its longest array or dimension. */
static size_t size_of_share(const problem *p, span s) {
    if (!p->workload->calls->part)
        return s.count;
    const problem part = p->workload->calls->part(p, s);
    size_t longest = part.n;
    for (size_t i = 0; i < array_count(p->workload); i++)
        longest = MAX(longest, length_of(&part, i));
    return longest;
}

static size_t scratch_needed(const isalab_variant *d, const problem *p, span s, size_t n,
                             const isalab_gpu *gpu) {
    if (d->dimension_scratch) {
        const problem part = p->workload->calls->part(p, s);
        return d->dimension_scratch(part.shape.extent);
    }
    if (d->task_scratch)
        return p->workload->problems->scratch(d, p, gpu);
    return d->scratch ? d->scratch(n) : 0;
}

bool gpu_kernel_bind(gpu_kernel *k, const variant *v, launch_form form, const problem *p,
                     void *const device_arrays[], size_t share, size_t shares) {
    span s = split_of(p, share, shares);
    size_t n = size_of_share(p, s);
    isalab_gpu context = gpu_context(form.block);
    if (v->declared->side)
        context.side = form.side
                           ? form.side
                           : v->declared->side(p->workload->problems->matrix_order(p), context.l2_bytes);
    size_t needed = scratch_needed(v->declared, p, s, n, &context);
    if (needed > k->context.scratch_bytes) {
        gpu_kernel_release(k);
        k->context.scratch = gpu_allocate(needed);
        if (!k->context.scratch)
            return false;
        k->context.scratch_bytes = needed;
    }
    context.scratch = k->context.scratch;
    context.scratch_bytes = k->context.scratch_bytes;
    gpu_fill(context.scratch, 0xFF, context.scratch_bytes); /* a kernel must not count on zeros */
    *k = (gpu_kernel){
        .variant = v, .context = context, .n = n, .result = returns_value(p) ? gpu_result_slot(share) : NULL};
    if (p->workload->returns == A_STRUCT) {
        k->result = device_arrays[result_array(p->workload)];
        k->struct_bytes = bytes_of(p, result_array(p->workload));
    }

    arguments *a = &k->arguments;
    arrange_arguments(a, v, p, device_arrays, s, (uintptr_t)k->result);
    if (k->result && !a->has_result_pointer)
        add_argument(&a->list, (uintptr_t)k->result, false);
    add_argument(&a->list, (uintptr_t)&k->context, false);
    return true;
}

void gpu_kernel_release(gpu_kernel *k) {
    gpu_free(k->context.scratch);
    *k = (gpu_kernel){0};
}

int gpu_kernel_prepare(void *kernel) {
    const gpu_kernel *k = kernel;
    isalab_function *prepare = k->variant->declared->prepare;
    return prepare ? (int)call_directly(prepare, &k->arguments.list, false) : 0;
}

int gpu_kernel_launch(void *kernel) {
    gpu_kernel *k = kernel;
    const variant *v = k->variant;
    if (!v->file || !v->file->launch)
        return (int)call_directly(v->declared->entry, &k->arguments.list, false);
    void *places[MAX_ARGUMENTS];
    for (size_t i = 0; i < MAX_ARGUMENTS; i++)
        places[i] = &k->arguments.list.bits[i];
    return v->file->launch(v->declared->entry, k->n, places, k->result,
                           k->struct_bytes ? k->struct_bytes : sizeof(uint64_t), &k->context);
}

uint64_t gpu_kernel_result(const gpu_kernel *k) {
    uint64_t result = 0;
    if (k->result && !k->struct_bytes)
        gpu_copy(&result, k->result, sizeof result);
    return result;
}

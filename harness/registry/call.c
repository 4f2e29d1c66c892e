/* In every calling convention a function ignores arguments beyond its own, so one call of MAX_ARGUMENTS words
 * serves every workload. A float argument goes both as a word and as a double with the same bits: Win64 reads
 * the first, and Linux's conventions the second. */
#include "registry/call.h"

#include "platform/cpu.h"
#include "platform/gpu.h"
#include "registry/library.h"

#define WORDS uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t
#define CALL(abi, Result, entry, a)                                                                          \
    ((Result(abi *)(WORDS, double))(entry))((a)->word[0], (a)->word[1], (a)->word[2], (a)->word[3],          \
                                            (a)->word[4], (a)->word[5], (a)->word[6], (a)->word[7],          \
                                            (a)->in_vector)
#define NATIVE
#ifdef __x86_64__
#define WIN64 __attribute__((ms_abi))
#else
#define WIN64
#endif

bool kernel_load(const variant *v, text *note) {
    text flags = text_of("%s", v->declared->cpu_flags);
    *note = (text){""};
    for (char *rest = flags.s, *flag; (flag = strsep(&rest, " ,"));)
        if (*flag && !cpu_has(flag)) {
            *note = text_of("this CPU lacks %s", flag);
            return false;
        }
    if ((v->on_gpu && !gpu_open(note)) || (v->file && !library_open(v->file, note)))
        return false;
    return !v->declared->library || v->declared->library(note->s, sizeof note->s);
}

bool kernel_takes(const variant *v, const problem *p) {
    static const uint32_t some_index[1];
    isalab_shape shape = p->view.shape;
    for (size_t d = 0; d < shape.rank && p->view.gathers; d++)
        shape.index[d] = some_index;
    return !v->declared->takes || v->declared->takes(&shape);
}

static void arrange(arguments *a, const variant *v, const problem *p, void *const arrays[], span s,
                    uintptr_t result) {
    *a = (arguments){.result_at = NOWHERE, .count = v->order.count};
    uintptr_t *words = a->made;
    void *const twice_over[MAX_ARRAYS] = {arrays[1], arrays[1]};
    size_t count = p->workload->arguments(p, p->in_place ? twice_over : arrays, s, words);
    for (size_t i = 0; i < v->order.count; i++) {
        bool is_result = v->order.source[i] == parameter_count(p->workload);
        a->word[i] = is_result ? result : words[v->order.source[i]];
        a->result_at = is_result ? i : a->result_at;
    }
    for (size_t i = v->order.count ? parameter_count(p->workload) : 0; i < count; i++)
        a->word[a->count++] = words[i];
}

void cpu_arguments(arguments *a, const variant *v, const problem *p, span s) {
    arrange(a, v, p, p->arrays, s, (uintptr_t)&a->result);
    a->ends_in_vector = p->workload->takes_value && p->type != I32 && v->abi == conventions;
    if (a->ends_in_vector)
        memcpy(&a->in_vector, &a->word[--a->count], sizeof a->in_vector);
}

/* A function for each convention, because gcc merges calls that differ in nothing else. */
#define DEFINE_CALLER(name, abi)                                                                             \
    __attribute__((noinline)) static double name(const variant *v, const arguments *a) {                     \
        isalab_function *entry = v->declared->entry;                                                         \
        if (!v->workload->judge || a->result_at != NOWHERE)                                                  \
            return CALL(abi, void, entry, a), 0;                                                             \
        return v->type == I32   ? (double)CALL(abi, int32_t, entry, a)                                       \
               : v->type == F32 ? (double)CALL(abi, float, entry, a)                                         \
                                : CALL(abi, double, entry, a);                                               \
    }
DEFINE_CALLER(call_native, NATIVE)
DEFINE_CALLER(call_win64, WIN64)

double cpu_call(const variant *v, arguments *a) {
    a->result = 0;
    double returned = v->abi == conventions ? call_native(v, a) : call_win64(v, a);
    return a->result_at == NOWHERE ? returned : element_value(v->type, &a->result);
}

static size_t scratch_needed(const isalab_variant *d, const problem *p, span s, const isalab_gpu *gpu) {
    isalab_tasks counts = p->tasks.tasks;
    counts.task = NULL;
    counts.cut = NULL;
    return d->task_scratch ? d->task_scratch(&counts, gpu) : d->scratch ? d->scratch(s.count) : 0;
}

bool gpu_kernel_bind(gpu_kernel *k, const variant *v, launch_form form, const problem *p,
                     void *const device_arrays[], size_t share, size_t shares) {
    span s = p->workload->split(p, share, shares);
    isalab_gpu context = gpu_context(form.block);
    if (v->declared->side)
        context.side = form.side ? form.side : v->declared->side(p->tasks.tasks.order, context.l2_bytes);
    size_t needed = scratch_needed(v->declared, p, s, &context);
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
    *k = (gpu_kernel){.variant = v,
                      .context = context,
                      .n = s.count,
                      .result = returns_value(p) ? gpu_result_slot(share) : NULL};

    arguments *a = &k->arguments;
    arrange(a, v, p, device_arrays, s, (uintptr_t)k->result);
    if (k->result && a->result_at == NOWHERE)
        a->word[a->count++] = (uintptr_t)k->result;
    a->word[a->count] = (uintptr_t)&k->context;
    return true;
}

void gpu_kernel_release(gpu_kernel *k) {
    gpu_free(k->context.scratch);
    *k = (gpu_kernel){0};
}

int gpu_kernel_prepare(void *kernel) {
    const gpu_kernel *k = kernel;
    isalab_function *prepare = k->variant->declared->prepare;
    return prepare ? CALL(NATIVE, int, prepare, &k->arguments) : 0;
}

int gpu_kernel_launch(void *kernel) {
    gpu_kernel *k = kernel;
    const variant *v = k->variant;
    if (!v->file || !v->file->launch)
        return CALL(NATIVE, int, v->declared->entry, &k->arguments);
    void *places[MAX_ARGUMENTS];
    for (size_t i = 0; i < MAX_ARGUMENTS; i++)
        places[i] = &k->arguments.word[i];
    return v->file->launch(v->declared->entry, k->n, places, k->result, &k->context);
}

double gpu_kernel_result(const gpu_kernel *k) {
    uint64_t result = 0;
    if (k->result)
        gpu_copy(&result, k->result, sizeof result);
    return element_value(k->variant->type, &result);
}

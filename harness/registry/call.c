/* Every kernel argument is an integer or a pointer, and in both calling conventions a function ignores
 * arguments beyond its own. So one call of MAX_ARGUMENTS words serves every workload. */
#include "registry/call.h"

#include "platform/cpu.h"
#include "platform/gpu.h"

#define WORDS uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t
#define CALL(abi, Result, entry, w)                                                                          \
    ((Result(__attribute__((abi)) *)(WORDS))(entry))((w)[0], (w)[1], (w)[2], (w)[3], (w)[4], (w)[5], (w)[6], \
                                                     (w)[7])

bool kernel_load(const variant *v, text *note) {
    text flags = text_of("%s", v->declared->cpu_flags);
    *note = (text){""};
    for (char *rest = flags.s, *flag; (flag = strsep(&rest, " ,"));)
        if (*flag && !cpu_has(flag)) {
            *note = text_of("this CPU lacks %s", flag);
            return false;
        }
    if (v->on_gpu && !gpu_open(note))
        return false;
    return !v->declared->library || v->declared->library(note->s, sizeof note->s);
}

arguments cpu_arguments(const problem *p, span s) {
    arguments a = {{0}};
    p->workload->arguments(p, p->arrays, s, a.word);
    return a;
}

/* A function for each convention, because gcc merges calls that differ in nothing else. */
#define DEFINE_CALLER(abi)                                                                                   \
    __attribute__((noinline)) static double call_##abi(const variant *v, const uintptr_t word[]) {           \
        isalab_function *entry = v->declared->entry;                                                         \
        if (!v->workload->judge)                                                                             \
            return CALL(abi, void, entry, word), 0;                                                          \
        return v->type == I32   ? (double)CALL(abi, int32_t, entry, word)                                    \
               : v->type == F32 ? (double)CALL(abi, float, entry, word)                                      \
                                : CALL(abi, double, entry, word);                                            \
    }
DEFINE_CALLER(sysv_abi)
DEFINE_CALLER(ms_abi)

double cpu_call(const variant *v, const arguments *a) {
    return v->win64 ? call_ms_abi(v, a->word) : call_sysv_abi(v, a->word);
}

bool gpu_kernel_bind(gpu_kernel *k, const variant *v, int block, const problem *p,
                     void *const device_arrays[]) {
    size_t needed = v->declared->scratch ? v->declared->scratch(p->n) : 0;
    isalab_gpu context = gpu_context(block);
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
    *k = (gpu_kernel){.variant = v, .context = context};

    size_t count = p->workload->arguments(p, device_arrays, (span){0, p->n}, k->arguments.word);
    if (p->workload->judge)
        k->arguments.word[count++] = (uintptr_t)gpu_result_slot();
    k->arguments.word[count] = (uintptr_t)&k->context;
    return true;
}

void gpu_kernel_release(gpu_kernel *k) {
    gpu_free(k->context.scratch);
    *k = (gpu_kernel){0};
}

int gpu_kernel_prepare(void *kernel) {
    const gpu_kernel *k = kernel;
    isalab_function *prepare = k->variant->declared->prepare;
    return prepare ? CALL(sysv_abi, int, prepare, k->arguments.word) : 0;
}

int gpu_kernel_launch(void *kernel) {
    const gpu_kernel *k = kernel;
    return CALL(sysv_abi, int, k->variant->declared->entry, k->arguments.word);
}

double gpu_kernel_result(const gpu_kernel *k) {
    union {
        int32_t i32;
        float f32;
        double f64;
    } result = {0};
    gpu_copy(&result, gpu_result_slot(), sizeof result);
    return k->variant->type == I32 ? result.i32 : k->variant->type == F32 ? (double)result.f32 : result.f64;
}

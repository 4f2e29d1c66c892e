/* How a C or CUDA kernel joins the harness. A kernel file includes its workload's contract, such as
 * <isalab/dot.h>, and ends with a line for each element type:
 *
 *     VARIANT(dot, i32, mine, "avx2", my_dot);
 *     VARIANT(dot, f32, mine, "", my_launcher<float>, .role = "step", .block = 512);
 *
 * The arguments are the workload, the type, the variant's name, the CPU flags that it needs (as
 * /proc/cpuinfo spells them, "" for none), the function, and then options: see isalab_variant.
 * CUDA files must give options in the order of ISALAB_OPTIONS. asm/variant.inc is the NASM form. */
#ifndef ISALAB_VARIANT_H
#define ISALAB_VARIANT_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct isalab_shape;
struct isalab_tasks;

typedef int8_t isalab_i8;
typedef int16_t isalab_i16;
typedef int32_t isalab_i32;
typedef int64_t isalab_i64;
typedef uint8_t isalab_u8;
typedef uint16_t isalab_u16;
typedef uint32_t isalab_u32;
typedef uint64_t isalab_u64;
typedef float isalab_f32;
typedef double isalab_f64;

/* What the harness lends to a GPU launcher. Fields are only ever added, at the end. */
typedef struct isalab_gpu {
    struct CUstream_st *stream; /* a cudaStream_t: queue all work here, and do not wait for it */
    void *scratch;              /* device memory that keeps its contents from call to call */
    size_t scratch_bytes;       /* at least what the `scratch` option asked for */
    int block;                  /* threads a block: a multiple of 32, up to 1024 */
    int multiprocessors;
    int threads_per_multiprocessor;
    size_t l2_bytes;
    void (*begin_step)(const char *name); /* for isalab_step */
    size_t side; /* of a cache block: from --side, or else the `side` option; 0 without that option */
} isalab_gpu;

/* Has the work that is queued from here on, up to the next step, timed under this name too. A launcher may
 * use up to 8 names of up to 31 characters. */
static inline void isalab_step(const isalab_gpu *gpu, const char *name) {
    if (gpu->begin_step)
        gpu->begin_step(name);
}

#define ISALAB_OWN_BLOCK (-1)

/* role     debug, c, scalar, simd (the baselines), step, gpu, tuned, peer, inexact or user (the default)
 * about    one sentence for the report
 * rung     the place in the report's ladder of variants, low numbers first
 * abi      "sysv" (the default) or "win64"
 * library  loads what the kernel needs, once a process; writes its version, or why it is missing
 * block    GPU: threads a block unless --block says otherwise (default 256); or ISALAB_OWN_BLOCK if the
 *          launcher chooses them, as a peer does
 * scratch  GPU: bytes of isalab_gpu.scratch needed for n elements
 * prepare  GPU: has the launcher's signature, and runs once on new scratch, before the first call. For
 *          tasks it runs twice, and the second is timed
 * tile     elements that the kernel takes at a time: check also tries the lengths around its multiples
 * takes    for views: whether it can take this shape, which is otherwise skipped. It may not read an index
 * side     GPU, for tasks: the side of the blocks that it cuts a big matrix of this order into, unless --side
 *          says otherwise
 * task_scratch  GPU, for tasks: as scratch, for these tasks. It may not read their arrays
 * largest  C and CUDA: the largest n that it can take, as with a library that counts in an int. Larger are
 *          skipped
 * threads  C: it shares out its own work, and so is called once with the whole problem. This is told how many
 *          threads the next calls get, and 1 after them; both are untimed. It returns NULL, or why it cannot
 *          use that many. For OpenMP, give isalab_openmp
 * dimension_scratch  GPU, for a reference: as scratch, for these dimensions, in the order of its parameters
 * bare     C, built in: for a kernel on a unit whose rate changes, such as AMX. It runs that unit flat out
 * for a moment, and returns the operations that the kernel would be credited with for that. It is timed
 *          before and after each turn
 */
#define ISALAB_OPTIONS(Function)                                                                             \
    const char *role;                                                                                        \
    const char *about;                                                                                       \
    long rung;                                                                                               \
    const char *abi;                                                                                         \
    bool (*library)(char *text, size_t size);                                                                \
    long block;                                                                                              \
    size_t (*scratch)(size_t n);                                                                             \
    Function *prepare;                                                                                       \
    long tile;                                                                                               \
    bool (*takes)(const struct isalab_shape *shape);                                                         \
    size_t (*side)(size_t order, size_t l2_bytes);                                                           \
    size_t (*task_scratch)(const struct isalab_tasks *tasks, const isalab_gpu *gpu);                         \
    long largest;                                                                                            \
    const char *(*threads)(int count);                                                                       \
    size_t (*dimension_scratch)(const size_t dimensions[]);                                                  \
    double (*bare)(void);

/* The harness itself sets the number of OpenMP's threads, and pins them. */
static inline const char *isalab_openmp(int count) {
    (void)count;
    return NULL;
}

typedef void isalab_function(void);

/* asm/variant.inc and asm/variant_gnu.inc lay out the same fields, eight bytes each. */
typedef struct isalab_variant {
    const char *workload, *type, *name, *cpu_flags, *language;
    isalab_function *entry;
    ISALAB_OPTIONS(isalab_function)
    const char *source; /* the file */
} isalab_variant;

#ifdef __cplusplus
extern "C" void isalab_register(const isalab_variant *declared);
#else
void isalab_register(const isalab_variant *declared);
#endif

#define ISALAB_TYPE_i8() isalab_i8
#define ISALAB_TYPE_i16() isalab_i16
#define ISALAB_TYPE_i32() isalab_i32
#define ISALAB_TYPE_i64() isalab_i64
#define ISALAB_TYPE_u8() isalab_u8
#define ISALAB_TYPE_u16() isalab_u16
#define ISALAB_TYPE_u32() isalab_u32
#define ISALAB_TYPE_u64() isalab_u64
#define ISALAB_TYPE_f32() isalab_f32
#define ISALAB_TYPE_f64() isalab_f64

/* A space before the bracket means nothing to a macro that exists, and stays in the text of any other. */
#define ISALAB_QUOTE(...) #__VA_ARGS__
#define ISALAB_LENGTH(...) sizeof(ISALAB_QUOTE(__VA_ARGS__))
#define ISALAB_EXISTS(macro, ...)                                                                            \
    (ISALAB_LENGTH(macro(__VA_ARGS__)) == ISALAB_LENGTH(macro /**/ (__VA_ARGS__)))

#define VARIANT(workload, type, name, cpu_flags, function, ...)                                              \
    static_assert(ISALAB_EXISTS(ISALAB_SIGNATURE_##workload, T, f),                                          \
                  "there is no workload " #workload ", or <isalab/" #workload ".h> was not included");       \
    static_assert(ISALAB_EXISTS(ISALAB_TYPE_##type, ),                                                       \
                  "the type must be i8 to i64, u8 to u64, f32 or f64, not " #type);                          \
    ISALAB_DEFINE(workload##_##type##_##name, ISALAB_SIGNATURE_##workload, isalab_##type, #workload, #type,  \
                  #name, cpu_flags, function, __VA_ARGS__)

#ifdef __CUDACC__

template <typename Launcher>
struct isalab_options {
    ISALAB_OPTIONS(Launcher)
};

template <typename Launcher>
isalab_variant isalab_describe(const char *workload, const char *type, const char *name, const char *flags,
                               const char *source, Launcher *launcher, isalab_options<Launcher> o) {
    auto *entry = reinterpret_cast<isalab_function *>(launcher);
    auto *prepare = reinterpret_cast<isalab_function *>(o.prepare);
    return {workload, type,    name,   flags,          "cuda",    entry,     o.role,
            o.about,  o.rung,  o.abi,  o.library,      o.block,   o.scratch, prepare,
            o.tile,   o.takes, o.side, o.task_scratch, o.largest, o.threads, o.dimension_scratch,
            o.bare,   source};
}

/* Naming the launcher's type is what rejects a wrong signature. */
#define ISALAB_DEFINE(id, SIGNATURE, T, workload, type, name, flags, function, ...)                          \
    typedef SIGNATURE##_GPU(T, id##_signature);                                                              \
    __attribute__((constructor)) static void id##_register() {                                               \
        static const isalab_variant variant =                                                                \
            isalab_describe<id##_signature>(workload, type, name, flags, __FILE__, function, {__VA_ARGS__}); \
        isalab_register(&variant);                                                                           \
    }                                                                                                        \
    static_assert(true, "takes the semicolon")

#else

/* The descriptor is static data, so the code that runs before main is a single call. Filling it in at run
 * time could use AVX in a file compiled for AVX, and trap on an older CPU. */
#define ISALAB_DEFINE(id, SIGNATURE, T, workload_, type_, name_, flags, function, ...)                       \
    typedef SIGNATURE(T, id##_signature);                                                                    \
    static const isalab_variant id##_variant = {.workload = workload_,                                       \
                                                .type = type_,                                               \
                                                .name = name_,                                               \
                                                .cpu_flags = flags,                                          \
                                                .language = "c",                                             \
                                                .source = __FILE__,                                          \
                                                .entry = (isalab_function *)(function),                      \
                                                __VA_ARGS__};                                                \
    __attribute__((constructor)) static void id##_register(void) {                                           \
        isalab_register(&id##_variant);                                                                      \
    }                                                                                                        \
    _Static_assert(__builtin_types_compatible_p(__typeof__(function), id##_signature),                       \
                   #function " lacks the signature in isalab/" workload_ ".h for " type_)

#endif
#endif

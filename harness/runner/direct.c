/* Calls a function of any signature from C, on the CPU that isalab runs on. */
#include "runner/arguments.h"

#include "base/alloc.h"
#include "isa/host.h"
#include <isalab/reference.h>

/* Win64's registers for arguments are among those of Linux's convention. */
void prepare_direct_call(ready_arguments *a) {
    static const int in_order[] = {HOST_ARGUMENT_REGISTERS};
    for (const placed_argument *x = a->list.items; x < a->list.items + a->list.count; x++) {
        if (x->reg == ON_STACK)
            a->stack[x->word] = x->bits;
        else if (x->reg >= FIRST_VECTOR)
            memcpy(&a->vector[x->reg - FIRST_VECTOR], &x->bits, sizeof x->bits);
        for (size_t i = 0; i < COUNT_OF(in_order); i++)
            if (x->reg == in_order[i])
                a->general[i] = x->bits;
    }
}

/* A function ignores arguments beyond its own, so a call in Linux's convention that fills every register for
 * arguments serves any signature. It serves Win64 too: such a function preserves more registers, and takes
 * the first four words of the stack as its home space. */
#define FOUR(words, at) (words)[at], (words)[(at) + 1], (words)[(at) + 2], (words)[(at) + 3]
#define FOUR_OF(T) T, T, T, T
#ifdef __x86_64__
#define GENERAL(a) FOUR((a)->general, 0), (a)->general[4], (a)->general[5]
#define GENERAL_TYPES FOUR_OF(uint64_t), uint64_t, uint64_t
#define RESULT_VECTORS 2
#else
#define GENERAL(a) FOUR((a)->general, 0), FOUR((a)->general, 4)
#define GENERAL_TYPES FOUR_OF(uint64_t), FOUR_OF(uint64_t)
#define RESULT_VECTORS 4
#endif

/* With no floating-point registers left, and no others, Linux passes what follows on the stack. A variadic
 * prototype lets one type serve for a short stack and a long one. */
#define CALL(Result, entry, a, ...)                                                                          \
    ((Result(*)(GENERAL_TYPES, FOUR_OF(double), FOUR_OF(double), ...))(entry))(                              \
        GENERAL(a), FOUR((a)->vector, 0), FOUR((a)->vector, 4), __VA_ARGS__)
#define CALL_WITH_STACK(Result, entry, a, stack)                                                             \
    ((a)->list.stack_words ? CALL(Result, entry, a, FOUR(stack, 0), FOUR(stack, 4), FOUR(stack, 8),          \
                                  FOUR(stack, 12), FOUR(stack, 16))                                          \
                           : CALL(Result, entry, a, FOUR(stack, 0)))

/* Each of these types is returned in the same registers as any struct of its kind. */
typedef struct {
    uint64_t words[2];
} in_generals;
typedef struct {
    uint64_t general;
    double vector;
} in_both;
typedef struct {
    double words[RESULT_VECTORS];
} in_vectors;
typedef struct {
    uint64_t words[ISALAB_LARGEST_STRUCT / sizeof(uint64_t)];
} in_memory;

static void call_for_struct(isalab_function *entry, const ready_arguments *a) {
    const struct_return *r = &a->list.returned;
    size_t vectors = 0;
    for (size_t i = 0; i < r->count; i++)
        vectors += r->pieces[i].reg >= FIRST_VECTOR;
    union {
        in_generals generals;
        in_both both;
        in_vectors vectors;
        in_memory memory;
    } got;
    if (!r->count)
        got.memory = CALL_WITH_STACK(in_memory, entry, a, a->stack);
    else if (!vectors)
        got.generals = CALL_WITH_STACK(in_generals, entry, a, a->stack);
    else if (vectors < r->count)
        got.both = CALL_WITH_STACK(in_both, entry, a, a->stack);
    else
        got.vectors = CALL_WITH_STACK(in_vectors, entry, a, a->stack);
    memcpy(a->list.returned_to, &got, r->count ? 0 : a->list.returned_bytes);
    for (size_t i = 0; i < r->count; i++) {
        size_t word = vectors && vectors < r->count ? r->pieces[i].reg >= FIRST_VECTOR : i;
        memcpy(a->list.returned_to + r->pieces[i].offset, &got.memory.words[word], r->pieces[i].bytes);
    }
}

uint64_t call_directly(isalab_function *entry, ready_arguments *a) {
    uint64_t bits = a->result = 0;
    if (a->list.returned_to) {
        call_for_struct(entry, a);
    } else if (a->list.result_register < FIRST_VECTOR) {
        bits = CALL_WITH_STACK(uint64_t, entry, a, a->stack);
    } else {
        double returned = CALL_WITH_STACK(double, entry, a, a->stack);
        memcpy(&bits, &returned, sizeof bits);
    }
    return a->list.has_result_pointer ? a->result : bits;
}

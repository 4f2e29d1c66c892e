/* Places arguments by a convention, and calls a function with them from C. */
#include "isa/arguments.h"

#include <assert.h>
#include <isalab/reference.h>

/* Win64's registers for arguments are among those of Linux's convention. */
static size_t native_position(int reg) {
    size_t position = 0;
    while (conventions->argument_registers[position] != reg)
        position++;
    return position;
}

void add_argument(argument_list *list, uint64_t bits, bool is_a_float) {
    const convention *abi = list->abi;
    size_t of_its_kind = is_a_float ? list->floats++ : list->integers++;
    size_t position = abi->counts_by_position ? list->count : of_its_kind;
    location *at = &list->where[list->count];
    assert(list->count < MAX_ARGUMENTS);
    list->bits[list->count++] = bits;
    if (position >= (is_a_float ? abi->float_register_count : abi->argument_register_count)) {
        *at = (location){ON_STACK, abi->home_bytes / sizeof bits + list->stack_words++};
        list->stack[at->word] = bits;
    } else if (is_a_float) {
        *at = (location){.reg = FIRST_VECTOR + (int)position};
        memcpy(&list->vector[position], &bits, sizeof bits);
    } else {
        *at = (location){.reg = abi->argument_registers[position]};
        list->general[native_position(at->reg)] = bits;
    }
}

/* A function ignores arguments beyond its own, so a call in Linux's convention that fills every register for
 * arguments serves any signature. It serves Win64 too: such a function preserves more registers, and takes
 * the first four words of the stack as its home space. */
#define FOUR(words, at) (words)[at], (words)[(at) + 1], (words)[(at) + 2], (words)[(at) + 3]
#define FOUR_OF(T) T, T, T, T
#ifdef __x86_64__
#define GENERAL(list) FOUR((list)->general, 0), (list)->general[4], (list)->general[5]
#define GENERAL_TYPES FOUR_OF(uint64_t), uint64_t, uint64_t
#define RESULT_VECTORS 2
#else
#define GENERAL(list) FOUR((list)->general, 0), FOUR((list)->general, 4)
#define GENERAL_TYPES FOUR_OF(uint64_t), FOUR_OF(uint64_t)
#define RESULT_VECTORS 4
#endif

/* With no floating-point registers left, and no others, Linux passes what follows on the stack. A variadic
 * prototype lets one type serve for a short stack and a long one. */
#define CALL(Result, entry, list, ...)                                                                       \
    ((Result(*)(GENERAL_TYPES, FOUR_OF(double), FOUR_OF(double), ...))(entry))(                              \
        GENERAL(list), FOUR((list)->vector, 0), FOUR((list)->vector, 4), __VA_ARGS__)
#define CALL_WITH_STACK(Result, entry, list, stack)                                                          \
    ((list)->stack_words ? CALL(Result, entry, list, FOUR(stack, 0), FOUR(stack, 4), FOUR(stack, 8),         \
                                FOUR(stack, 12), FOUR(stack, 16))                                            \
                         : CALL(Result, entry, list, FOUR(stack, 0)))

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

static void call_for_struct(isalab_function *entry, const argument_list *list) {
    const struct_return *r = &list->returned;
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
        got.memory = CALL_WITH_STACK(in_memory, entry, list, list->stack);
    else if (!vectors)
        got.generals = CALL_WITH_STACK(in_generals, entry, list, list->stack);
    else if (vectors < r->count)
        got.both = CALL_WITH_STACK(in_both, entry, list, list->stack);
    else
        got.vectors = CALL_WITH_STACK(in_vectors, entry, list, list->stack);
    memcpy(list->result, &got, r->count ? 0 : list->result_bytes);
    for (size_t i = 0; i < r->count; i++) {
        size_t word = vectors && vectors < r->count ? r->pieces[i].reg >= FIRST_VECTOR : i;
        memcpy(list->result + r->pieces[i].offset, &got.memory.words[word], r->pieces[i].bytes);
    }
}

uint64_t call_directly(isalab_function *entry, const argument_list *list, bool returns_a_float) {
    if (list->result) {
        call_for_struct(entry, list);
        return 0;
    }
    if (!returns_a_float)
        return CALL_WITH_STACK(uint64_t, entry, list, list->stack);
    double returned = CALL_WITH_STACK(double, entry, list, list->stack);
    uint64_t bits;
    memcpy(&bits, &returned, sizeof bits);
    return bits;
}

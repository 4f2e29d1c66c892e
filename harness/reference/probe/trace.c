/* The hooks that -fsanitize-coverage calls, under the names that kit/build-reference gives them; and the
 * constants that a reference compares with, which they show. */
#include "reference/probe/trace.h"

#include "reference/probe/experiments.h"
#include <math.h>
#include <stdlib.h>

#define CALLER() ((uintptr_t)__builtin_return_address(0))

static size_t block_count;
static block_set *noted;

size_t blocks_entered(void) {
    return block_count;
}

void note_blocks_in(block_set *set) {
    noted = set;
}

/* The set is never more than half full, so there is always an empty slot. */
static size_t slot_of(const block_set *set, uintptr_t address) {
    size_t slot = address % MOST_BLOCKS;
    while (set->addresses[slot] && set->addresses[slot] != address)
        slot = (slot + 1) % MOST_BLOCKS;
    return slot;
}

bool has_block(const block_set *set, uintptr_t address) {
    return set->addresses[slot_of(set, address)] || set->count == MOST_BLOCKS / 2;
}

void isalab_trace_pc(void);
void isalab_trace_pc(void) {
    block_count++;
    if (noted && !has_block(noted, CALLER())) {
        noted->addresses[slot_of(noted, CALLER())] = CALLER();
        noted->count++;
    }
}

/* A comparison in the code. A constant is a side that never changes while the other does. */
enum { MOST_COMPARISONS = 1024 };
static struct comparison {
    long double sides[2];
    uintptr_t site;
    bool varies[2];
} comparisons[MOST_COMPARISONS];
static bool is_noting_comparisons;

static void note_comparison(uintptr_t site, long double left, long double right) {
    size_t slot = site % MOST_COMPARISONS;
    for (size_t tries = 0; comparisons[slot].site && comparisons[slot].site != site; tries++) {
        if (tries == MOST_COMPARISONS)
            return;
        slot = (slot + 1) % MOST_COMPARISONS;
    }
    struct comparison *c = &comparisons[slot];
    if (!c->site)
        *c = (struct comparison){{left, right}, site, {false, false}};
    c->varies[0] |= c->sides[0] != left;
    c->varies[1] |= c->sides[1] != right;
}

#define COMPARISON_HOOK(name, Operand, Value)                                                                \
    void isalab_trace_##name(Operand left, Operand right);                                                   \
    void isalab_trace_##name(Operand left, Operand right) {                                                  \
        if (is_noting_comparisons)                                                                           \
            note_comparison(CALLER(), (long double)(Value)left, (long double)(Value)right);                  \
    }
#define INTEGER_HOOKS(bytes, bits)                                                                           \
    COMPARISON_HOOK(cmp##bytes, uint##bits##_t, int##bits##_t)                                               \
    COMPARISON_HOOK(const_cmp##bytes, uint##bits##_t, int##bits##_t)
INTEGER_HOOKS(1, 8)
INTEGER_HOOKS(2, 16)
INTEGER_HOOKS(4, 32)
INTEGER_HOOKS(8, 64)
COMPARISON_HOOK(cmpf, float, float)
COMPARISON_HOOK(cmpd, double, double)

/* The labels come after their number and their width in bits. */
void isalab_trace_switch(uint64_t value, const uint64_t *cases);
void isalab_trace_switch(uint64_t value, const uint64_t *cases) {
    for (size_t i = 0; i < cases[0] && is_noting_comparisons; i++)
        note_comparison(CALLER() * 257 + i, (int64_t)cases[2 + i], (int64_t)value);
}

static void add_constant(traits *found, long double value) {
    size_t i = 0;
    while (i < found->constant_count && found->constants[i] != value)
        i++;
    if (i == found->constant_count && i < MOST_CONSTANTS && isfinite(value))
        found->constants[found->constant_count++] = value + 0;
}

static int by_value(const void *a, const void *b) {
    long double first = *(const long double *)a, second = *(const long double *)b;
    return (first > second) - (first < second);
}

/* The numbers in its source come first: clang does not trace comparisons of floats, and fminf makes none. The
 * trace adds what the compiler has worked out, such as 1 << 10 or an enum's constant. */
void find_constants(trial *t) {
    enum { DRAWS = 24 };
    const isalab_reference *d = t->reference->described;
    for (size_t i = 0; i < d->literal_count; i++)
        add_constant(&t->reference->traits, (long double)d->literals[i]);
    is_noting_comparisons = true;
    for (size_t data = 0; trial_goes_on(t, data, DATA_DRAWN + DRAWS); data++)
        if (choose_data(t, data))
            trial_run(t, ISALAB_TRACED);
    is_noting_comparisons = false;
    for (const struct comparison *c = comparisons; c < comparisons + MOST_COMPARISONS; c++)
        if (c->varies[0] != c->varies[1])
            add_constant(&t->reference->traits, c->sides[c->varies[0]]);
    qsort(t->reference->traits.constants, t->reference->traits.constant_count, sizeof(long double), by_value);
}

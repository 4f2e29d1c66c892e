/* Places a problem's arrays for one call, and finds what the call did outside its outputs. */
#include "check/arena.h"

#include "base/system.h"
#include <stdlib.h>
#include <sys/param.h>

enum { ZONE = 1024 };

/* Around an input the bytes are NaN, or -1, which spoil any sum that reads them. Outputs get other bytes, or
 * a copy that ran over would replace one guard with its equal. Before a string they are zeros, as at the end
 * of another. */
static char guard_byte(const problem *p, size_t array, bool is_before) {
    const array_info *x = &p->workload->arrays[array];
    return (char)(x->is_output ? 0x5A : x->is_string && is_before ? 0 : 0xFF);
}

/* An array's edges must be at the same offsets on both sides, so the host and the GPU round up in turn. */
static bool open_slot(arena_slot *slot, runner *r, size_t bytes, bool on_gpu) {
    if (!(r && !on_gpu ? pages_map_shared(&slot->host, bytes, true) : pages_map(&slot->host, bytes)))
        return false;
    if (on_gpu) {
        const gpu_reply made = gpu_ask(r, (gpu_command){GPU_ALLOCATE_GUARDED, .bytes = slot->host.bytes});
        slot->device = (gpu_guarded){made.memory, MAX(made.bytes, slot->host.bytes), made.ok};
        pages_unmap(&slot->host);
        if (!slot->device.start || !pages_map(&slot->host, slot->device.bytes))
            return false;
    } else {
        slot->theirs = view_of_pages(r, &slot->host, false);
    }
    bytes = roundup(bytes, (size_t)CACHE_LINE);
    return (slot->original = aligned_alloc(CACHE_LINE, bytes)) &&
           (!on_gpu || (slot->other = aligned_alloc(CACHE_LINE, bytes)));
}

bool arena_open(arena *a, const variant *v, runner *r, const scenario all[], size_t count,
                const call_options *options) {
    size_t most[MAX_ARRAYS] = {0}, total = 0, judging = 0;
    for (const scenario *s = all; s < all + count; s++) {
        problem p = problem_of(v, s, options);
        judging = MAX(judging, cost_of(&p).judge_bytes);
        for (size_t i = 0; i < array_count(v->workload); i++)
            most[i] = MAX(most[i], bytes_of(&p, i) + element_bytes(&p, i));
    }
    for (size_t i = 0; i < MAX_ARRAYS; i++)
        total += most[i];
    *a = (arena){.runner = r};
    bool ok = (v->on_gpu ? 3 : 2) * total + judging <= memory_available();
    for (size_t i = 0; ok && i < array_count(v->workload); i++)
        ok = open_slot(&a->slots[i], r, ZONE + CACHE_LINE + most[i] + ZONE, takes_device_arrays(v));
    return ok;
}

void arena_close(arena *a) {
    for (arena_slot *slot = a->slots; slot < a->slots + MAX_ARRAYS; slot++) {
        if (slot->device.start)
            gpu_tell(a->runner, (gpu_command){GPU_FREE_GUARDED, slot->device.has_guards, slot->device.start,
                                              .bytes = slot->device.bytes});
        pages_unmap(&slot->host);
        free(slot->original);
        free(slot->other);
    }
    free(a->filled.expected);
}

static void fill_whole(problem *p) {
    p->sum = p->workload->answers->fill(p, whole_span(p));
}

/* Calls in a row may differ only in where the arrays lie. `filled` is one of the arena's two. */
static void fill_unless_filled(arena *a, problem *filled, const problem *p) {
    if (filled->workload && filled->n == p->n && filled->data == p->data && filled->draw == p->draw &&
        filled->case_name == p->case_name && filled->details == p->details &&
        memcmp(filled->scalars, p->scalars, sizeof p->scalars) == 0 &&
        memcmp(&filled->shape, &p->shape, sizeof p->shape) == 0)
        return;
    free(filled->expected);
    *filled = *p;
    filled->expected = NULL;
    for (size_t i = 0; i < array_count(p->workload); i++)
        filled->arrays[i] = filled == &a->other ? a->slots[i].other : a->slots[i].original;
    problem_fill(filled, fill_whole);
}

static void lay_out(arena *a, const problem *p, size_t array, int place) {
    arena_slot *slot = &a->slots[array];
    size_t bytes = bytes_of(p, array);
    slot->offset = place == AT_START ? 0
                   : place == AT_END ? slot->host.bytes - bytes
                                     : ZONE + (size_t)place * element_bytes(p, array);
    slot->window_start = slot->offset < ZONE ? 0 : slot->offset - ZONE;
    slot->window_end = place == AT_END ? slot->host.bytes : slot->offset + bytes + ZONE;

    char *start = slot->host.start, *end = start + slot->offset + bytes;
    memset(start + slot->window_start, guard_byte(p, array, true), slot->offset - slot->window_start);
    memset(end, guard_byte(p, array, false), (size_t)(start + slot->window_end - end));
    bool is_output = p->workload->arrays[array].is_output;
    if (is_output && reset_source(p, array) == NOT_RESET)
        memset(start + slot->offset, POISON, bytes);
    else
        memcpy(start + slot->offset, a->slots[is_output ? reset_source(p, array) : array].original, bytes);
}

void arena_set_up(arena *a, problem *p, const int place[]) {
    fill_unless_filled(a, &a->filled, p);
    p->sum = a->filled.sum;
    p->expected = a->filled.expected;
    p->redraws = a->filled.redraws;
    for (size_t i = 0; i < array_count(p->workload); i++) {
        arena_slot *slot = &a->slots[i];
        lay_out(a, p, i, place[i]);
        p->arrays[i] = slot->host.start + slot->offset;
        a->their_arrays[i] = (slot->device.start ? slot->device.start : slot->theirs.start) + slot->offset;
        if (slot->device.start)
            copy_to_runner(a->runner, GPU_COPY, slot->device.start + slot->window_start,
                           slot->host.start + slot->window_start, slot->window_end - slot->window_start);
    }
}

/* They are drawn like any data, since an input may be an index. */
void arena_send_other_inputs(arena *a, const problem *p) {
    problem other = *p;
    other.draw = p->data == DATA_DRAWN ? 0 : p->draw;
    other.data = DATA_EXACT;
    other.change = 1;
    fill_unless_filled(a, &a->other, &other);
    free(a->other.expected);
    a->other.expected = NULL;
    for (size_t i = 0; i < array_count(p->workload); i++) {
        size_t source = p->workload->arrays[i].is_output ? reset_source(p, i) : i;
        if (source != NOT_RESET)
            copy_to_runner(a->runner, GPU_COPY, a->their_arrays[i], a->slots[source].other, bytes_of(p, i));
    }
}

/* NULL if every byte has the value. */
static const char *first_other(const char *from, const char *to, char value) {
    if (from == to || (*from == value && memcmp(from, from + 1, (size_t)(to - from - 1)) == 0))
        return NULL;
    while (*from == value)
        from++;
    return from;
}

problem arena_as_filled(const arena *a, const problem *p) {
    problem filled = *p;
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (!p->workload->arrays[i].is_output)
            filled.arrays[i] = a->slots[i].original;
    return filled;
}

bool arena_wrote_nothing(const arena *a, const problem *p) {
    for (size_t i = 0; i < array_count(p->workload); i++) {
        const char *now = p->arrays[i];
        size_t source = reset_source(p, i);
        if (p->workload->arrays[i].is_output &&
            (source == NOT_RESET ? first_other(now, now + bytes_of(p, i), (char)POISON) != NULL
                                 : memcmp(now, a->slots[source].original, bytes_of(p, i)) != 0))
            return false;
    }
    return writes_arrays(p->workload);
}

fault out_of_bounds(const problem *p, size_t array, const char *verb, long offset) {
    const char *name = p->workload->arrays[array].name;
    const long size = (long)element_bytes(p, array), index = (offset < 0 ? offset - size + 1 : offset) / size;
    return (fault){
        text_of("%s %s of %s, at %s[%ld]", verb, index < 0 ? "before the start" : "past the end", name, name,
                index),
        text_of(index < 0 ? A_GUESS "an index goes below 0, or a step backwards is wider than what is left"
                          : A_GUESS "a load or store is wider than the elements that are left, or the loop "
                                    "takes a step too many")};
}

static bool input_is_intact(const arena_slot *slot, const problem *p, size_t array, fault *f) {
    const char *now = p->arrays[array], *name = p->workload->arrays[array].name;
    if (memcmp(slot->original, now, bytes_of(p, array)) == 0)
        return true;
    size_t at = 0;
    while (slot->original[at] == now[at])
        at++;
    *f = (fault){text_of("wrote to its input %s, at %s[%zu]", name, name, at / element_bytes(p, array)),
                 {A_GUESS "a store goes through the wrong pointer, or has its operands the wrong way round"}};
    return false;
}

bool arena_is_intact(const arena *a, const problem *p, fault *f) {
    for (size_t i = 0; i < array_count(p->workload); i++) {
        const arena_slot *slot = &a->slots[i];
        char *start = slot->host.start, *array = p->arrays[i];
        if (slot->device.start)
            copy_from_runner(a->runner, GPU_COPY, start + slot->window_start,
                             slot->device.start + slot->window_start, slot->window_end - slot->window_start);
        const char *damage = first_other(start + slot->window_start, array, guard_byte(p, i, true));
        if (!damage)
            damage = first_other(array + bytes_of(p, i), start + slot->window_end, guard_byte(p, i, false));
        if (damage)
            *f = out_of_bounds(p, i, "wrote", damage - array);
        if (damage || (!p->workload->arrays[i].is_output && !input_is_intact(slot, p, i, f)))
            return false;
    }
    return true;
}

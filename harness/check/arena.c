#include "check/arena.h"

#include "base/hash.h"
#include "check/answer.h"
#include "platform/gpu.h"
#include <stdlib.h>

enum { ZONE = 1024, LINE = 64 };

/* Around an input the bytes are NaN, or -1, which spoil any sum that reads them. Outputs get other bytes, or
 * a copy that ran over would replace one guard with its equal. */
static char guard_byte(const problem *p, size_t array) {
    return (char)(p->workload->arrays[array].is_output ? 0x5A : 0xFF);
}

bool arena_open(arena *a, const problem *largest, bool on_gpu) {
    *a = (arena){0};
    for (size_t i = 0; i < array_count(largest->workload); i++) {
        arena_slot *slot = &a->slots[i];
        if (!pages_map(&slot->host, ZONE + LINE + array_bytes(largest) + ZONE))
            return false;
        slot->before = malloc(slot->host.bytes);
        slot->device = on_gpu ? gpu_allocate(slot->host.bytes) : NULL;
        if (!slot->before || (on_gpu && !slot->device))
            return false;
    }
    return true;
}

void arena_close(arena *a) {
    for (arena_slot *slot = a->slots; slot < a->slots + MAX_ARRAYS; slot++) {
        pages_unmap(&slot->host);
        free(slot->before);
        if (slot->device)
            gpu_free(slot->device);
    }
}

static void place(arena_slot *slot, const problem *p, size_t array, placement where) {
    size_t bytes = array_bytes(p), size = type_size(p->type);
    size_t scatter = hash_index(p->seed + (uint32_t)array, p->n * 2 * MAX_ARRAYS) % (LINE / size) * size;
    slot->offset = where == AT_START ? 0 : where == AT_END ? slot->host.bytes - bytes : ZONE + scatter;
    slot->window_start = slot->offset < ZONE ? 0 : slot->offset - ZONE;
    slot->window_end = where == AT_END ? slot->host.bytes : slot->offset + bytes + ZONE;

    char *start = slot->host.start, *end = start + slot->offset + bytes;
    memset(start + slot->window_start, guard_byte(p, array), slot->offset - slot->window_start);
    memset(end, guard_byte(p, array), (size_t)(start + slot->window_end - end));
    if (p->workload->arrays[array].is_output)
        memset(start + slot->offset, POISON, bytes);
}

void arena_set_up(arena *a, problem *p, placement where) {
    for (size_t i = 0; i < array_count(p->workload); i++) {
        place(&a->slots[i], p, i, where);
        p->arrays[i] = a->slots[i].host.start + a->slots[i].offset;
    }
    p->reference = p->workload->fill(p, (span){0, p->n});
    for (size_t i = 0; i < array_count(p->workload); i++) {
        const arena_slot *slot = &a->slots[i];
        if (!p->workload->arrays[i].is_output)
            memcpy(slot->before, p->arrays[i], array_bytes(p));
        if (slot->device) {
            gpu_copy(slot->device + slot->window_start, slot->host.start + slot->window_start,
                     slot->window_end - slot->window_start);
            a->device_arrays[i] = slot->device + slot->offset;
        }
    }
}

static bool holds_only(const char *bytes, size_t count, char value) {
    return count == 0 || (bytes[0] == value && memcmp(bytes, bytes + 1, count - 1) == 0);
}

bool arena_is_intact(const arena *a, const problem *p, text *why) {
    for (size_t i = 0; i < array_count(p->workload); i++) {
        const arena_slot *slot = &a->slots[i];
        char *start = slot->host.start;
        size_t end = slot->offset + array_bytes(p);
        if (slot->device)
            gpu_copy(start + slot->window_start, slot->device + slot->window_start,
                     slot->window_end - slot->window_start);
        const char *damage = NULL;
        if (!holds_only(start + slot->window_start, slot->offset - slot->window_start, guard_byte(p, i)))
            damage = "before the start of";
        else if (!holds_only(start + end, slot->window_end - end, guard_byte(p, i)))
            damage = "past the end of";
        else if (!p->workload->arrays[i].is_output && memcmp(slot->before, p->arrays[i], array_bytes(p)) != 0)
            damage = "to its input";
        if (damage) {
            *why = text_of("wrote %s %s", damage, p->workload->arrays[i].name);
            return false;
        }
    }
    return true;
}

/* Finds the region that each lane's address is in, has the checks look at the access, and makes it. */
#include "simulator/machine/access.h"

#include "base/alloc.h"
#include "simulator/checks/addresses.h"
#include "simulator/checks/counts.h"
#include "simulator/checks/races.h"
#include "simulator/checks/unset.h"
#include "simulator/machine/floats.h"
#include <stdlib.h>
#include <sys/param.h>

static region *shared_region(block *b, uint64_t address) {
    const module *m = running.module;
    const size_t number = (address - SHARED_WINDOW) / SHARED_SPACING;
    if (number > m->shared_count)
        return NULL;
    while (b->shared_count <= number)
        APPEND(b->shared, b->shared_count)->region = NULL;
    struct shared_variable *v = &b->shared[number];
    if (!v->region) {
        v->region = region_apart(SHARED_MEMORY, SHARED_WINDOW + number * SHARED_SPACING + SHARED_MARGIN,
                                 number ? m->shared[number - 1].bytes : running.shape.shared_bytes);
        v->region->name = number ? plain_name(m->shared[number - 1].name) : (text){""};
    }
    if (!v->is_fresh)
        mark_unset(v->region, 0, v->region->bytes);
    v->is_fresh = true;
    return v->region;
}

void free_shared_memory(block *b) {
    for (size_t k = 0; k < b->shared_count; k++)
        if (b->shared[k].region)
            region_free(b->shared[k].region);
    free(b->shared);
}

static region *region_for(warp *w, frame *f, uint64_t address) {
    if (address - SHARED_WINDOW < WINDOW_BYTES)
        return shared_region(w->block, address);
    if (address - PARAMETER_WINDOW < WINDOW_BYTES)
        return &running.parameters;
    if (address - LOCAL_WINDOW >= WINDOW_BYTES)
        return region_around(address);
    while (f->caller && address < f->locals.start)
        f = f->caller;
    return &f->locals;
}

const char *lane_bytes(warp *w, frame *f, const instruction *call, unsigned lane, uint64_t address,
                       unsigned bytes) {
    region *r = region_for(w, f, address);
    if (!r || !region_holds(r, address, bytes))
        refuse_address(&(warp_access){w, call, r, 1u << lane, .bytes = bytes}, address);
    return r->data + lane * r->lane_stride + (address - r->start);
}

static uint64_t base_of(const frame *f, const instruction *i) {
    return (i->flags & IN_FRAME ? f->locals.start : i->window) + i->offset;
}

/* A register of 32 bits holds an address in shared memory, which wraps around within its window. */
static uint64_t address_of(const frame *f, const instruction *i, unsigned lane) {
    const uint64_t address = base_of(f, i) + lane_value(f->banks, i->in[0], lane);
    return i->in[0].bytes == 8 ? address : i->window + (uint32_t)address;
}

/* Keeps the lanes whose address is in the region, and aligned. The others get an offset that is safe to read.
 * No region has 2^32 bytes, so the work is done in 32 bits. */
ALWAYS_INLINE void narrow_to_region(warp_access *a, const frame *f, unsigned address_bytes) {
    const region *r = a->region;
    const void *values = values_of(f->banks, a->instruction->in[0]);
    const uint64_t shift = base_of(f, a->instruction) - r->start - r->first;
    const uint32_t first = (uint32_t)r->first, room = (uint32_t)(r->end - first - a->bytes);
    const uint32_t low = (uint32_t)r->start + first, misaligned = a->bytes - 1;
    uint32_t fitting = 0;
#pragma omp simd reduction(| : fitting)
    for (unsigned lane = 0; lane < LANES; lane++) {
        const uint64_t whole = address_bytes == 8
                                   ? ((const uint64_t *)values)[lane] + shift
                                   : (uint32_t)(((const uint32_t *)values)[lane] + (uint32_t)shift);
        const uint32_t beyond = (uint32_t)whole,
                       faults = (uint32_t)(whole >> 32) | ((low + beyond) & misaligned);
        const uint32_t fits = -(uint32_t)((beyond <= room) & !faults);
        fitting |= LANE_BITS[lane] & fits;
        a->offsets[lane] = first + (beyond & fits);
    }
    a->lanes &= fitting;
}

static char *place_of(const warp_access *a, unsigned lane) {
    return a->region->data + lane * a->region->lane_stride + a->offsets[lane];
}

ALWAYS_INLINE uint64_t fetch(const char *place, unsigned bytes) {
    uint64_t bits = 0;
    memcpy(&bits, place, bytes);
    return bits;
}

/* Each size has a copy of this, in which memcpy is one instruction. */
ALWAYS_INLINE void load_sized(const warp_access *a, const frame *f, unsigned size) {
    const instruction *i = a->instruction;
    const size_t stride = a->region->lane_stride;
    for (size_t k = 0; k < i->output_count; k++) {
        const operand out = i->out[k];
        const char *data = a->region->data + k * size;
        char *values = values_of(f->banks, out);
        if (out.bytes == size && a->lanes == f->lanes && !stride)
#pragma GCC unroll 32
            for (size_t lane = 0; lane < LANES; lane++)
                memcpy(values + lane * size, data + a->offsets[lane], size);
        else
            EACH_LANE (lane, a->lanes)
                set_lane(values, out, lane,
                         extended(fetch(data + lane * stride + a->offsets[lane], size), i->type));
    }
}

ALWAYS_INLINE void store_sized(const warp_access *a, const frame *f, unsigned size) {
    const instruction *i = a->instruction;
    for (size_t k = 1; k < i->input_count; k++) {
        const operand in = i->in[k];
        const char *values = values_of(f->banks, in);
        char *data = a->region->data + (k - 1) * size;
        const size_t stride = a->region->lane_stride;
        EACH_LANE (lane, a->lanes)
            memcpy(data + lane * stride + a->offsets[lane], values + (size_t)lane * in.bytes, size);
    }
}

#define BY_SIZE(function, a, f, size)                                                                        \
    ((size) == 4   ? function(a, f, 4)                                                                       \
     : (size) == 8 ? function(a, f, 8)                                                                       \
     : (size) == 2 ? function(a, f, 2)                                                                       \
                   : function(a, f, 1))

/* An atomic add of f32 in global memory flushes subnormals to zero. */
static uint64_t atomic_result(const warp_access *a, uint64_t old, uint64_t b, uint64_t c) {
    static const opcode OPERATIONS[] = {[M_AND] = OP_AND, [M_OR] = OP_OR,   [M_XOR] = OP_XOR,
                                        [M_ADD] = OP_ADD, [M_MIN] = OP_MIN, [M_MAX] = OP_MAX};
    static const instruction FLUSHING = {.flags = FLUSHES, .type = T_F32, T_F32};
    const instruction *i = a->instruction;
    b = extended(b, i->type), old = extended(old, i->type);
    if (i->mode == M_INC)
        return old >= b ? 0 : old + 1;
    if (i->mode == M_DEC)
        return !old || old > b ? b : old - 1;
    if (i->mode == M_EXCH || i->mode == M_CAS)
        return i->mode == M_EXCH ? b : old == b ? c : old;
    if (!is_float_type(i->type))
        return integer_result(i, OPERATIONS[i->mode], i->type, M_NONE, old, b, 0, 0);
    return any_float_result(i->type == T_F32 && a->region->kind != SHARED_MEMORY ? &FLUSHING : i,
                            OPERATIONS[i->mode], old, b, 0);
}

static void update(const warp_access *a, const frame *f) {
    const instruction *i = a->instruction;
    bool changes = false;
    EACH_LANE (lane, a->lanes) {
        const uint64_t old = fetch(place_of(a, lane), a->bytes);
        const uint64_t bits =
            atomic_result(a, old, lane_value(f->banks, i->in[1], lane), lane_value(f->banks, i->in[2], lane));
        changes = changes || memcmp(&old, &bits, a->bytes) != 0;
        memcpy(place_of(a, lane), &bits, a->bytes);
        if (i->output_count)
            set_lane(values_of(f->banks, i->out[0]), i->out[0], lane, old);
    }
    a->warp->polls = changes && i->mode != M_EXCH ? 0 : a->warp->polls + 1;
}

static void note_written_range(const warp_access *a) {
    region *r = a->region;
    EACH_LANE (lane, a->lanes) {
        r->written_from = r->written_to ? MIN(r->written_from, a->offsets[lane]) : a->offsets[lane];
        r->written_to = MAX(r->written_to, (size_t)a->offsets[lane] + a->bytes);
    }
}

static void make_access(const warp_access *a, frame *f) {
    const instruction *i = a->instruction;
    region *r = a->region;
    const unsigned size = bytes_in(i->type);
    if (r->kind != PRIVATE_MEMORY && !r->is_constant) {
        if (size < 4 && r->granule_shift && !r->is_read_only)
            region_split_granules(r);
        if (running.counts_lines)
            count_access(a);
        if (!r->is_read_only)
            check_for_races(a, f);
    }
    follow_unset_values(a, f);
    if (i->opcode == OP_LD)
        BY_SIZE(load_sized, a, f, size);
    else if (i->opcode == OP_ST)
        BY_SIZE(store_sized, a, f, size);
    else
        update(a, f);
    if (i->opcode == OP_LD && i->flags & (IS_VOLATILE | IS_ATOMIC))
        a->warp->polls++;
    if (i->opcode != OP_LD && (r->kind == UNIFIED_MEMORY || r->kind == PINNED_MEMORY))
        note_written_range(a);
}

void access_memory(warp *w, path *p, const instruction *i, uint32_t lanes) {
    frame *f = p->frame;
    warp_access a;
    a.warp = w;
    a.instruction = i;
    a.bytes = bytes_in(i->type) * (i->opcode == OP_LD   ? i->output_count
                                   : i->opcode == OP_ST ? i->input_count - 1u
                                                        : 1);
    if (f->doubts[i->in[0].number].lanes & lanes)
        report_unset_use(w, f, i, i->in[0], lanes, "works out an address");
    for (; lanes; lanes &= ~a.lanes) {
        const uint64_t address = address_of(f, i, first_lane(lanes));
        a.region = region_for(w, f, address);
        a.lanes = lanes;
        if (!a.region || !region_holds(a.region, address, a.bytes) || address & (a.bytes - 1) ||
            (i->opcode != OP_LD && a.region->is_read_only))
            refuse_address(&a, address);
        if (i->in[0].bytes == 8)
            narrow_to_region(&a, f, 8);
        else
            narrow_to_region(&a, f, 4);
        make_access(&a, f);
        if (a.region->kind == SHARED_MEMORY && !f->caller)
            p->last_work = i;
    }
}

/* Passes doubt from memory to registers and back, and remembers where each unset value was first read. */
#include "simulator/checks/unset.h"

#include "base/alloc.h"
#include "simulator/checks/findings.h"

/* An origin is an index here. The first two are IS_SET, and a variable with no value. */
enum { A_VARIABLE = 1, FIRST_ORIGIN, MOST_ORIGINS = 1000 };
static struct source {
    const instruction *instruction;
    text memory; /* "" for a shuffle */
    bool is_shared;
} * sources;
static size_t source_count;

static origin origin_at(const instruction *i, const region *r) {
    size_t k = 0;
    while (k < source_count && sources[k].instruction != i)
        k++;
    if (k == MOST_ORIGINS)
        return A_VARIABLE;
    if (k == source_count)
        *APPEND(sources, source_count) =
            (struct source){i, r ? region_text(r) : (text){""}, r && r->kind == SHARED_MEMORY};
    return (origin)(FIRST_ORIGIN + k);
}

origin absent_lane_origin(const instruction *shuffle) {
    return origin_at(shuffle, NULL);
}

void mark_unset(region *r, size_t offset, size_t bytes) {
    memset(r->data + offset, UNSET_BYTE, bytes);
    region_mark(r, offset, bytes, NEVER_SET);
}

fault unset_fault(const char *use, origin from) {
    if (from == A_VARIABLE || from == NEVER_SET)
        return (fault){text_of("%s from a variable that was never given a value", use),
                       {"a variable in a kernel does not start at 0"}};
    const struct source *s = &sources[from - FIRST_ORIGIN];
    const text place = place_text(s->instruction->place);
    if (!s->memory.s[0])
        return (fault){
            text_of("%s from what the shuffle at %s took from a thread that had no part in it", use, place.s),
            {"a thread that has left, or that the block does not have, gives an undefined value: let "
             "the whole warp make the call, with 0 for threads past the end"}};
    return (fault){text_of("%s from a part of %s that nothing had set when it was read at %s", use,
                           s->memory.s, place.s),
                   text_of(s->is_shared
                               ? "shared memory does not start at 0: give every element that is read a "
                                 "value, those of threads past the end too, and then call __syncthreads"
                               : "device memory does not start at 0: set it with cudaMemset, a copy or "
                                 "a kernel before it is read or added to")};
}

static void report_use(const warp *w, const instruction *i, unsigned lane, origin from, const char *use) {
    if (is_news(OF_AN_UNSET_VALUE, i->place, i->place))
        report(
            FOUND_UNSET_VALUE,
            unset_fault(text_of("%s %s at %s", thread_text(w, lane).s, use, place_text(i->place).s).s, from));
}

void report_unset_use(const warp *w, const frame *f, const instruction *i, operand o, uint32_t lanes,
                      const char *use) {
    const doubt d = f->doubts[o.number];
    report_use(w, i, first_lane(d.lanes & lanes), (origin)d.from, use);
}

static uint32_t predicate(const frame *f, operand o) {
    return *(const uint32_t *)values_of(f->banks, o);
}

/* Instructions that pick bits may pick only set ones, so they need every operand to be unset. So does a
 * product of integers, which may be with 0. */
void spread_doubt(frame *f, const instruction *i, uint32_t lanes) {
    const uint32_t a = f->doubts[i->in[0].number].lanes, b = f->doubts[i->in[1].number].lanes;
    const uint32_t c = f->doubts[i->in[2].number].lanes;
    const opcode op = i->opcode;
    const bool is_logic = op == OP_AND || op == OP_OR;
    doubt d = {.lanes = a | b | c};
    if (op == OP_SELP) {
        d.lanes = c | (a & predicate(f, i->in[2])) | (b & ~predicate(f, i->in[2]));
    } else if (is_logic && i->type == T_PRED) {
        const uint32_t flip =
            op == OP_OR ? ALL_LANES : 0; /* a false operand decides `and`, and a true one `or` */
        d.lanes &= (a | (predicate(f, i->in[0]) ^ flip)) & (b | (predicate(f, i->in[1]) ^ flip));
    } else if (is_logic || op == OP_LOP3 || op == OP_PACK || op == OP_PRMT || op == OP_BFI || op == OP_SHF) {
        d.lanes = a & b;
    } else if ((op == OP_MUL || op == OP_MAD) && !is_float_type(i->type)) {
        EACH_LANE (lane, d.lanes & ~c & lanes)
            if (!lane_value(f->banks, i->in[a >> lane & 1], lane))
                d.lanes &= ~(1u << lane);
    }
    d.from = f->doubts[i->in[d.lanes & lanes & a ? 0 : d.lanes & lanes & b ? 1 : 2].number].from;
    set_doubt(f, i->out[0], lanes, d);
}

static origin *origins_of(const warp_access *a, unsigned lane, size_t element) {
    const region *r = a->region;
    return r->origins + ((a->offsets[lane] + element * bytes_in(a->instruction->type)) >> r->granule_shift);
}

/* An element that is partly set may be a struct with padding, and so counts as set. */
static doubt doubt_in_memory(const warp_access *a, size_t element) {
    const region *r = a->region;
    doubt d = {0};
    if (!r->unset_count)
        return d;
    const size_t last = (bytes_in(a->instruction->type) - 1) >> r->granule_shift;
    EACH_LANE (lane, a->lanes) {
        const origin *first = origins_of(a, lane, element);
        if (*first && first[last])
            d = (doubt){d.lanes | 1u << lane, *first};
    }
    if (d.from == NEVER_SET)
        d.from = origin_at(a->instruction, r);
    return d;
}

static void store_doubt(const warp_access *a, size_t element, doubt d) {
    region *r = a->region;
    const unsigned size = bytes_in(a->instruction->type);
    const origin from = (origin)d.from == NEVER_SET ? A_VARIABLE : (origin)d.from;
    if (d.lanes & a->lanes && r->is_result) {
        const unsigned lane = first_lane(d.lanes & a->lanes);
        report_use(
            a->warp, a->instruction, lane, from,
            text_of("works out %s", element_text_in(r, r->start + a->offsets[lane] + element * size, size).s)
                .s);
        d.lanes = 0;
    }
    EACH_LANE (lane, d.lanes & a->lanes)
        region_mark(r, a->offsets[lane] + element * size, size, from);
    const size_t count = (size + (1u << r->granule_shift) - 1) >> r->granule_shift;
    size_t now_set = 0;
    EACH_LANE (lane, r->unset_count ? a->lanes & ~d.lanes : 0)
        for (origin *first = origins_of(a, lane, element), *o = first; o < first + count; *o++ = IS_SET)
            now_set += *o != IS_SET;
    r->unset_count -= now_set;
}

void follow_unset_values(const warp_access *a, frame *f) {
    const instruction *i = a->instruction;
    if (i->opcode == OP_LD) {
        for (size_t k = 0; k < i->output_count; k++)
            set_doubt(f, i->out[k], a->lanes, doubt_in_memory(a, k));
    } else if (i->opcode == OP_ST) {
        for (size_t k = 1; k < i->input_count && a->region->kind != PRIVATE_MEMORY; k++)
            store_doubt(a, k - 1, f->doubts[i->in[k].number]);
    } else {
        const doubt old = doubt_in_memory(a, 0), given = f->doubts[i->in[1].number];
        const bool keeps_old = old.lanes && i->mode != M_EXCH;
        if (a->region->kind != PRIVATE_MEMORY)
            store_doubt(a, 0, keeps_old ? old : given);
        EACH_LANE (lane, keeps_old || a->region->is_result ? 0 : given.lanes & a->lanes)
            store_doubt(&(warp_access){a->warp, i, a->region, 1, a->bytes, {a->offsets[lane]}}, 0,
                        (doubt){1, given.from});
        set_doubt(f, i->out[0], a->lanes, old);
    }
}

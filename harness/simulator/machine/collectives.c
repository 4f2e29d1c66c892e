/* Gathers the lanes of a collective instruction, and works out what each gets. */
#include "simulator/machine/collectives.h"

#include "simulator/checks/findings.h"
#include "simulator/checks/races.h"
#include "simulator/checks/unset.h"

/* What the lanes bring, from one path or from several. */
typedef struct {
    uint32_t lanes;
    doubt doubt;
    uint64_t values[LANES];
} meeting;

static const uint32_t *masks_of(const path *p) {
    return values_of(p->frame->banks, p->next->in[p->next->input_count - 1]);
}

static const char *name_of(const instruction *i) {
    return i->opcode == OP_SYNCWARP ? "__syncwarp" : i->opcode == OP_SHFL ? "shuffle" : "vote";
}

static uint32_t named_lanes(const warp *w, const path *p) {
    const uint32_t *masks = masks_of(p), lanes = p->lanes;
    uint32_t named = 0, left_out = 0;
    for (unsigned lane = 0; lane < LANES; lane++) {
        named |= lanes & LANE_BITS[lane] ? masks[lane] : 0;
        left_out |= lanes & LANE_BITS[lane] & ~masks[lane];
    }
    if (left_out)
        stop_with(FOUND_DIVERGENCE,
                  (fault){text_of("%s reaches the %s at %s, whose mask 0x%08x leaves it out",
                                  thread_text(w, first_lane(left_out)).s, name_of(p->next),
                                  place_text(p->next->place).s, masks[first_lane(left_out)]),
                          {"the mask must name every thread that makes the call"}});
    return named;
}

/* The lane to read from, as the manual of PTX has it. `bounds` packs the width of a segment and a limit. */
static unsigned source_lane(mode how, unsigned lane, uint32_t by, uint32_t bounds, bool *is_in_range) {
    const int segment = (int)(bounds >> 8 & 31), own = (int)lane, step = (int)(by & 31);
    const int first = own & segment, limit = first | ((int)(bounds & 31) & ~segment);
    const int source = how == M_UP     ? own - step
                       : how == M_DOWN ? own + step
                       : how == M_BFLY ? own ^ step
                                       : first | (step & ~segment);
    *is_in_range = how == M_UP ? source >= limit : source <= limit;
    return *is_in_range ? (unsigned)source : lane;
}

/* A lane that takes no part gives a value that CUDA leaves undefined. */
static void shuffle(const path *p, const meeting *m) {
    const instruction *i = p->next;
    frame *f = p->frame;
    const uint32_t *steps = values_of(f->banks, i->in[1]), *bounds = values_of(f->banks, i->in[2]);
    uint32_t *results = values_of(f->banks, i->out[0]), in_range = 0, absent = 0, doubted = 0;
    EACH_LANE (lane, p->lanes) {
        bool is_in_range;
        const unsigned source = source_lane(i->mode, lane, steps[lane], bounds[lane], &is_in_range);
        const uint32_t is_absent = ~m->lanes >> source & 1;
        results[lane] = is_absent ? UINT32_MAX : (uint32_t)m->values[source];
        in_range |= (uint32_t)is_in_range << lane;
        absent |= is_absent << lane;
        doubted |= (m->doubt.lanes >> source & 1) << lane;
    }
    set_doubt(f, i->out[0], p->lanes,
              (doubt){doubted | absent, absent ? absent_lane_origin(i) : m->doubt.from});
    if (i->output_count == 1)
        return;
    uint32_t *flags = values_of(f->banks, i->out[1]);
    *flags = (*flags & ~p->lanes) | in_range;
    set_doubt(f, i->out[1], p->lanes, (doubt){0});
}

static void vote_or_match(const path *p, const meeting *m) {
    const instruction *i = p->next;
    uint32_t in_favour = 0;
    EACH_LANE (lane, m->lanes)
        in_favour |= (uint32_t)(m->values[lane] != 0) << lane;
    EACH_LANE (lane, p->lanes) {
        const uint32_t voters = masks_of(p)[lane] & m->lanes;
        uint32_t chosen = i->opcode == OP_VOTE ? voters & in_favour : 0;
        EACH_LANE (other, i->opcode == OP_MATCH ? voters : 0)
            chosen |= (uint32_t)(m->values[other] == m->values[lane]) << other;
        const bool are_all = chosen == voters;
        const uint32_t vote = i->mode == M_ALL   ? are_all
                              : i->mode == M_ANY ? chosen != 0
                                                 : are_all || !chosen;
        const uint32_t result = i->opcode == OP_VOTE && i->mode != M_BALLOT ? vote
                                : i->mode == M_ALL && !are_all              ? 0
                                                                            : chosen;
        for (size_t k = 0; k < i->output_count; k++)
            set_lane(values_of(p->frame->banks, i->out[k]), i->out[k], lane, k ? are_all : result);
    }
    for (size_t k = 0; k < i->output_count; k++)
        set_doubt(p->frame, i->out[k], p->lanes, (doubt){0});
}

static void bring_values(meeting *m, const path *p) {
    const operand in = p->next->in[0];
    const doubt own = p->frame->doubts[in.number];
    EACH_LANE (lane, p->lanes)
        m->values[lane] = lane_value(p->frame->banks, in, lane);
    if (own.lanes & p->lanes)
        m->doubt = (doubt){m->doubt.lanes | (own.lanes & p->lanes), own.from};
}

/* Since Volta, lanes may meet at different instructions of one kind. */
static bool can_join(const path *p, const path *other) {
    return other == p || (other->state == AT_COLLECTIVE && other->next->opcode == p->next->opcode &&
                          other->next->mode == p->next->mode);
}

bool try_collective(warp *w, path *p) {
    const uint32_t named = named_lanes(w, p);
    const opcode op = p->next->opcode;
    path *parts[LANES];
    size_t count = 0;
    meeting m;
    m.lanes = 0;
    m.doubt = (doubt){0};
    for (path *other = w->paths; other < w->paths + w->path_count; other++)
        if (other->lanes & named && can_join(p, other))
            m.lanes |= (parts[count++] = other)->lanes;
    if (named & w->lanes & ~m.lanes)
        return false;
    for (size_t k = 0; k < count && op != OP_SYNCWARP; k++)
        bring_values(&m, parts[k]);
    for (size_t k = 0; k < count; k++) {
        if (op != OP_SYNCWARP)
            (op == OP_SHFL ? shuffle : vote_or_match)(parts[k], &m);
        parts[k]->next++;
        parts[k]->state = READY;
    }
    order_lanes(w, named);
    return true;
}

void report_absent_lanes(const warp *w, const path *p) {
    const uint32_t awaited = named_lanes(w, p) & w->lanes & ~p->lanes;
    const path *other = w->paths;
    while (!(other->lanes & awaited))
        other++;
    stop_with(
        FOUND_DIVERGENCE,
        (fault){text_of("only some threads reach the %s at %s: %s waits there for lane %u, which waits at %s",
                        name_of(p->next), place_text(p->next->place).s,
                        thread_text(w, first_lane(p->lanes)).s, first_lane(other->lanes & awaited),
                        place_text(other->next->place).s),
                {"every thread that its mask names must make the call: move it out of the branch, or "
                 "make the mask with __ballot_sync before the branch"}});
}

/* The interpreter's loop. A warp's lanes run together while they agree. A branch on which they differ splits
 * their path, and paths that come to the same instruction are joined again. */
#include "simulator/machine/warp.h"

#include "simulator/checks/counts.h"
#include "simulator/checks/findings.h"
#include "simulator/checks/races.h"
#include "simulator/checks/unset.h"
#include "simulator/machine/access.h"
#include "simulator/machine/collectives.h"
#include "simulator/machine/frames.h"
#include "simulator/machine/library.h"
#include <sys/param.h>

/* A loop that has polled this often is taken to be waiting for another thread. */
enum { MOST_POLLS = 16, DEEPEST_CALL = 1000 };

typedef union {
    uint32_t narrow[LANES];
    uint64_t wide[LANES];
} lane_values;

static void copy_lanes(const frame *f, operand out, const lane_values *from, uint32_t lanes) {
    lane_values *to = values_of(f->banks, out);
    if (out.bytes == 8)
        for (unsigned lane = 0; lane < LANES; lane++)
            to->wide[lane] ^=
                (to->wide[lane] ^ from->wide[lane]) & -(uint64_t)((lanes & LANE_BITS[lane]) != 0);
    else if (out.bytes == 4)
        for (unsigned lane = 0; lane < LANES; lane++)
            to->narrow[lane] ^=
                (to->narrow[lane] ^ from->narrow[lane]) & -(uint32_t)((lanes & LANE_BITS[lane]) != 0);
    else
        to->narrow[0] ^= (to->narrow[0] ^ from->narrow[0]) & lanes;
}

/* Lanes that have left the frame need not keep their values. */
static inline void compute(frame *f, const instruction *i, uint32_t lanes) {
    const doubt *d = f->doubts;
    if ((d[i->in[0].number].lanes | d[i->in[1].number].lanes | d[i->in[2].number].lanes) & lanes)
        spread_doubt(f, i, lanes);
    else
        f->doubts[i->out[0].number].lanes &= ~lanes;
    if (lanes == f->lanes) {
        i->compute(i, f->banks, values_of(f->banks, i->out[0]));
        return;
    }
    lane_values results;
    results.narrow[0] = 0;
    i->compute(i, f->banks, &results);
    copy_lanes(f, i->out[0], &results, lanes);
}

/* The clock counts steps, quickly enough for a loop that waits on it to end soon. */
static uint64_t uniform_special(warp *w, uint64_t which, uint32_t lanes) {
    enum { CYCLES_A_STEP = 1000 };
    if (which < S_LANEID)
        return (which < S_NTID     ? w->block->index
                : which < S_NCTAID ? running.shape.block
                                   : running.shape.grid)[which % 3];
    w->polls += which == S_CLOCK;
    return which == S_WARPID           ? w->first_thread / LANES
           : which == S_ACTIVEMASK     ? lanes
           : which == S_CLOCK          ? running.steps * CYCLES_A_STEP
           : which == S_DYNAMIC_SHARED ? running.shape.shared_bytes
           : which == S_WORKSPACE_HIGH ? running.workspace >> 32
           : which == S_WORKSPACE_LOW  ? running.workspace
                                       : 0;
}

static uint32_t lane_special(const warp *w, uint64_t which, unsigned lane) {
    const uint32_t own = 1u << lane, below = own - 1;
    const uint32_t masks[] = {own, below, below | own, ~(below | own), ~below};
    return which < S_CTAID     ? w->thread_index[which][lane]
           : which == S_LANEID ? lane
                               : masks[which - S_LANEMASK_EQ];
}

/* The instructions that give a register a value from outside the registers, other than from memory. */
static void set_register(warp *w, frame *f, const instruction *i, uint32_t lanes) {
    const operand out = i->out[0];
    const uint64_t which = i->offset;
    lane_values spare, *results = lanes == f->lanes ? values_of(f->banks, out) : &spare;
    uint64_t bits = 0;
    spare.narrow[0] = 0; /* a predicate's lanes are set a bit at a time */
    f->doubts[out.number].lanes &= ~lanes;
    if (i->opcode == OP_KERNEL_PARAMETER) {
        memcpy(&bits, running.parameters.data + which, sizeof bits);
        bits = extended(bits, i->type);
    } else {
        bits = i->opcode == OP_FRAME_ADDRESS ? f->locals.start - LOCAL_WINDOW + which
               : which >= S_CTAID            ? uniform_special(w, which, lanes)
                                             : 0;
    }
    if (i->opcode == OP_SPECIAL && which < S_CTAID && out.bytes == 4)
        memcpy(results, w->thread_index[which], sizeof results->narrow);
    else if (i->opcode == OP_SPECIAL &&
             (which < S_CTAID || which == S_LANEID || (which >= S_LANEMASK_EQ && which <= S_LANEMASK_GE)))
        for (unsigned lane = 0; lane < LANES; lane++)
            set_lane(results, out, lane, lane_special(w, which, lane));
    else if (out.bytes == 8)
        for (unsigned lane = 0; lane < LANES; lane++)
            results->wide[lane] = bits;
    else
        for (unsigned lane = 0; lane < (out.bytes ? LANES : 1); lane++)
            results->narrow[lane] = (uint32_t)bits;
    if (results == &spare)
        copy_lanes(f, out, results, lanes);
}

/* The path keeps these lanes, and its others go on from `next`. */
static void split(warp *w, path *p, uint32_t lanes, const instruction *next) {
    if (lanes == p->lanes)
        return;
    path *rest = &w->paths[w->path_count++];
    *rest = *p;
    rest->lanes &= ~lanes;
    rest->next = next;
    p->lanes = lanes;
}

static void end_threads(warp *w, path *p) {
    block *b = w->block;
    if (p->last_work && (!b->furthest_work || p->last_work->rank > b->furthest_work->rank)) {
        b->furthest_work = p->last_work;
        b->furthest_thread = w->first_thread + first_lane(p->lanes);
        b->innocent_at = NULL;
    }
    for (frame *f = p->frame, *caller; f; f = caller) {
        caller = f->caller;
        frame_leave(f, p->lanes);
    }
    w->lanes &= ~p->lanes;
    *p = w->paths[--w->path_count];
}

static void copy_slot(const frame *to, slot into, const frame *from, slot out_of, uint32_t lanes) {
    EACH_LANE (lane, lanes)
        memcpy(slot_of(to, into, lane), slot_of(from, out_of, lane), MIN(into.bytes, out_of.bytes));
}

static void return_to_caller(path *p) {
    frame *f = p->frame;
    copy_slot(f->caller, f->call->arguments.result, f, f->function->parameters.result, p->lanes);
    p->frame = f->caller;
    p->next = f->call + 1;
    frame_leave(f, p->lanes);
}

/* Lanes that call another function than the first lane does make their call afterwards. */
static void call(warp *w, path *p, const instruction *i) {
    frame *f = p->frame;
    const uint64_t address = lane_value(f->banks, i->in[0], first_lane(p->lanes));
    uint32_t alike = 0;
    EACH_LANE (lane, p->lanes)
        alike |= (uint32_t)(lane_value(f->banks, i->in[0], lane) == address) << lane;
    split(w, p, alike, i);
    function *callee = address - CODE_WINDOW < running.module->function_count
                           ? running.module->functions[address - CODE_WINDOW]
                           : NULL;
    if (!callee || callee->is_kernel || f->depth == DEEPEST_CALL)
        stop_with(FOUND_BAD_CALL,
                  (fault){.what = text_of("%s makes a call at %s %s", thread_text(w, first_lane(alike)).s,
                                          place_text(i->place).s,
                                          callee ? "that is 1000 calls deep"
                                                 : "through a pointer that is not to a device function")});
    if (!callee->body) {
        call_library(w, f, i, callee->name, alike);
        p->next++;
        return;
    }
    p->frame = frame_open(callee, f, i, alike);
    p->next = callee->code;
    for (size_t k = 0; k < MIN(i->arguments.count, callee->parameters.count); k++)
        copy_slot(p->frame, callee->parameters.items[k], f, i->arguments.items[k], alike);
}

static void branch(warp *w, path *p, const instruction *i) {
    p->next = p->frame->function->code + i->target;
    if (p->next->rank > i->rank)
        return;
    if (running.steps > running.last_step)
        stop_with(FOUND_NO_END,
                  (fault){text_of("a kernel does not end: %s is still in the loop at %s",
                                  thread_text(w, first_lane(p->lanes)).s, place_text(i->place).s),
                          text_of(w->polls ? "it waits for a value that no thread stores" : "%s",
                                  A_GUESS "the loop's counter never reaches its limit")});
    if (w->polls > MOST_POLLS) {
        p->state = RESTING;
        w->polls = 1;
    }
}

/* The path is at an instruction that may send these of its lanes elsewhere, or make them wait. */
static void take_turning(warp *w, path *p, uint32_t lanes) {
    const instruction *i = p->next;
    if (i->guard.is_register && i->opcode == OP_BRA && !p->frame->caller)
        p->last_work = i;
    if (!lanes) {
        p->next++;
        return;
    }
    split(w, p, lanes, i + 1);
    if (i->opcode == OP_BRA)
        branch(w, p, i);
    else if (i->opcode == OP_CALL)
        call(w, p, i);
    else if (i->opcode == OP_RET && p->frame->caller)
        return_to_caller(p);
    else if (i->opcode == OP_RET || i->opcode == OP_EXIT)
        end_threads(w, p);
    else if (i->opcode == OP_BARRIER)
        p->state = AT_BARRIER;
    else if (i->opcode == OP_LACKING)
        lack(text_of("%s, at %s", i->lacked, place_text(i->place).s).s);
    else if (i->opcode == OP_TRAP)
        report_trap(w, first_lane(lanes), i);
    else if (!try_collective(w, p))
        p->state = AT_COLLECTIVE;
}

static uint32_t guarded_lanes(const warp *w, const frame *f, const instruction *i, uint32_t lanes) {
    if (f->doubts[i->guard.number].lanes & lanes && (origin)f->doubts[i->guard.number].from != NEVER_SET)
        report_unset_use(w, f, i, i->guard, lanes, "decides a branch");
    const uint32_t guard = *(const uint32_t *)values_of(f->banks, i->guard);
    return lanes & (i->is_guard_negated ? ~guard : guard);
}

/* Runs the path up to its next turning, or to where another path may be waiting for it. */
static void follow(warp *w, path *p) {
    frame *f = p->frame;
    const instruction *const first = p->next, *i = first;
    const unsigned stops_at = (w->path_count > 1 ? IS_JOIN : 0) | (running.runs_in_step ? IS_ACCESS : 0);
    uint32_t lanes;
    uint64_t steps = 0;
    bool turns;
    do {
        lanes = i->guard.is_register ? guarded_lanes(w, f, i, p->lanes) : p->lanes;
        steps += !(i->flags & IS_EXTRA);
        if ((turns = i->opcode >= OP_BRA) || !lanes)
            continue;
        if (i->compute)
            compute(f, i, lanes);
        else if (i->opcode <= OP_FRAME_ADDRESS)
            set_register(w, f, i, lanes);
        else if (i->opcode <= OP_ATOM)
            access_memory(w, p, i, lanes);
        else if (i->opcode == OP_FENCE)
            note_fence(w, i);
        else
            w->polls += i->opcode == OP_SLEEP;
    } while (!turns && !((++i)->flags & stops_at));
    running.steps += steps;
    running.thread_instructions += steps * (uint64_t)__builtin_popcount(p->lanes);
    if (running.counts_lines)
        count_steps(first, i + turns, p->lanes);
    p->next = i;
    if (turns)
        take_turning(w, p, lanes);
    else if (i->flags & stops_at & IS_ACCESS)
        w->yields = true;
}

static bool comes_before(const path *a, const path *b) {
    return a->frame->depth != b->frame->depth ? a->frame->depth > b->frame->depth
                                              : a->next->rank < b->next->rank;
}

static void join_paths(warp *w, path *p) {
    for (path *other = w->paths + w->path_count; --other > p;) {
        if (other->next != p->next || other->frame != p->frame)
            continue;
        p->lanes |= other->lanes;
        p->state = MIN(p->state, other->state);
        if (!p->last_work || (other->last_work && other->last_work->rank > p->last_work->rank))
            p->last_work = other->last_work;
        *other = w->paths[--w->path_count];
    }
}

/* NULL if none can run. A collective may be complete once other lanes have exited. */
static path *next_path(warp *w) {
    path *chosen = NULL;
    for (path *p = w->paths; p < w->paths + w->path_count; p++) {
        join_paths(w, p);
        if (p->state == READY && (!chosen || comes_before(p, chosen)))
            chosen = p;
    }
    for (path *p = w->paths; p < w->paths + w->path_count && !chosen; p++)
        if (p->state == AT_COLLECTIVE && try_collective(w, p))
            chosen = p;
    return chosen;
}

bool warp_run(warp *w) {
    const path *stuck = NULL;
    for (path *p = w->paths; p < w->paths + w->path_count; p++)
        p->state = p->state == RESTING ? READY : p->state;
    w->yields = false;
    for (path *p;
         !w->yields && (p = w->path_count == 1 && w->paths->state == READY ? w->paths : next_path(w));)
        follow(w, p);
    for (const path *p = w->paths; p < w->paths + w->path_count; p++) {
        if (p->state == RESTING)
            return true;
        stuck = p->state == AT_COLLECTIVE ? p : stuck;
    }
    if (stuck && !w->yields)
        report_absent_lanes(w, stuck);
    return false;
}

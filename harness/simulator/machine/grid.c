/* Takes a grid's blocks one after another, and a block's warps in turn from one barrier to the next. A
 * further block starts early only if those that are running all wait for something, so the order is always
 * the same. */
#include "simulator/machine/grid.h"

#include "base/alloc.h"
#include "simulator/checks/findings.h"
#include "simulator/checks/races.h"
#include "simulator/checks/unset.h"
#include "simulator/machine/access.h"
#include "simulator/machine/frames.h"
#include "simulator/machine/warp.h"
#include "simulator/ptx/flow.h"
#include <stdlib.h>
#include <sys/param.h>

#define EACH_WARP(w, b) for (warp *w = (b)->warps; w < (b)->warps + running.warp_count; w++)
#define EACH_PATH(p, w) for (path *p = (w)->paths; p < (w)->paths + (w)->path_count; p++)

/* Those that are running come first. The rest are kept for the next to start. */
static block *blocks[MULTIPROCESSORS * BLOCKS_A_MULTIPROCESSOR];

unsigned blocks_a_multiprocessor(unsigned threads) {
    return MIN(THREADS_A_MULTIPROCESSOR / ((MAX(threads, 1) + LANES - 1) / LANES * LANES),
               BLOCKS_A_MULTIPROCESSOR);
}

static block *new_block(void) {
    const unsigned *sides = running.shape.block;
    block *b = allocate(1, sizeof *b);
    b->warps = allocate(running.warp_count, sizeof *b->warps);
    for (unsigned thread = 0; thread < running.threads; thread++) {
        warp *w = &b->warps[thread / LANES];
        w->block = b;
        w->first_thread = thread / LANES * LANES;
        w->thread_index[0][thread % LANES] = thread % sides[0];
        w->thread_index[1][thread % LANES] = thread / sides[0] % sides[1];
        w->thread_index[2][thread % LANES] = thread / sides[0] / sides[1];
    }
    return b;
}

/* A finding may have ended the last launch halfway, so this is done before each launch too. */
static void free_blocks(void) {
    for (block **b = blocks; b < blocks + COUNT_OF(blocks) && *b; *b++ = NULL) {
        free_shared_memory(*b);
        free((*b)->warps);
        free(*b);
    }
}

/* A warp gets its frame only when it first runs. If it needs no barrier, it then hands it to the next. */
static void start_block(block *b, uint64_t number) {
    const unsigned *sides = running.shape.grid;
    b->number = number;
    b->index[0] = (unsigned)(number % sides[0]);
    b->index[1] = (unsigned)(number / sides[0] % sides[1]);
    b->index[2] = (unsigned)(number / sides[0] / sides[1]);
    b->furthest_work = NULL;
    for (size_t k = 0; k < b->shared_count; k++)
        b->shared[k].is_fresh = false;
    EACH_WARP (w, b) {
        w->lanes = ALL_LANES >> (LANES - MIN(running.threads - w->first_thread, LANES));
        w->path_count = w->polls = 0;
    }
    note_block_start(b);
}

static void start_warp(warp *w) {
    frame *f = frame_open(running.kernel, NULL, NULL, w->lanes);
    w->paths[w->path_count++] = (path){f, running.kernel->code, .lanes = w->lanes};
}

static const char BARRIER_RULE[] =
    "every thread of a block must reach the same __syncthreads: move it out of "
    "the branch, or out of the loop whose count differs between threads";

/* Threads that have exited count as arrived, since `if (i >= n) return;` is common and works. But a thread
 * has gone around the barrier if it went on with work that comes only after it. */
static void check_exited_threads(block *b, const warp *w, const path *p) {
    const instruction *barrier = p->next, *work = b->furthest_work;
    for (const frame *f = p->frame; f->caller; f = f->caller)
        barrier = f->call;
    if (!work || b->innocent_at == barrier || work->rank < barrier->rank)
        return;
    b->innocent_at = barrier;
    if (can_reach(running.kernel, barrier, work) && !can_reach(running.kernel, work, barrier))
        stop_with(
            FOUND_DIVERGENCE,
            (fault){text_of("only some threads reach the barrier at %s: %s waits there, but thread %s has "
                            "gone around it, to %s",
                            place_text(p->next->place).s, thread_text(w, first_lane(p->lanes)).s,
                            thread_number_text(b->furthest_thread).s, place_text(work->place).s),
                    text_of("%s", BARRIER_RULE)});
}

static void check_same_barrier(const warp *w, const path *p, const warp *first_warp, const path *first) {
    if (p->next != first->next && !(p->next->flags & first->next->flags & MAY_DIVERGE))
        stop_with(
            FOUND_DIVERGENCE,
            (fault){text_of("only some threads reach the barrier at %s: %s waits there, but thread %s waits "
                            "at another, at %s",
                            place_text(first->next->place).s,
                            thread_text(first_warp, first_lane(first->lanes)).s,
                            thread_number_text(w->first_thread + first_lane(p->lanes)).s,
                            place_text(p->next->place).s),
                    text_of("%s", BARRIER_RULE)});
}

/* All the threads that are left wait at a barrier. It may also count their votes, as __syncthreads_or does.
 */
static void pass_barrier(block *b, const warp *first) {
    unsigned voters = 0, in_favour = 0;
    check_exited_threads(b, first, first->paths);
    EACH_WARP (w, b)
        EACH_PATH (p, w) {
            check_same_barrier(w, p, first, first->paths);
            voters += (unsigned)__builtin_popcount(p->lanes);
            in_favour += (unsigned)__builtin_popcount(
                p->lanes & *(uint32_t *)values_of(p->frame->banks, p->next->in[1]));
        }
    EACH_WARP (w, b)
        EACH_PATH (p, w) {
            const instruction *i = p->next++;
            EACH_LANE (lane, i->output_count ? p->lanes : 0)
                set_lane(values_of(p->frame->banks, i->out[0]), i->out[0], lane,
                         i->mode == M_POPC  ? in_favour
                         : i->mode == M_AND ? in_favour == voters
                                            : in_favour > 0);
            set_doubt(p->frame, i->out[0], p->lanes, (doubt){0});
            p->state = READY;
        }
    order_block(b);
}

/* Returns whether it has ended. If not, it seems to wait for another block. */
static bool run_block(block *b) {
    enum { MOST_RESTS = 4 };
    note_block_turn(b);
    for (unsigned rests = 0; rests < MOST_RESTS;) {
        const warp *first = NULL;
        bool any_rests = false, any_yields = false;
        EACH_WARP (w, b) {
            if (w->lanes && !w->path_count)
                start_warp(w);
            any_rests |= w->lanes && warp_run(w);
            any_yields |= w->lanes && w->yields;
            first = first || !w->lanes ? first : w;
        }
        if (!first)
            return true;
        if (any_rests)
            rests++;
        else if (!any_yields)
            pass_barrier(b, first);
    }
    return false;
}

static void run_blocks(uint64_t most_steps) {
    const unsigned *sides = running.shape.grid;
    const uint64_t total = (uint64_t)sides[0] * sides[1] * sides[2];
    const size_t room = (size_t)MULTIPROCESSORS * blocks_a_multiprocessor(running.threads);
    running.last_step = running.steps + most_steps;
    for (uint64_t next = 0, count = 0; next < total || count;) {
        const bool starts = next < total && count < room;
        if (starts) {
            blocks[count] = blocks[count] ? blocks[count] : new_block();
            start_block(blocks[count++], next++);
        }
        for (size_t k = count, end = starts ? count - 1 : 0; k-- > end;) {
            block *b = blocks[k];
            if (!run_block(b))
                continue;
            if (is_over_budget())
                stop_quietly();
            blocks[k] = blocks[--count];
            blocks[count] = b;
            running.last_step = running.steps + most_steps;
        }
    }
}

/* A cooperative grid counts its arrivals at grid.sync() in a few bytes that the driver provides. */
void run_grid(module *m, function *kernel, launch_shape shape, void *const arguments[], bool is_cooperative,
              uint64_t most_steps) {
    enum { WORKSPACE_BYTES = 64 };
    static region *workspace;
    free_blocks();
    free(running.parameters.data);
    running.module = m;
    running.kernel = kernel;
    running.shape = shape;
    running.threads = shape.block[0] * shape.block[1] * shape.block[2];
    running.warp_count = (running.threads + LANES - 1) / LANES;
    running.parameters =
        (region){PARAMETER_WINDOW, allocate(kernel->parameter_bytes + sizeof(uint64_t), 1),
                 kernel->parameter_bytes, .end = kernel->parameter_bytes, .kind = PRIVATE_MEMORY};
    for (size_t k = 0; k < kernel->parameters.count; k++)
        memcpy(running.parameters.data + kernel->parameters.items[k].offset, arguments[k],
               kernel->parameters.items[k].bytes);
    if (is_cooperative && (workspace || (workspace = region_allocate(DEVICE_MEMORY, WORKSPACE_BYTES))))
        memset(workspace->data, 0, WORKSPACE_BYTES);
    running.workspace = is_cooperative && workspace ? workspace->start : 0;
    note_launch();
    run_blocks(most_steps);
    free_blocks();
}

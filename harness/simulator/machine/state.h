/* The state of a running kernel: its blocks, their warps, and each warp's registers. The 32 threads of a warp
 * are its lanes, and a set of lanes is a word with a bit for each. */
#pragma once

#include "simulator/ptx/program.h"
#include "simulator/regions.h"
#include "simulator/simulator.h"

#define ALL_LANES UINT32_MAX
#define EACH_LANE(lane, lanes)                                                                               \
    for (uint32_t lane##_rest = (lanes), lane;                                                               \
         lane##_rest && (lane = (uint32_t)__builtin_ctz(lane##_rest), true); lane##_rest &= lane##_rest - 1)

/* The lanes in which a register holds a value that was never set, or that was worked out from one. */
typedef struct {
    uint32_t lanes;
    uint32_t from; /* an origin */
} doubt;

/* One call of a function by some lanes of a warp. */
typedef struct frame {
    char *banks[2]; /* the function's constants, and the registers */
    doubt *doubts;  /* by the number of a register */
    function *function;
    uint32_t lanes; /* those that have not returned */
    unsigned depth;
    region locals; /* its part of each thread's local memory */
    struct frame *caller;
    const instruction *call;
} frame;

/* Lanes that are at the same instruction. */
typedef struct {
    frame *frame;
    const instruction *next;
    uint32_t lanes;
    enum { READY, RESTING, AT_COLLECTIVE, AT_BARRIER } state; /* one that rests is waiting in a loop */
    /* The kernel's last instruction that these lanes used to branch, or to touch shared memory. */
    const instruction *last_work;
} path;

/* Time is a counter that moves on at each synchronisation: see checks/races.c. */
typedef uint64_t moment;
typedef uint32_t knowledge;

typedef struct warp {
    struct block *block;
    unsigned first_thread;
    uint32_t lanes; /* those that have not exited */
    path paths[LANES];
    size_t path_count;
    unsigned polls; /* how often it has looked at memory, and changed nothing, since it last rested */
    bool yields;    /* it has stopped before an access, since the launch runs in step */
    uint32_t thread_index[3][LANES];
    moment now, synchronised[LANES];
    knowledge known, last_acquired, last_useful, released_to_block, released_to_all;
} warp;

typedef struct block {
    uint64_t number;
    unsigned index[3];
    warp *warps;
    struct shared_variable {
        region *region; /* made when it is first used, and kept for the next block */
        bool is_fresh;  /* it has been made unset for this block */
    } * shared;
    size_t shared_count;
    moment resumed, last_barrier;
    /* Of the threads that have exited, the one that got furthest: see grid.c. */
    const instruction *furthest_work, *innocent_at;
    unsigned furthest_thread;
} block;

/* One kernel runs at a time. */
typedef struct {
    module *module;
    function *kernel;
    launch_shape shape;
    unsigned threads, warp_count; /* of a block */
    region parameters;
    uint64_t workspace;                             /* for a cooperative launch; otherwise 0 */
    uint64_t steps, thread_instructions, last_step; /* it is endless if no block ends before the last */
    uint64_t step_budget;
    bool counts_lines, runs_in_step;
} launch_state;
extern launch_state running;

static inline bool is_over_budget(void) {
    return running.step_budget && running.steps > running.step_budget;
}

static inline void *values_of(char *const banks[2], operand o) {
    return banks[o.is_register] + o.offset;
}

static inline uint64_t lane_value(char *const banks[2], operand o, unsigned lane) {
    const void *values = values_of(banks, o);
    return o.bytes == 8   ? ((const uint64_t *)values)[lane]
           : o.bytes == 4 ? ((const uint32_t *)values)[lane]
                          : *(const uint32_t *)values >> lane & 1;
}

static inline void set_lane(void *values, operand o, unsigned lane, uint64_t value) {
    uint32_t *words = values;
    if (o.bytes == 8)
        ((uint64_t *)values)[lane] = value;
    else if (o.bytes == 4)
        words[lane] = (uint32_t)value;
    else
        *words = (*words & ~(1u << lane)) | (uint32_t)(value & 1) << lane;
}

/* A value of the type, from the low bits, extended to 64 as its sign requires. */
static inline uint64_t extended(uint64_t bits, ptx_type t) {
    const unsigned spare = t == T_PRED ? 63 : 64 - 8 * bytes_in(t);
    return is_signed_type(t) ? (uint64_t)((int64_t)(bits << spare) >> spare) : bits << spare >> spare;
}

static inline unsigned first_lane(uint32_t lanes) {
    return (unsigned)__builtin_ctz(lanes);
}

/* A loop can test for a lane, or gather lanes, through this table and still be vectorised. */
extern const uint32_t LANE_BITS[LANES];

/* One instruction's accesses to one region. */
typedef struct {
    warp *warp;
    const instruction *instruction;
    region *region;
    uint32_t lanes;
    unsigned bytes; /* for each lane */
    uint32_t offsets[LANES];
} warp_access;

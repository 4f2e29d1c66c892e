/* Calls a kernel in every scenario, and blames each fault on one aspect of it. A crash ends a worker but not
 * the sweep: a new worker goes on with the scenarios that can still tell something. */
#pragma once

#include "check/attempt.h"
#include "check/short_sweep.h"

typedef enum {
    ANSWER,     /* aligned arrays, and dimensions that are multiples of the plain scenario's */
    TAILS,      /* other lengths */
    EMPTY,      /* n = 0 */
    ALIGNMENT,  /* arrays that do not start on a cache line */
    BOUNDS,     /* it touches nothing but its arrays, and leaves its inputs alone */
    CONVENTION, /* registers and stack; on the GPU, streams */
    RACES,      /* on the simulator: races, and barriers or shuffles that only some threads reach */
    ASPECT_COUNT
} aspect;
/* As columns, and for --waive. */
extern const char *const aspect_names[ASPECT_COUNT];

typedef struct {
    aspect aspect;
    scenario where;
    fault fault;
    crash crash;
    text data; /* what the inputs held, if that may matter; or "" */
    bool wrote_nothing;
    bool was_seen; /* by the simulator, so that no experiment need look for its cause */
} finding;

/* It lives in shared memory. Zero it, and set the first two fields. */
typedef struct {
    const variant *variant;
    register_set zeroed; /* as for a shield */

    bool done;
    text skipped;          /* why it could not be finished on this machine, or "" */
    bool reference_failed; /* that is the reason */
    bool lacks_gpu;        /* or that is */
    text cut_short;        /* why it failed before it could be finished, or "" */
    text library;          /* the version of the library that it calls, if any */
    size_t calls, longest;
    struct {
        bool tried, failed;
        bool closed;       /* a call here ended a worker, so no more are made */
        unsigned wrong_on; /* a bit for each dataset on which an answer was wrong */
        finding first;
    } aspects[ASPECT_COUNT];
    text warning;
    bool hung;
    bool is_simulated, met_wrong_side; /* the second is a host pointer on the device, or the reverse */
    step_budget budget;
    /* If the options compare answers: a hash of them all; and of the last right one, and how many right ones
     * were unlike the one before. */
    uint32_t digest, last_right;
    size_t right_answers;

    scenario plain;
    size_t next;
    double best_speed; /* of any call so far, as a multiple of the reference's debug build's */
    size_t last_wrong; /* 1 more than the n of the last aligned call that was wrong */
    scene scene;
} sweep;

/* Finishes the first sweep, and perhaps some after it. Returns how many are done. */
size_t sweep_some(sweep sweeps[], size_t count, const call_options *options);

bool sweep_has_findings(const sweep *s);
/* It has, or it was cut short. */
bool sweep_failed(const sweep *s);
/* Whether any of the aspects from ANSWER to ALIGNMENT did. */
bool answer_failed(const sweep *s);
/* Which aspect a wrong answer on aligned arrays fails. */
aspect by_length(const sweep *s, const scenario *at);

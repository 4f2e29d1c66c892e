/* Timed calls of a CPU kernel on a team of pinned threads, and calls that are followed step by step. */
#pragma once

#include "isa/host.h"
#include "platform/team.h"
#include "runner/shield.h"

enum { MOST_TIMED_ARRAYS = 33, MOST_SPOTS = 16 };

/* A few bytes of an output, and what they are overwritten with before each call: see measure/spots.h. */
typedef struct {
    char *place;
    size_t bytes;
    unsigned char spoiled[8];
} spot;

/* An output that is also read is made a copy of another array before each call. */
typedef struct {
    char *to;
    const char *from;
    size_t bytes;
} reset;
void do_reset(reset r);

/* One thread's part of a call. */
typedef struct {
    argument_list arguments;
    size_t reset_count;
    reset resets[MOST_TIMED_ARRAYS / 2];
} thread_share;

/* TIME_CALLS has a thread_share for each thread as its data. */
typedef struct {
    const isalab_variant *declared;
    size_t threads, warm_ups, calls;
    bool has_own_threads; /* it is called once, with the first share's arguments */
    bool is_shielded;
    bool is_lenient; /* it starts from zeroed registers, and may stray a little outside its arrays */
    bool is_fenced;  /* no call overlaps the next */
    bool is_idle;    /* an empty function stands in for the kernel */
    bool tidies;     /* see isa_tidy */
    pages arrays[MOST_TIMED_ARRAYS];
    pages eviction; /* if it has a start, it is read before each call, to empty the caches */
    size_t spot_count;
    spot spots[MOST_SPOTS];
    /* If not "", the workload whose threads cooperate, and the rest of what a team_member needs. */
    char cooperation[32];
    uint64_t whole[MAX_ARGUMENTS];
    bool is_float;
} timing_request;

typedef struct {
    double seconds, start; /* the second is on the monotonic clock, with its origin */
    double running;        /* the CPU time of the first thread, warm-ups included */
    int preempted;         /* see team_timing */
    call_report threads[]; /* without the shield, only their results are set */
} timing_reply;
void time_calls(const runner_message *m);

/* A team_job that does what comes before each call. Its argument is a TIME_CALLS message. */
void prepare_share(void *timing_message, size_t thread, size_t threads);

/* USE_CORES takes a core_list. */
void use_cores(const runner_message *m);

/* FOLLOW_CALL makes a shielded call from zeroed registers, and records some of its steps. */
typedef struct {
    isalab_function *entry;
    argument_list arguments;
    following what; /* the runner fills in its entry and its threads */
    size_t threads;
} follow_request;
typedef struct {
    int is_whole;
} follow_reply;
void follow_call(const runner_message *m);

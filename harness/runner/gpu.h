/* The requests that use a runner's GPU. Each runner has a CUDA context of its own, so its device memory is
 * reached only through these. Failures are remembered, and GPU_WAIT reports the first. */
#pragma once

#include "base/span.h"
#include "platform/gpu.h"
#include "runner/gpu_forms.h"
#include "runner/requests.h"
#include "runner/timing.h"

/* A kernel that is bound to its arguments and its scratch. */
typedef struct gpu_launch gpu_launch;

/* Each of these has the name of a function of platform/gpu.h or gpu_transfer.h, or a comment. */
typedef enum {
    GPU_OPEN,
    GPU_ALLOCATE,
    GPU_ALLOCATE_GUARDED,
    GPU_ALLOWS_UNIFIED, /* `number` says whether it is to be prefetched */
    GPU_ALLOCATE_UNIFIED,
    GPU_FREE,
    GPU_FREE_GUARDED, /* `number` says whether it has guards */
    GPU_MEMORY_AVAILABLE,
    GPU_PIN,
    GPU_UNPIN,
    GPU_FILL,
    GPU_COPY,
    HOST_COPY, /* the same within the runner's host memory, by the CPU */
    GPU_POISON_RESULT,
    GPU_EVICT,
    GPU_WAIT,          /* `number` says whether to ask if it is throttled */
    GPU_TRANSFER_RATE, /* `number` says whether it is toward the device; with no bytes, it frees the probe */
    GPU_BEGIN_RANGE,   /* its name is the message's data */
    GPU_END_RANGE,
    /* The rest are about `launch`. */
    GPU_PREPARE,
    GPU_TIME_PREPARE, /* by the host's clock, since the work may be the host's, such as compiling */
    GPU_LAUNCH,
    GPU_QUEUE_TIMED, /* `number` says whether its steps are timed too */
    GPU_FINISH_TIMED,
    GPU_UNBIND
} gpu_verb;

typedef struct {
    gpu_verb verb;
    int number;
    void *memory;
    const void *from;
    size_t bytes;
    gpu_launch *launch;
} gpu_command;

/* One more than a launcher may have, so that the judge can tell. */
enum { MOST_REPORTED_STEPS = 9 };
#define NAMELESS_STEP "\n"

typedef struct {
    int ok, is_throttled, met_bad_address;
    text why;
    void *memory; /* what was allocated or pinned; after GPU_OPEN, the first slot for a result */
    size_t bytes;
    double seconds, bytes_per_second;
    struct timed_step {
        char name[64];
        double seconds;
    } steps[MOST_REPORTED_STEPS];
} gpu_reply;

/* GPU_COMMAND. GPU_OPEN gives the size of L2 as its bytes. */
void gpu_obey(const runner_message *m);

/* GPU_BIND asks the kernel's options how much scratch it needs, and gives it that. */
typedef struct {
    gpu_launch *launch; /* one to use again, with its scratch; or NULL */
    const isalab_variant *declared;
    argument_list arguments;
    gpu_call call;
    int block;
    size_t side, matrix_order;  /* the first is 0 for the kernel's own */
    uint64_t tasks[KEPT_WORDS]; /* for the option task_scratch */
} bind_request;
typedef struct {
    gpu_launch *launch;
    int has_scratch_enough;
    size_t scratch_bytes, side;
} bind_reply;
void gpu_bind(const runner_message *m);

/* gpu_launches.c: for the verbs from GPU_PREPARE on. */
void gpu_obey_for_launch(const gpu_command *c, gpu_reply *reply);
/* Queues its work, and returns a CUDA status. */
int gpu_queue_launch(void *launch);
/* Of the last call of a host function. */
host_timing gpu_host_timing(const gpu_launch *launch);

/* GPU_WATCH_STREAMS launches a kernel once, and waits for the whole GPU. Its outputs must not change while
 * its stream is held back, nor after the stream has finished. It gives an int, from this list. */
enum { KEPT_TO_ITS_STREAM, WROTE_EARLY, WROTE_LATE };
typedef struct {
    gpu_launch *launch;
    struct watched_output {
        const char *start;
        size_t bytes;
    } outputs[MOST_TIMED_ARRAYS + 1];
} streams_request;
void gpu_watch_streams(const runner_message *m);

/* An end-to-end call: a journey from inputs on the host to a result on the host. GPU_BEGIN_JOURNEY puts the
 * data where that must find it, and GPU_MAKE_JOURNEY times it. */
typedef struct {
    bool copies_for_itself; /* it is a host function, and its call is the whole journey */
    bool is_streamed, is_mapped, is_unified, prefetches, advises, writes_arrays;
    uint64_t *results; /* where the result slots come down to; NULL if no number is returned */
    size_t array_count, chunk_count;
    struct journey_array {
        char *host, *device;
        size_t bytes;
        const char *reset_from; /* or NULL */
        bool is_output, stays;  /* one that stays is only what another is reset from */
    } arrays[MOST_TIMED_ARRAYS];
    struct journey_chunk {
        gpu_launch *launch;
        span bytes[MOST_TIMED_ARRAYS];
    } chunks[GPU_RESULT_SLOTS];
} journey;
enum { GOING_UP, WORKING, COMING_DOWN, JOURNEY_PHASES };
typedef struct {
    double seconds, start; /* as in a timing_reply */
    double phases[JOURNEY_PHASES];
    uint64_t results[GPU_RESULT_SLOTS];
} journey_reply;
void gpu_begin_journey(const runner_message *m);
void gpu_make_journey(const runner_message *m);

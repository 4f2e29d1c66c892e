/* Calls a launcher, a bare kernel or a host function. The last two go through kit/launch.cuh. */
#include "runner/gpu_forms.h"

#include "platform/clock.h"
#include "platform/gpu.h"
#include "runner/kernels.h"

typedef int launch_on_stream(void *argument, struct CUstream_st *stream);
typedef int launch_timer(launch_on_stream *launch, void *argument);

typedef struct {
    isalab_function *entry;
    const gpu_call *call;
    ready_arguments *arguments;
    host_timing *timing;
    int status;
} errand;

void run_watched(void (*code)(void *), void *argument) {
    if (simulator_call)
        simulator_call(code, argument, gpu_context(0).stream);
    else
        code(argument);
}

static int launch_bare(const errand *e) {
    static int (*launch)(isalab_function * kernel, const launch_shape *sides, size_t shared_bytes,
                         bool is_cooperative, const size_t *dimensions, void **arguments,
                         struct CUstream_st *stream);
    const gpu_call *c = e->call;
    void *places[MAX_ARGUMENTS];
    if (!launch)
        launch = library_symbol("isalab_launch");
    for (size_t i = 0; i < MAX_ARGUMENTS; i++)
        places[i] = &e->arguments->list.items[i].bits;
    return launch(e->entry, &c->shape, c->shape.shared_bytes, c->is_cooperative, c->dimensions, places,
                  gpu_context(0).stream);
}

static struct {
    launch_on_stream *launch;
    void *argument;
    int status;
    double seconds;
} timed;

/* The status is the host function's to act on, and isalab_finish reports it too. */
static int launch_on_our_stream(void *unused) {
    (void)unused;
    timed.status = timed.launch(timed.argument, gpu_context(0).stream);
    return 0;
}

/* A launch is timed as a bare kernel's is. Nothing else runs meanwhile, so its own stream does not matter. */
static int time_launch(launch_on_stream *launch, void *argument) {
    timed.launch = launch;
    timed.argument = argument;
    gpu_wait_for_every_stream();
    gpu_queue_timed(launch_on_our_stream, NULL);
    timed.seconds += gpu_finish_timed();
    return timed.status;
}

/* A number that it returns to the host is put where a kernel would have left it. */
static int call_host_function(const errand *e) {
    int (*finish)(void) = library_symbol("isalab_finish");
    launch_timer **timer = library_symbol("isalab_time_launch");
    gpu_wait_for_every_stream();
    *timer = e->timing->times_kernels ? time_launch : NULL;
    timed.seconds = 0;
    e->timing->start = clock_now();
    const uint64_t returned = call_directly(e->entry, e->arguments);
    const int status = finish();
    e->timing->seconds = clock_now() - e->timing->start;
    e->timing->kernel_seconds = timed.seconds;
    if (e->call->returns_to_host)
        gpu_copy(e->call->result, &returned, sizeof returned);
    return status;
}

/* Only a launcher has to set its result from nothing. For the others it starts at 0, ready for atomicAdd. */
static void run_errand(void *argument) {
    errand *e = argument;
    const gpu_form form = e->call->form;
    if (form != A_LAUNCHER && e->call->result)
        gpu_fill(e->call->result, 0, e->call->result_bytes);
    for (size_t i = 0; i < MAX_ARGUMENTS; i++)
        gpu_fill(e->call->cleared[i].start, 0, e->call->cleared[i].bytes);
    e->status = form == A_LAUNCHER      ? (int)call_directly(e->entry, e->arguments)
                : form == A_BARE_KERNEL ? launch_bare(e)
                                        : call_host_function(e);
}

int call_gpu_code(isalab_function *entry, const gpu_call *call, ready_arguments *a, host_timing *timing) {
    errand e = {entry, call, a, .timing = timing};
    run_watched(run_errand, &e);
    return e.status;
}

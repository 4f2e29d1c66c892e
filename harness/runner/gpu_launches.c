/* Gives a GPU kernel its arguments and its scratch, launches it, and times it and the steps that it names. */
#include "runner/gpu.h"

#include "base/alloc.h"
#include "platform/clock.h"
#include "platform/gpu_transfer.h"
#include <stdlib.h>

struct gpu_launch {
    const isalab_variant *declared;
    isalab_gpu context;
    ready_arguments arguments;
    gpu_call call;
    host_timing timing;
};

/* A step ends at the next one's mark. */
static struct step {
    text name;
    gpu_mark begun;
} * steps;
static size_t step_count;

static size_t scratch_needed(const bind_request *request, const isalab_gpu *gpu) {
    const isalab_variant *d = request->declared;
    if (d->dimension_scratch)
        return d->dimension_scratch(request->call.dimensions);
    if (d->task_scratch)
        return d->task_scratch((const void *)request->tasks, gpu);
    return d->scratch ? d->scratch(request->call.n) : 0;
}

void gpu_bind(const runner_message *m) {
    const bind_request *request = m->request;
    gpu_launch *k = request->launch ? request->launch : allocate(1, sizeof *k);
    isalab_gpu context = gpu_context(request->block);
    if (request->declared->side)
        context.side =
            request->side ? request->side : request->declared->side(request->matrix_order, context.l2_bytes);
    const size_t needed = scratch_needed(request, &context);
    if (needed > k->context.scratch_bytes) {
        gpu_free(k->context.scratch);
        k->context.scratch = gpu_allocate(needed);
        k->context.scratch_bytes = k->context.scratch ? needed : 0;
    }
    context.scratch = k->context.scratch;
    context.scratch_bytes = k->context.scratch_bytes;
    gpu_fill(context.scratch, 0xFF, context.scratch_bytes); /* a kernel must not count on zeros */
    *k = (gpu_launch){request->declared, context, .call = request->call};
    make_ready(&k->arguments, &request->arguments, &k->context);
    prepare_direct_call(&k->arguments);
    *(bind_reply *)m->reply =
        (bind_reply){k, needed <= context.scratch_bytes, context.scratch_bytes, context.side};
}

int gpu_queue_launch(void *launch) {
    gpu_launch *k = launch;
    return call_gpu_code(k->declared->entry, &k->call, &k->arguments, &k->timing);
}

host_timing gpu_host_timing(const gpu_launch *launch) {
    return launch->timing;
}

static void prepare(gpu_launch *k) {
    if (k->declared->prepare)
        gpu_note_status(call_gpu_code(k->declared->prepare, &k->call, &k->arguments, NULL));
}

static double time_prepare(gpu_launch *k) {
    gpu_wait(&(text){""});
    const double start = clock_now();
    prepare(k);
    gpu_wait(&(text){""});
    return clock_now() - start;
}

static void begin_step(const char *name) {
    *APPEND(steps, step_count) = (struct step){text_of("%s", name), gpu_queue_mark(COMPUTE)};
}

static int launch_in_steps(void *launch) {
    gpu_launch *k = launch;
    k->context.begin_step = begin_step;
    gpu_forget_marks();
    const int status = gpu_queue_launch(k);
    if (step_count)
        begin_step("");
    k->context.begin_step = NULL;
    return status;
}

/* A host function may wait for the GPU, so each of its launches is timed by itself. */
static void queue_timed(gpu_launch *k, bool in_steps) {
    k->timing.times_kernels = is_host_function(k->call.form);
    if (k->timing.times_kernels)
        gpu_note_status(gpu_queue_launch(k));
    else
        gpu_queue_timed(in_steps ? launch_in_steps : gpu_queue_launch, k);
    k->timing.times_kernels = false;
}

/* Steps of one name are added up. One with no name is reported under a name that the judge refuses. */
static void report_steps(gpu_reply *reply) {
    for (size_t i = 0; i + 1 < step_count; i++) {
        struct timed_step *x = reply->steps;
        const char *name = steps[i].name.s[0] ? steps[i].name.s : NAMELESS_STEP;
        while (x + 1 < reply->steps + MOST_REPORTED_STEPS && x->name[0] && !same(x->name, name))
            x++;
        memccpy(x->name, name, '\0', sizeof x->name - 1);
        x->seconds += gpu_seconds_between(steps[i].begun, steps[i + 1].begun);
    }
    step_count = 0;
}

void gpu_obey_for_launch(const gpu_command *c, gpu_reply *reply) {
    switch (c->verb) {
    case GPU_PREPARE:
        prepare(c->launch);
        break;
    case GPU_TIME_PREPARE:
        reply->seconds = time_prepare(c->launch);
        break;
    case GPU_LAUNCH:
        gpu_note_status(gpu_queue_launch(c->launch));
        break;
    case GPU_QUEUE_TIMED:
        queue_timed(c->launch, c->number);
        break;
    case GPU_FINISH_TIMED:
        reply->seconds =
            is_host_function(c->launch->call.form) ? c->launch->timing.kernel_seconds : gpu_finish_timed();
        report_steps(reply);
        break;
    default:
        gpu_free(c->launch->context.scratch);
        free(c->launch);
    }
}

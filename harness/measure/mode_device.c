/* Memory mode `device`: the arrays are on the GPU before the clock starts, and stay there. */
#include "measure/workspace.h"

#include "base/alloc.h"
#include "measure/spots.h"
#include "measure/witness.h"
#include "platform/worker.h"
#include <stdlib.h>

static bool open_workspace(workspace *w, bool cold, text *why) {
    (void)cold;
    const problem *p = &w->host.problem;
    if (!arrays_open(&w->host, 0, why))
        return false;
    size_t available = gpu_ask(w->device, (gpu_command){.verb = GPU_MEMORY_AVAILABLE}).bytes;
    *why = text_of("needs %s on the GPU, and %s is available", bytes_text((double)footprint(p)).s,
                   bytes_text((double)available).s);
    for (size_t i = 0; i < array_count(p->workload); i++) {
        size_t offset = arrays_offset(&w->host, i);
        char *memory =
            footprint(p) <= available
                ? gpu_ask(w->device, (gpu_command){GPU_ALLOCATE, .bytes = offset + bytes_of(p, i)}).memory
                : NULL;
        if (!memory)
            return false;
        w->device_arrays[i] = memory + offset;
    }
    return true;
}

static void close_workspace(workspace *w) {
    for (size_t i = 0; i < MAX_ARRAYS; i++)
        if (w->device_arrays[i])
            gpu_tell(w->device, (gpu_command){GPU_FREE, .memory = (char *)w->device_arrays[i] -
                                                                  arrays_offset(&w->host, i)});
    arrays_close(&w->host);
}

static size_t cache_bytes(const workspace *w) {
    return w->l2_bytes;
}

static double time_to_prepare(const gpu_kernel *bound) {
    const double seconds =
        gpu_ask(bound->runner, (gpu_command){GPU_TIME_PREPARE, .launch = bound->launch}).seconds;
    gpu_wait_or_abandon(bound->runner, false);
    return seconds;
}

bool gpu_admit(workspace *w, candidate *who, size_t launches, text *why) {
    const variant *v = who->cell->variant;
    double seconds = 0;
    who->launches = allocate(launches, sizeof *who->launches);
    who->launch_count = launches;
    who->outcome->scratch_bytes = 0;
    void *arrays[MAX_ARRAYS];
    for (size_t i = 0; i < MAX_ARRAYS; i++)
        arrays[i] = takes_device_arrays(v) ? w->device_arrays[i] : w->staged[i].start;
    for (size_t i = 0; i < launches; i++) {
        gpu_kernel *bound = &who->launches[i];
        if (!gpu_kernel_bind(bound, &who->kernel,
                             (launch_form){who->cell->block, who->cell->side, i, launches}, &w->host.problem,
                             arrays)) {
            *why = text_of("its scratch does not fit on the GPU");
            return false;
        }
        who->outcome->scratch_bytes += bound->scratch_bytes;
        who->outcome->side = bound->side;
        if (v->declared->prepare && v->workload->problems->prepares_data)
            time_to_prepare(bound);
        if (v->declared->prepare)
            who->outcome->prepare_seconds = seconds += time_to_prepare(bound);
    }
    gpu_wait_or_abandon(w->device, false);
    return true;
}

static bool admit(workspace *w, candidate *who, text *why) {
    return gpu_admit(w, who, 1, why);
}

void gpu_dismiss(candidate *who) {
    for (size_t i = 0; i < who->launch_count; i++)
        gpu_kernel_release(&who->launches[i]);
    free(who->launches);
}

static void prepare_outputs(const workspace *w) {
    const problem *p = &w->host.problem;
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (reset_source(p, i) != NOT_RESET)
            gpu_tell(w->device, (gpu_command){GPU_COPY, .memory = w->device_arrays[i],
                                              w->device_arrays[reset_source(p, i)], bytes_of(p, i)});
    spoil_spots(w);
}

/* The launch is queued by one request and let go by another, so that the judge's clock sees little but the
 * GPU's work. */
static gpu_reply time_launch(const workspace *w, candidate *who, cache_step step, bool in_steps, turn *t) {
    for (size_t i = 0; i < who->warm_ups; i++) {
        prepare_outputs(w);
        gpu_kernel_tell(who->launches, GPU_LAUNCH);
    }
    prepare_outputs(w);
    gpu_kernel_tell(who->launches, GPU_POISON_RESULT);
    if (step == EVICT)
        gpu_kernel_tell(who->launches, GPU_EVICT);
    gpu_ask(w->device, (gpu_command){GPU_QUEUE_TIMED, in_steps, .launch = who->launches->launch});
    const gpu_reply timed =
        gpu_ask(w->device, (gpu_command){GPU_FINISH_TIMED, .launch = who->launches->launch});
    witness_turn(who, 1, 0, timed.seconds, &t->convention);
    t->sample.seconds = timed.seconds;
    t->sample.throttled = gpu_wait_or_abandon(w->device, true);
    return timed;
}

static size_t place_of_step(outcome *o, const char *name) {
    size_t i = 0;
    while (i < MOST_STEPS && o->step_names[i][0] && !same(o->step_names[i], name))
        i++;
    if (i == MOST_STEPS || !is_step_name(name) || strlen(name) > LONGEST_STEP_NAME)
        worker_abandon(text_of("named a step '%s'; it may have %d names of 1 to %d characters, other than "
                               "total, prepare, h2d, kernel and d2h",
                               name, MOST_STEPS, LONGEST_STEP_NAME)
                           .s);
    memcpy(o->step_names[i], name, strlen(name) + 1);
    return i;
}

/* The event of each step takes some microseconds. Where that would show, the total is from a call without
 * them. */
static turn time_call(workspace *w, candidate *who, cache_step step) {
    const double long_enough = 5e-3;
    turn t = {.sample.calls = 1};
    gpu_reply timed = time_launch(w, who, step, true, &t);
    for (struct timed_step *x = timed.steps; x < timed.steps + MOST_REPORTED_STEPS && x->name[0]; x++) {
        x->name[sizeof x->name - 1] = '\0';
        t.sample.steps[place_of_step(who->outcome, same(x->name, NAMELESS_STEP) ? "" : x->name)] +=
            x->seconds;
    }
    if (timed.steps->name[0] && t.sample.seconds < long_enough && who->calls_made)
        time_launch(w, who, step, false, &t);
    t.result = gpu_kernel_result(who->launches);
    return t;
}

/* The GPU's arrays cannot be made read-only, and the others in the batch would be blamed for a spoiled input.
 * Fetching the inputs takes far longer than a kernel, so only the user's kernels are followed by this. */
static void inspect(workspace *w, const candidate *who) {
    const size_t piece = (size_t)4 << 20;
    const problem *p = &w->host.problem;
    if (who->cell->variant->role != ROLE_USER)
        return;
    char *fetched = allocate(piece, 1);
    for (size_t i = 0; i < array_count(p->workload); i++)
        for (size_t at = 0; at < bytes_of(p, i) && !p->workload->arrays[i].is_output; at += piece) {
            size_t bytes = bytes_of(p, i) - at < piece ? bytes_of(p, i) - at : piece;
            copy_from_runner(w->device, GPU_COPY, fetched, (char *)w->device_arrays[i] + at, bytes);
            if (memcmp(fetched, (char *)p->arrays[i] + at, bytes) != 0)
                worker_abandon(text_of("wrote to its input %s", p->workload->arrays[i].name).s);
        }
    free(fetched);
}

static void send_inputs(workspace *w) {
    const problem *p = &w->host.problem;
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (!p->workload->arrays[i].is_output)
            copy_to_runner(w->device, GPU_COPY, w->device_arrays[i], p->arrays[i], bytes_of(p, i));
    gpu_wait_or_abandon(w->device, false);
}

static void poison_outputs(workspace *w) {
    const problem *p = &w->host.problem;
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (p->workload->arrays[i].is_output)
            gpu_tell(w->device,
                     (gpu_command){GPU_FILL, POISON, w->device_arrays[i], .bytes = bytes_of(p, i)});
}

static void fetch_outputs(workspace *w) {
    const problem *p = &w->host.problem;
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (p->workload->arrays[i].is_output)
            copy_from_runner(w->device, GPU_COPY, p->arrays[i], w->device_arrays[i], bytes_of(p, i));
    gpu_wait_or_abandon(w->device, false);
}

const timing_mode device_mode = {
    .open = open_workspace,
    .close = close_workspace,
    .cache_bytes = cache_bytes,
    .time = time_call,
    .poison_outputs = poison_outputs,
    .admit = admit,
    .inspect = inspect,
    .dismiss = gpu_dismiss,
    .send_inputs = send_inputs,
    .fetch_outputs = fetch_outputs,
};

/* Memory mode `device`: the arrays are on the GPU before the clock starts, and stay there. */
#include "measure/runner.h"

#include "base/alloc.h"
#include "measure/steps.h"
#include "measure/watch.h"
#include "platform/clock.h"
#include "platform/gpu.h"
#include "platform/worker.h"
#include <stdlib.h>

static bool open_runner(runner *r, bool cold, text *why) {
    (void)cold;
    const problem *p = &r->host.problem;
    if (!arrays_open(&r->host, 0, why))
        return false;
    size_t available = gpu_memory_available();
    *why = text_of("needs %s on the GPU, and %s is available", bytes_text((double)footprint(p)).s,
                   bytes_text((double)available).s);
    for (size_t i = 0; i < array_count(p->workload); i++) {
        size_t offset = arrays_offset(&r->host, i);
        char *memory = footprint(p) <= available ? gpu_allocate(offset + bytes_of(p, i)) : NULL;
        if (!memory)
            return false;
        r->device_arrays[i] = memory + offset;
    }
    return true;
}

static void close_runner(runner *r) {
    for (size_t i = 0; i < MAX_ARRAYS; i++)
        if (r->device_arrays[i])
            gpu_free((char *)r->device_arrays[i] - arrays_offset(&r->host, i));
    arrays_close(&r->host);
}

static size_t cache_bytes(void) {
    return gpu_describe()->l2_bytes;
}

void gpu_wait_or_abandon(void) {
    text why;
    if (!gpu_wait(&why))
        worker_abandon(why.s);
}

/* By the host's clock, since the work may be the host's, such as compiling. */
static double time_to_prepare(gpu_kernel *k) {
    gpu_wait_or_abandon();
    double start = clock_now();
    gpu_note_status(gpu_kernel_prepare(k));
    gpu_wait_or_abandon();
    return clock_now() - start;
}

bool gpu_admit(runner *r, candidate *e, size_t launches, text *why) {
    const variant *v = e->cell->variant;
    double seconds = 0;
    e->kernels = allocate(launches, sizeof *e->kernels);
    e->kernel_count = launches;
    e->outcome->scratch_bytes = 0;
    for (size_t i = 0; i < launches; i++) {
        if (!gpu_kernel_bind(&e->kernels[i], v, (launch_form){e->cell->block, e->cell->side},
                             &r->host.problem, r->device_arrays, i, launches)) {
            *why = text_of("its scratch does not fit on the GPU");
            return false;
        }
        e->outcome->scratch_bytes += e->kernels[i].context.scratch_bytes;
        e->outcome->side = e->kernels[i].context.side;
        if (v->declared->prepare && v->workload->problems->prepares_data)
            time_to_prepare(&e->kernels[i]);
        if (v->declared->prepare)
            e->outcome->prepare_seconds = seconds += time_to_prepare(&e->kernels[i]);
    }
    gpu_wait_or_abandon();
    return true;
}

static bool admit(runner *r, candidate *e, text *why) {
    return gpu_admit(r, e, 1, why);
}

void gpu_dismiss(candidate *e) {
    for (size_t i = 0; i < e->kernel_count; i++)
        gpu_kernel_release(&e->kernels[i]);
    free(e->kernels);
}

static void prepare_outputs(const runner *r) {
    const problem *p = &r->host.problem;
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (reset_source(p, i) != NOT_RESET)
            gpu_copy(r->device_arrays[i], r->device_arrays[reset_source(p, i)], bytes_of(p, i));
    spoil_spots(r);
}

static double time_launch(const runner *r, candidate *e, cache_step step, int (*launch)(void *)) {
    for (size_t i = 0; i < e->warm_ups; i++) {
        prepare_outputs(r);
        gpu_note_status(gpu_kernel_launch(e->kernels));
    }
    prepare_outputs(r);
    gpu_poison_result();
    if (step == EVICT)
        gpu_evict();
    double seconds = gpu_time(launch, e->kernels);
    gpu_wait_or_abandon();
    return seconds;
}

/* The event of each step takes some microseconds. Where that would show, the total is from a call without
 * them. */
static trial time_call(runner *r, candidate *e, cache_step step) {
    const double long_enough = 5e-3;
    trial t = {.sample = {.seconds = time_launch(r, e, step, launch_in_steps), .calls = 1}};
    if (collect_steps(e->outcome, &t.sample) && t.sample.seconds < long_enough && e->calls_made)
        t.sample.seconds = time_launch(r, e, step, gpu_kernel_launch);
    t.sample.throttled = gpu_is_throttled();
    t.result = gpu_kernel_result(e->kernels);
    return t;
}

/* The GPU's arrays cannot be made read-only, and the others in the batch would be blamed for a spoiled input.
 * Fetching the inputs takes far longer than a kernel, so only the user's kernels are followed by this. */
static void inspect(runner *r, const candidate *e) {
    const size_t piece = (size_t)4 << 20;
    const problem *p = &r->host.problem;
    if (e->cell->variant->role != ROLE_USER)
        return;
    char *fetched = allocate(piece, 1);
    for (size_t i = 0; i < array_count(p->workload); i++)
        for (size_t at = 0; at < bytes_of(p, i) && !p->workload->arrays[i].is_output; at += piece) {
            size_t bytes = bytes_of(p, i) - at < piece ? bytes_of(p, i) - at : piece;
            gpu_copy(fetched, (char *)r->device_arrays[i] + at, bytes);
            if (memcmp(fetched, (char *)p->arrays[i] + at, bytes) != 0)
                worker_abandon(text_of("wrote to its input %s", p->workload->arrays[i].name).s);
        }
    free(fetched);
}

static void send_inputs(runner *r) {
    const problem *p = &r->host.problem;
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (!p->workload->arrays[i].is_output)
            gpu_copy(r->device_arrays[i], p->arrays[i], bytes_of(p, i));
    gpu_wait_or_abandon();
}

static void poison_outputs(runner *r) {
    const problem *p = &r->host.problem;
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (p->workload->arrays[i].is_output)
            gpu_fill(r->device_arrays[i], POISON, bytes_of(p, i));
}

static void fetch_outputs(runner *r) {
    const problem *p = &r->host.problem;
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (p->workload->arrays[i].is_output)
            gpu_copy(p->arrays[i], r->device_arrays[i], bytes_of(p, i));
    gpu_wait_or_abandon();
}

const runner_operations gpu_runner = {
    .open = open_runner,
    .close = close_runner,
    .cache_bytes = cache_bytes,
    .time = time_call,
    .poison_outputs = poison_outputs,
    .admit = admit,
    .inspect = inspect,
    .dismiss = gpu_dismiss,
    .send_inputs = send_inputs,
    .fetch_outputs = fetch_outputs,
};

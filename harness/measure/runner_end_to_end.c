/* The memory modes that start and end on the host: their memory. end_to_end.c makes the call. */
#include "measure/end_to_end.h"

#include "measure/watch.h"
#include "platform/gpu.h"
#include "platform/gpu_transfer.h"

static bool open_unified(runner *r, text *why) {
    problem *p = &r->host.problem;
    if (!gpu_allows_unified(footprint(p), r->memory != MANAGED, why) || !arrays_fit(p, 0, why))
        return false;
    *why = text_of("the driver refused %s of unified memory", bytes_text((double)footprint(p)).s);
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (!(r->device_arrays[i] = p->arrays[i] = gpu_allocate_unified(bytes_of(p, i))))
            return false;
    return true;
}

static bool pin_arrays(runner *r, text *why) {
    for (; r->pinned < array_count(r->host.problem.workload); r->pinned++) {
        void *on_device = gpu_pin(r->host.memory[r->pinned].start, r->host.memory[r->pinned].bytes, why);
        if (!on_device)
            return false;
        if (r->memory == MAPPED)
            r->device_arrays[r->pinned] = on_device;
    }
    return true;
}

static bool is_pinned(memory_mode m) {
    return m == PINNED || m == STREAMED || m == MAPPED;
}

static bool open_runner(runner *r, bool cold, text *why) {
    bool ok = is_unified(r->memory) ? open_unified(r, why)
              : r->memory == MAPPED ? arrays_open(&r->host, 0, why)
                                    : gpu_runner.open(r, cold, why);
    ok = ok && pages_map(&r->results, GPU_RESULT_SLOTS * sizeof(uint64_t));
    if (!ok || !is_pinned(r->memory))
        return ok;
    r->results_are_pinned = gpu_pin(r->results.start, r->results.bytes, why);
    return r->results_are_pinned && pin_arrays(r, why);
}

static void close_runner(runner *r) {
    for (size_t i = 0; i < r->pinned; i++)
        gpu_unpin(r->host.memory[i].start);
    if (r->results_are_pinned)
        gpu_unpin(r->results.start);
    if (r->memory == MAPPED)
        memset(r->device_arrays, 0, sizeof r->device_arrays);
    pages_unmap(&r->results);
    gpu_transfer_probe_close(&r->transfer);
    gpu_runner.close(r);
}

/* Data that comes over PCIe each time is in no cache. */
static size_t cache_bytes(void) {
    return 0;
}

static bool admit(runner *r, candidate *e, text *why) {
    const problem *p = &r->host.problem;
    r->memory = e->cell->memory;
    for (size_t i = 0; i < array_count(p->workload) && r->memory < MAPPED; i++)
        if (p->workload->arrays[i]
                .is_index) /* a kernel's prepare step may read it, before any end-to-end call */
            gpu_copy(r->device_arrays[i], p->arrays[i], bytes_of(p, i));
    if (e->cell->in_place)
        *why = text_of("an end-to-end call is not timed in place");
    else if (r->memory == STREAMED && p->workload->calls->not_streamed)
        *why = text_of("it cannot be streamed, because %s", p->workload->calls->not_streamed);
    else
        return gpu_admit(r, e, end_to_end_chunks(r), why);
    return false;
}

static trial time_call(runner *r, candidate *e, cache_step step) {
    r->memory = e->cell->memory;
    spoil_spots(r);
    if (step == EVICT)
        gpu_evict();
    end_to_end_prepare(r);
    trial t = end_to_end_make(r, e->kernels);
    gpu_wait_or_abandon();
    t.sample.throttled = gpu_is_throttled();
    /* The GPU can write to these inputs, and no copy renews them, so a user's kernel could spoil them for
     * all. */
    if (r->memory >= MAPPED && e->cell->variant->role == ROLE_USER)
        arrays_fill(&r->host, r->host.problem.data);
    return t;
}

/* A bare copy from pinned memory. Where arrays come back too, both directions could be busy at once. */
static double time_ceiling(runner *r, cache_step step) {
    (void)step;
    const size_t most = (size_t)256 << 20; /* longer copies are no faster */
    const problem *p = &r->host.problem;
    bool both_ways = writes_arrays(p->workload);
    size_t bytes = useful_bytes(p), each_way = both_ways ? bytes / 2 : bytes;
    if (!r->transfer.bytes)
        r->transfer = gpu_transfer_probe_open(each_way < most ? each_way : most);
    double rate =
        gpu_transfer_rate(&r->transfer, true) + (both_ways ? gpu_transfer_rate(&r->transfer, false) : 0);
    return rate > 0 ? (double)bytes / rate : 0;
}

/* The GPU's copies are spoiled too, so that an end-to-end call which left out a transfer could not pass. */
static void spoil_copies(runner *r) {
    const problem *p = &r->host.problem;
    for (size_t i = 0; i < array_count(p->workload) && r->memory < MAPPED; i++)
        gpu_fill(r->device_arrays[i], POISON, bytes_of(p, i));
}

static void poison_outputs(runner *r) {
    arrays_poison(&r->host);
    spoil_copies(r);
}

const runner_operations end_to_end_runner = {
    .open = open_runner,
    .close = close_runner,
    .cache_bytes = cache_bytes,
    .time = time_call,
    .poison_outputs = poison_outputs,
    .time_ceiling = time_ceiling,
    .admit = admit,
    .dismiss = gpu_dismiss,
    .send_inputs = spoil_copies,
};

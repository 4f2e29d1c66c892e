/* The memory modes that start and end on the host. runner/gpu_journey.c makes the call.
 *
 * A built-in kernel's journey starts from the judge's own arrays. A loaded one's runner gets copies, since
 * memory cannot be both pinned for the GPU and kept from the kernel. */
#include "measure/spots.h"

#include "measure/witness.h"

static bool is_pinned(memory_mode m) {
    return m == PINNED || m == STREAMED || m == MAPPED;
}

static bool open_unified(workspace *w, text *why) {
    problem *p = &w->host.problem;
    const gpu_reply allowed =
        gpu_ask(w->device, (gpu_command){GPU_ALLOWS_UNIFIED, w->memory != MANAGED, .bytes = footprint(p)});
    *why = allowed.why;
    if (!allowed.ok || !(w->device ? arrays_open(&w->host, footprint(p), why) : arrays_fit(p, 0, why)))
        return false;
    *why = text_of("the driver refused %s of unified memory", bytes_text((double)footprint(p)).s);
    for (size_t i = 0; i < array_count(p->workload); i++) {
        w->device_arrays[i] =
            gpu_ask(w->device, (gpu_command){GPU_ALLOCATE_UNIFIED, .bytes = bytes_of(p, i)}).memory;
        w->staged[i].start = w->device_arrays[i];
        p->arrays[i] = w->device ? p->arrays[i] : w->device_arrays[i];
        if (!w->device_arrays[i])
            return false;
    }
    return true;
}

static bool map_in_runner(const workspace *w, pages *memory, size_t bytes) {
    ask(w->device, &(runner_message){MAP_PAGES, REQUEST(&(pages_request){.bytes = bytes}), REPLY(memory)});
    return memory->start;
}

static bool stage_arrays(workspace *w, text *why) {
    const problem *p = &w->host.problem;
    bool ok = !w->device || arrays_fit(p, footprint(p), why);
    for (size_t i = 0; i < array_count(p->workload) && ok; i++)
        if (w->device)
            ok = map_in_runner(w, &w->staged[i], bytes_of(p, i));
        else
            w->staged[i] = (pages){w->host.memory[i].start, .bytes = w->host.memory[i].bytes};
    return ok;
}

static pages *pinned_at(workspace *w, size_t number) {
    return number ? &w->staged[number - 1] : &w->results;
}

static bool pin_memory(workspace *w, text *why) {
    for (; w->pinned <= array_count(w->host.problem.workload); w->pinned++) {
        const pages *memory = pinned_at(w, w->pinned);
        const gpu_reply pinned =
            gpu_ask(w->device, (gpu_command){GPU_PIN, .memory = memory->start, .bytes = memory->bytes});
        *why = pinned.why;
        if (!pinned.memory)
            return false;
        if (w->memory == MAPPED && w->pinned)
            w->device_arrays[w->pinned - 1] = pinned.memory;
    }
    return true;
}

static bool open_workspace(workspace *w, bool cold, text *why) {
    const bool has_arrays = is_unified(w->memory) ? open_unified(w, why)
                                                  : (w->memory == MAPPED ? arrays_open(&w->host, 0, why)
                                                                         : device_mode.open(w, cold, why)) &&
                                                        stage_arrays(w, why);
    return has_arrays && map_in_runner(w, &w->results, GPU_RESULT_SLOTS * sizeof(uint64_t)) &&
           (!is_pinned(w->memory) || pin_memory(w, why));
}

static void close_workspace(workspace *w) {
    for (size_t i = 0; i <= MAX_ARRAYS; i++) {
        if (i < w->pinned)
            gpu_tell(w->device, (gpu_command){GPU_UNPIN, .memory = pinned_at(w, i)->start});
        if (pinned_at(w, i)->mapping)
            ask(w->device, &(runner_message){UNMAP_PAGES, REQUEST(pinned_at(w, i))});
    }
    if (w->memory == MAPPED)
        memset(w->device_arrays, 0, sizeof w->device_arrays);
    gpu_tell(w->device, (gpu_command){.verb = GPU_TRANSFER_RATE});
    device_mode.close(w);
}

/* Data that comes over PCIe each time is in no cache. */
static size_t cache_bytes(const workspace *w) {
    (void)w;
    return 0;
}

/* Nothing overlaps the first chunk's upload or the last one's download, so more chunks waste less; but below
 * a megabyte, starting a copy takes as long as making it. */
static size_t chunk_count(const workspace *w) {
    enum { MOST_CHUNKS = GPU_RESULT_SLOTS, SMALLEST_CHUNK = 1 << 20 };
    const size_t fit = array_bytes(&w->host.problem) / SMALLEST_CHUNK;
    return w->memory != STREAMED || fit == 0 ? 1 : fit < MOST_CHUNKS ? fit : MOST_CHUNKS;
}

/* A kernel's prepare step may read an index, before any end-to-end call has sent it. */
static bool admit(workspace *w, candidate *who, text *why) {
    const problem *p = &w->host.problem;
    w->memory = who->cell->memory;
    for (size_t i = 0; i < array_count(p->workload) && w->memory < MAPPED; i++)
        if (p->workload->arrays[i].is_index)
            copy_to_runner(w->device, GPU_COPY, w->device_arrays[i], p->arrays[i], bytes_of(p, i));
    if (who->cell->in_place)
        *why = text_of("an end-to-end call is not timed in place");
    else if (w->memory == STREAMED && p->workload->calls->not_streamed)
        *why = text_of("it cannot be streamed, because %s", p->workload->calls->not_streamed);
    else
        return gpu_admit(w, who, chunk_count(w), why);
    return false;
}

static void plan_journey(journey *j, const workspace *w, const candidate *who) {
    const problem *p = &w->host.problem;
    *j = (journey){!takes_device_arrays(who->cell->variant),
                   w->memory == STREAMED,
                   w->memory == MAPPED,
                   is_unified(w->memory),
                   w->memory > MANAGED,
                   w->memory == MANAGED_ADVISE,
                   writes_arrays(p->workload),
                   returns_value(p) ? (uint64_t *)(void *)w->results.start : NULL,
                   array_count(p->workload),
                   .chunk_count = who->launch_count};
    for (size_t i = 0; i < j->array_count; i++) {
        const size_t source = reset_source(p, i);
        j->arrays[i] = (struct journey_array){w->staged[i].start,
                                              w->device_arrays[i],
                                              bytes_of(p, i),
                                              source == NOT_RESET ? NULL : w->staged[source].start,
                                              p->workload->arrays[i].is_output,
                                              is_reset_source(p, i)};
    }
    for (size_t k = 0; k < j->chunk_count; k++) {
        j->chunks[k].launch = who->launches[k].launch;
        for (size_t i = 0; i < j->array_count; i++)
            j->chunks[k].bytes[i] = array_share_in_bytes(p, i, split_of(p, k, j->chunk_count));
    }
}

static void stage(const workspace *w, bool outputs) {
    const problem *p = &w->host.problem;
    for (size_t i = 0; i < array_count(p->workload) && w->device; i++)
        if (p->workload->arrays[i].is_output == outputs)
            copy_to_runner(w->device, HOST_COPY, w->staged[i].start, p->arrays[i], bytes_of(p, i));
}

static turn time_call(workspace *w, candidate *who, cache_step step) {
    static journey planned;
    journey_reply made;
    w->memory = who->cell->memory;
    spoil_spots(w);
    if (step == EVICT)
        gpu_tell(w->device, (gpu_command){.verb = GPU_EVICT});
    plan_journey(&planned, w, who);
    ask(w->device, &(runner_message){GPU_BEGIN_JOURNEY, REQUEST(&planned), REPLY(&made)});
    ask(w->device, &(runner_message){GPU_MAKE_JOURNEY, REQUEST(&planned), REPLY(&made)});
    *made.results = gpu_kernel_converted(who->launches, *made.results);
    turn t = {{made.seconds, .calls = 1},
              .result = element_sum(result_type(&w->host.problem), made.results, planned.chunk_count)};
    witness_turn(who, 1, made.start, made.seconds, &t.convention);
    memcpy(t.sample.phases, made.phases, sizeof t.sample.phases);
    t.sample.throttled = gpu_wait_or_abandon(w->device, true);
    /* The GPU can write to these inputs, and no copy renews them, so a user's kernel could spoil them for
     * all. */
    if ((w->memory >= MAPPED || planned.copies_for_itself) && w->device)
        stage(w, false);
    else if (w->memory >= MAPPED && who->cell->variant->role == ROLE_USER)
        arrays_fill(&w->host, w->host.problem.data);
    return t;
}

/* A bare copy from pinned memory. Where arrays come back too, both directions could be busy at once. */
static double time_ceiling(workspace *w, cache_step step) {
    (void)step;
    const size_t most = (size_t)256 << 20; /* longer copies are no faster */
    const problem *p = &w->host.problem;
    const bool both_ways = writes_arrays(p->workload);
    const size_t bytes = useful_bytes(p), each_way = both_ways ? bytes / 2 : bytes;
    double rate = 0;
    for (int up = 1; up >= !both_ways; up--)
        rate += gpu_ask(w->device,
                        (gpu_command){GPU_TRANSFER_RATE, up, .bytes = each_way < most ? each_way : most})
                    .bytes_per_second;
    return rate > 0 ? (double)bytes / rate : 0;
}

/* The GPU's copies are spoiled too, so that an end-to-end call which left out a transfer could not pass. */
static void spoil_copies(const workspace *w) {
    const problem *p = &w->host.problem;
    for (size_t i = 0; i < array_count(p->workload) && w->memory < MAPPED; i++)
        gpu_tell(w->device, (gpu_command){GPU_FILL, POISON, w->device_arrays[i], .bytes = bytes_of(p, i)});
}

static void send_inputs(workspace *w) {
    stage(w, false);
    spoil_copies(w);
}

static void poison_outputs(workspace *w) {
    arrays_poison(&w->host);
    stage(w, true);
    spoil_copies(w);
}

static void fetch_outputs(workspace *w) {
    const problem *p = &w->host.problem;
    for (size_t i = 0; i < array_count(p->workload) && w->device; i++)
        if (p->workload->arrays[i].is_output)
            copy_from_runner(w->device, HOST_COPY, p->arrays[i], w->staged[i].start, bytes_of(p, i));
}

const timing_mode end_to_end_mode = {
    .open = open_workspace,
    .close = close_workspace,
    .cache_bytes = cache_bytes,
    .time = time_call,
    .poison_outputs = poison_outputs,
    .time_ceiling = time_ceiling,
    .admit = admit,
    .dismiss = gpu_dismiss,
    .send_inputs = send_inputs,
    .fetch_outputs = fetch_outputs,
};

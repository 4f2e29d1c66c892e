/* One journey from inputs on the host to a result on the host, in each memory mode. */
#include "runner/gpu.h"

#include "platform/clock.h"
#include "platform/gpu_transfer.h"

#define EACH_ARRAY(x, j)                                                                                     \
    for (const struct journey_array *x = (j)->arrays; x < (j)->arrays + (j)->array_count; x++)

/* Reading unified memory is what brings a page to the host, if it is not there already. */
static void touch(const volatile char *array, size_t bytes) {
    for (size_t at = 0; at < bytes; at += SMALLEST_PAGE)
        (void)array[at];
}

/* Read-mostly pages would keep their copies on the GPU, so that advice is withdrawn while they move. */
static void bring_home(const struct journey_array *x, bool is_advised) {
    if (is_advised)
        gpu_set_read_mostly(x->host, x->bytes, false);
    gpu_queue_prefetch(x->host, x->bytes, false);
    gpu_finish(COMPUTE);
    touch(x->host, x->bytes);
    if (is_advised)
        gpu_set_read_mostly(x->host, x->bytes, true);
}

void gpu_begin_journey(const runner_message *m) {
    const journey *j = m->request;
    /* Without concurrentManagedAccess, the host faults on unified memory while any kernel runs. */
    gpu_finish(COMPUTE);
    EACH_ARRAY (x, j)
        if (x->reset_from)
            do_reset((reset){x->host, x->reset_from, x->bytes});
    EACH_ARRAY (x, j)
        if (j->is_unified)
            bring_home(x, j->advises && !x->is_output);
    gpu_fill(gpu_result_slot(0), 0xFF, GPU_RESULT_SLOTS * sizeof(uint64_t));
    gpu_finish(COMPUTE);
}

static bool copies(const journey *j) {
    return !j->is_mapped && !j->is_unified;
}

/* A prefetch takes the outputs' pages along too, or the kernel would fault on each. */
static void upload(const journey *j, gpu_lane lane, const struct journey_chunk *chunk) {
    EACH_ARRAY (x, j) {
        const span bytes = chunk->bytes[x - j->arrays];
        if (!x->stays && j->prefetches)
            gpu_queue_prefetch(x->host, bytes.count, true);
        else if (!x->stays && copies(j) && (!x->is_output || x->reset_from))
            gpu_queue_copy(lane, x->device + bytes.first, x->host + bytes.first, bytes.count);
    }
}

static void download(const journey *j, gpu_lane lane, const struct journey_chunk *chunk) {
    EACH_ARRAY (x, j) {
        const span bytes = chunk->bytes[x - j->arrays];
        if (x->is_output && copies(j))
            gpu_queue_copy(lane, x->host + bytes.first, x->device + bytes.first, bytes.count);
        if (!x->is_output || !j->is_unified)
            continue;
        if (j->prefetches)
            gpu_queue_prefetch(x->host, bytes.count, false);
        gpu_finish(lane);
        touch(x->host, bytes.count);
    }
}

typedef struct {
    gpu_mark from[JOURNEY_PHASES], to[JOURNEY_PHASES];
} timeline;

/* A phase on the same lane as the one before it begins at that one's mark. */
static gpu_mark begin_after(gpu_mark previous, gpu_lane its_lane, gpu_lane lane) {
    if (lane == its_lane)
        return previous;
    gpu_queue_wait(lane, previous);
    return gpu_queue_mark(lane);
}

/* Only `streamed` has three lanes. Then a chunk goes up while the one before is worked on, and the one before
 * that comes down. The chunks' results all come down with the last. */
static timeline queue_chunk(const journey *j, const struct journey_chunk *chunk) {
    const gpu_lane up = j->is_streamed ? UPLOAD : COMPUTE, down = j->is_streamed ? DOWNLOAD : COMPUTE;
    const bool is_last = chunk + 1 == j->chunks + j->chunk_count;
    timeline t;
    t.from[GOING_UP] = gpu_queue_mark(up);
    upload(j, up, chunk);
    t.to[GOING_UP] = gpu_queue_mark(up);

    t.from[WORKING] = begin_after(t.to[GOING_UP], up, COMPUTE);
    gpu_note_status(gpu_queue_launch(chunk->launch));
    t.from[COMING_DOWN] = t.to[COMING_DOWN] = t.to[WORKING] = gpu_queue_mark(COMPUTE);
    if (!j->writes_arrays && !is_last)
        return t;

    t.from[COMING_DOWN] = begin_after(t.to[WORKING], COMPUTE, down);
    download(j, down, chunk);
    if (j->results && is_last)
        gpu_queue_copy(down, j->results, gpu_result_slot(0), j->chunk_count * sizeof *j->results);
    t.to[COMING_DOWN] = gpu_queue_mark(down);
    if (is_last)
        gpu_finish(down);
    return t;
}

/* Where the kernel itself fetches or stores across PCIe, that time is the kernel's. */
static bool has_phase(const journey *j, int phase) {
    if (phase == GOING_UP)
        return copies(j) || j->prefetches;
    return phase == WORKING || !j->is_mapped || j->results;
}

void gpu_make_journey(const runner_message *m) {
    const journey *j = m->request;
    journey_reply *reply = m->reply;
    timeline timelines[GPU_RESULT_SLOTS];
    gpu_forget_marks();
    if (j->copies_for_itself) {
        gpu_note_status(gpu_queue_launch(j->chunks->launch));
        gpu_copy(reply->results, gpu_result_slot(0), sizeof *reply->results);
        reply->seconds = gpu_host_timing(j->chunks->launch).seconds;
        reply->start = clock_origin() + gpu_host_timing(j->chunks->launch).start;
        return;
    }

    const double start = clock_now();
    for (size_t i = 0; i < j->chunk_count; i++)
        timelines[i] = queue_chunk(j, &j->chunks[i]);
    if (j->results)
        memcpy(reply->results, j->results, j->chunk_count * sizeof *j->results);
    reply->seconds = clock_now() - start;
    reply->start = clock_origin() + start;

    for (int phase = 0; phase < JOURNEY_PHASES; phase++)
        for (size_t i = 0; i < j->chunk_count && has_phase(j, phase); i++)
            reply->phases[phase] += gpu_seconds_between(timelines[i].from[phase], timelines[i].to[phase]);
}

#include "measure/end_to_end.h"

#include "platform/clock.h"
#include "platform/gpu.h"
#include "platform/gpu_transfer.h"

/* Nothing overlaps the first chunk's upload or the last one's download, so more chunks waste less; but below
 * a megabyte, starting a copy takes as long as making it. */
enum { MOST_CHUNKS = GPU_RESULT_SLOTS, SMALLEST_CHUNK = 1 << 20, SMALLEST_PAGE = 4096 };

size_t end_to_end_chunks(const runner *r) {
    size_t fit = array_bytes(&r->host.problem) / SMALLEST_CHUNK;
    return r->memory != STREAMED || fit == 0 ? 1 : fit < MOST_CHUNKS ? fit : MOST_CHUNKS;
}

/* Reading unified memory is what brings a page to the host, if it is not there already. */
static void touch(const volatile char *array, size_t bytes) {
    for (size_t at = 0; at < bytes; at += SMALLEST_PAGE)
        (void)array[at];
}

/* Read-mostly pages would keep their copies on the GPU, so that advice is withdrawn while they move. */
void end_to_end_prepare(const runner *r) {
    const problem *p = &r->host.problem;
    /* Without concurrentManagedAccess, the host faults on unified memory while any kernel runs. */
    gpu_finish(COMPUTE);
    if (is_reset(p))
        reset_share(p, whole_span(p));
    for (size_t i = 0; i < array_count(p->workload) && is_unified(r->memory); i++) {
        bool advised = r->memory == MANAGED_ADVISE && !p->workload->arrays[i].is_output;
        if (advised)
            gpu_set_read_mostly(p->arrays[i], bytes_of(p, i), false);
        gpu_queue_prefetch(p->arrays[i], bytes_of(p, i), false);
        gpu_finish(COMPUTE);
        touch(p->arrays[i], bytes_of(p, i));
        if (advised)
            gpu_set_read_mostly(p->arrays[i], bytes_of(p, i), true);
    }
    gpu_fill(gpu_result_slot(0), 0xFF, GPU_RESULT_SLOTS * sizeof(uint64_t));
    gpu_finish(COMPUTE);
}

/* A prefetch takes the outputs' pages along too, or the kernel would fault on each. */
static void upload(const runner *r, gpu_lane lane, span s) {
    const problem *p = &r->host.problem;
    for (size_t i = 0; i < array_count(p->workload); i++) {
        span bytes = array_share_in_bytes(p, i, s);
        bool is_read = !p->workload->arrays[i].is_output || reset_source(p, i) != NOT_RESET;
        if (is_reset_source(p, i) || (r->memory < MAPPED && !is_read))
            continue;
        if (r->memory > MANAGED)
            gpu_queue_prefetch(p->arrays[i], bytes.count, true);
        else if (r->memory < MAPPED)
            gpu_queue_copy(lane, (char *)r->device_arrays[i] + bytes.first,
                           (char *)p->arrays[i] + bytes.first, bytes.count);
    }
}

static void download(const runner *r, gpu_lane lane, span s) {
    const problem *p = &r->host.problem;
    for (size_t i = 0; i < array_count(p->workload); i++) {
        span bytes = array_share_in_bytes(p, i, s);
        if (!p->workload->arrays[i].is_output || r->memory == MAPPED)
            continue;
        if (r->memory < MAPPED) {
            gpu_queue_copy(lane, (char *)p->arrays[i] + bytes.first,
                           (char *)r->device_arrays[i] + bytes.first, bytes.count);
            continue;
        }
        if (r->memory > MANAGED)
            gpu_queue_prefetch(p->arrays[i], bytes.count, false);
        gpu_finish(lane);
        touch(p->arrays[i], bytes.count);
    }
}

typedef struct {
    gpu_mark from[PHASE_COUNT], to[PHASE_COUNT];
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
static timeline queue_chunk(const runner *r, gpu_kernel *kernel, size_t chunk, size_t chunks) {
    const problem *p = &r->host.problem;
    gpu_lane up = r->memory == STREAMED ? UPLOAD : COMPUTE, down = r->memory == STREAMED ? DOWNLOAD : COMPUTE;
    span s = split_of(p, chunk, chunks);
    timeline t;
    t.from[H2D] = gpu_queue_mark(up);
    upload(r, up, s);
    t.to[H2D] = gpu_queue_mark(up);

    t.from[KERNEL] = begin_after(t.to[H2D], up, COMPUTE);
    gpu_note_status(gpu_kernel_launch(kernel));
    t.from[D2H] = t.to[D2H] = t.to[KERNEL] = gpu_queue_mark(COMPUTE);
    if (!writes_arrays(p->workload) && chunk + 1 < chunks)
        return t;

    t.from[D2H] = begin_after(t.to[KERNEL], COMPUTE, down);
    download(r, down, s);
    if (returns_value(p) && chunk + 1 == chunks)
        gpu_queue_copy(down, r->results.start, gpu_result_slot(0), chunks * sizeof(uint64_t));
    t.to[D2H] = gpu_queue_mark(down);
    if (chunk + 1 == chunks)
        gpu_finish(down);
    return t;
}

/* Where the kernel itself fetches or stores across PCIe, that time is the kernel's. */
static bool has_phase(const runner *r, phase which) {
    if (which == H2D)
        return r->memory != MAPPED && r->memory != MANAGED;
    return which == KERNEL || r->memory != MAPPED || returns_value(&r->host.problem);
}

trial end_to_end_make(const runner *r, gpu_kernel kernels[]) {
    const problem *p = &r->host.problem;
    size_t chunks = end_to_end_chunks(r);
    timeline timelines[MOST_CHUNKS];
    uint64_t results[MOST_CHUNKS];
    trial t = {.sample.calls = 1};
    gpu_forget_marks();

    double start = clock_now();
    for (size_t chunk = 0; chunk < chunks; chunk++)
        timelines[chunk] = queue_chunk(r, &kernels[chunk], chunk, chunks);
    memcpy(results, r->results.start, chunks * sizeof *results);
    t.result = element_sum(result_type(p), results, chunks);
    t.sample.seconds = clock_now() - start;

    for (phase which = 0; which < PHASE_COUNT; which++)
        for (size_t chunk = 0; chunk < chunks && has_phase(r, which); chunk++)
            t.sample.phases[which] +=
                gpu_seconds_between(timelines[chunk].from[which], timelines[chunk].to[which]);
    return t;
}

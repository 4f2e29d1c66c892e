/* Each stream, each event and the host have a vector clock: for every stream, the last piece of its work that
 * they are sure to come after. */
#include "simulator/runtime/streams.h"

#include "base/alloc.h"
#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

/* Streams beyond so many share a clock, and then count as ordered with each other. */
enum { CLOCKS = 64, DEFAULT_STREAM = 0, THREADS_STREAM = 1 };

struct CUevent_st {
    uint64_t after[CLOCKS];
};
typedef struct CUevent_st vector_clock;

static struct CUstream_st {
    vector_clock clock;
    bool is_blocking; /* it takes turns with the default stream */
} streams[CLOCKS] = {[THREADS_STREAM].is_blocking = true};
static vector_clock host;
static uint64_t work_count;
static size_t last_stream;

static struct guard {
    char *start;
    size_t bytes, stream;
    uint64_t work;
} * guards;
static size_t guard_count;

/* See begin_ordered_work. `since` is 0 at other times. */
static struct {
    size_t stream;
    uint64_t since;
    bool began_early;
} ordered;

static size_t number_of_stream(cudaStream_t stream) {
    if (stream == cudaStreamPerThread) // NOLINT(performance-no-int-to-ptr)
        return THREADS_STREAM;
    if (!stream || stream == cudaStreamLegacy) // NOLINT(performance-no-int-to-ptr)
        return DEFAULT_STREAM;
    if ((uintptr_t)stream - (uintptr_t)streams >= sizeof streams)
        stop_with(FOUND_BAD_CALL,
                  (fault){.what = text_of("uses a stream that was never created%s", host_place(NULL).s)});
    return (size_t)(stream - streams);
}

static void come_after(vector_clock *later, const vector_clock *earlier) {
    for (size_t k = 0; k < CLOCKS; k++)
        later->after[k] = MAX(later->after[k], earlier->after[k]);
}

/* What the stream's next work would come after. */
static vector_clock *clock_of(size_t number) {
    vector_clock *own = &streams[number].clock;
    come_after(own, &host);
    for (size_t k = 1; k < CLOCKS; k++)
        if (streams[k].is_blocking && (number == DEFAULT_STREAM || number == k))
            come_after(own, &streams[number == k ? DEFAULT_STREAM : k].clock);
    return own;
}

void queue_on(cudaStream_t stream) {
    vector_clock *own = clock_of(last_stream = number_of_stream(stream));
    ordered.began_early = ordered.began_early || own->after[ordered.stream] < ordered.since;
    own->after[last_stream] = ++work_count;
}

void set_guards(bool are_on) {
    for (const struct guard *g = guards; g < guards + guard_count; g++)
        mprotect(g->start, g->bytes, are_on ? PROT_NONE : PROT_READ | PROT_WRITE);
}

/* Only whole pages can be guarded. The host is free to use the rest of a page that is partly written. */
void guard_until_awaited(const region *r, size_t from, size_t to) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t first = roundup(from, page), end = to == r->bytes ? roundup(to, page) : to / page * page;
    if ((r->kind != UNIFIED_MEMORY && r->kind != PINNED_MEMORY) || first >= end)
        return;
    for (struct guard *g = guards; g < guards + guard_count; g++)
        if (g->start == r->data + first && g->bytes == end - first)
            *g = guards[--guard_count];
    *APPEND(guards, guard_count) = (struct guard){r->data + first, end - first, last_stream, work_count};
}

bool is_guarded(const void *address) {
    for (const struct guard *g = guards; g < guards + guard_count; g++)
        if ((uintptr_t)address - (uintptr_t)g->start < g->bytes)
            return true;
    return false;
}

static cudaError_t wait_for(const vector_clock *awaited) {
    come_after(&host, awaited);
    set_guards(false);
    for (size_t k = guard_count; k--;)
        if (host.after[guards[k].stream] >= guards[k].work)
            guards[k] = guards[--guard_count];
    set_guards(true);
    return cudaSuccess;
}

void begin_ordered_work(cudaStream_t stream) {
    queue_on(stream);
    ordered.stream = last_stream;
    ordered.since = work_count;
    ordered.began_early = false;
}

void end_ordered_work(void) {
    const vector_clock *own = clock_of(ordered.stream);
    bool ends_late = false;
    for (size_t k = 0; k < CLOCKS; k++)
        ends_late = ends_late || streams[k].clock.after[k] > MAX(own->after[k], ordered.since);
    if (ordered.began_early || ends_late)
        report(
            FOUND_STRAY_STREAM,
            (fault){text_of("left work on another stream, which may %s",
                            ordered.began_early ? "begin before gpu->stream has reached it"
                                                : "go on after gpu->stream has finished"),
                    {"only gpu->stream is timed: queue the work on it, or order the two streams with events "
                     "at both ends"}});
    ordered.since = 0;
    cudaDeviceSynchronize();
}

cudaError_t cudaDeviceSynchronize(void) {
    ENTER;
    for (size_t k = 0; k < CLOCKS; k++)
        come_after(&host, &streams[k].clock);
    return wait_for(&host);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *pStream, unsigned flags) {
    ENTER;
    static size_t made;
    *pStream = &streams[THREADS_STREAM + 1 + made % (CLOCKS - THREADS_STREAM - 1)];
    (*pStream)->is_blocking = (*pStream)->is_blocking || !(flags & cudaStreamNonBlocking);
    made++;
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
    ENTER;
    return wait_for(clock_of(number_of_stream(stream)));
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
    ENTER;
    (void)flags;
    come_after(clock_of(number_of_stream(stream)), event);
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
    ENTER;
    *event = *clock_of(number_of_stream(stream));
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
    ENTER;
    return wait_for(event);
}

/* A simulated kernel never gets a time. */
cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end) {
    (void)start, (void)end;
    *ms = NAN;
    return cudaSuccess;
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
// clang-format off
cudaError_t cudaDeviceReset(void) { return cudaDeviceSynchronize(); }
cudaError_t cudaStreamCreate(cudaStream_t *pStream) { return cudaStreamCreateWithFlags(pStream, 0); }
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *pStream, unsigned flags, int priority) { return cudaStreamCreateWithFlags(pStream, flags); }
cudaError_t cudaDeviceGetStreamPriorityRange(int *leastPriority, int *greatestPriority) { return *leastPriority = *greatestPriority = 0, cudaSuccess; }
cudaError_t cudaStreamDestroy(cudaStream_t stream) { return cudaSuccess; }
cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }
cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *pCaptureStatus) { return *pCaptureStatus = cudaStreamCaptureStatusNone, cudaSuccess; }
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t fn, void *userData) { return cudaStreamSynchronize(stream), fn(userData), cudaSuccess; }
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *userData, unsigned flags) { return callback(stream, cudaStreamSynchronize(stream), userData), cudaSuccess; }
cudaError_t cudaEventCreate(cudaEvent_t *event) { return *event = allocate(1, sizeof **event), cudaSuccess; }
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) { return cudaEventCreate(event); }
cudaError_t cudaEventDestroy(cudaEvent_t event) { return free(event), cudaSuccess; }
cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }
// clang-format on

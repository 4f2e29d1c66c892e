#include "platform/gpu_transfer.h"

#include "base/alloc.h"
#include "platform/gpu.h"
#include <cuda_runtime_api.h>

static cudaEvent_t *events;
static size_t event_count, marks;

/* The two streams for copies do not wait for the default stream, or for each other. */
static cudaStream_t stream_of(gpu_lane lane) {
    static cudaStream_t streams[LANE_COUNT];
    if (lane == COMPUTE)
        return gpu_context(0).stream;
    if (!streams[lane])
        gpu_note_status((int)cudaStreamCreateWithFlags(&streams[lane], cudaStreamNonBlocking));
    return streams[lane];
}

void *gpu_pin(void *memory, size_t bytes, text *why) {
    void *on_device = NULL;
    cudaError_t status = cudaHostRegister(memory, bytes, cudaHostRegisterMapped);
    if (status == cudaSuccess) {
        gpu_note_status((int)cudaHostGetDevicePointer(&on_device, memory, 0));
        return on_device;
    }
    cudaGetLastError(); /* or the next launcher would report it */
    *why = text_of("cannot pin %s of memory (%s)", bytes_text((double)bytes).s, cudaGetErrorString(status));
    return NULL;
}

void gpu_unpin(void *memory) {
    gpu_note_status((int)cudaHostUnregister(memory));
}

void gpu_queue_copy(gpu_lane lane, void *to, const void *from, size_t bytes) {
    gpu_note_status((int)cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream_of(lane)));
}

void gpu_finish(gpu_lane lane) {
    gpu_note_status((int)cudaStreamSynchronize(stream_of(lane)));
}

/* Events are kept, so that only a first run pays for making them. */
gpu_mark gpu_queue_mark(gpu_lane lane) {
    if (marks == event_count)
        gpu_note_status((int)cudaEventCreate(APPEND(events, event_count)));
    gpu_note_status((int)cudaEventRecord(events[marks], stream_of(lane)));
    return marks++;
}

void gpu_queue_wait(gpu_lane lane, gpu_mark mark) {
    gpu_note_status((int)cudaStreamWaitEvent(stream_of(lane), events[mark], 0));
}

double gpu_seconds_between(gpu_mark from, gpu_mark to) {
    float milliseconds = 0;
    gpu_note_status((int)cudaEventSynchronize(events[to]));
    gpu_note_status((int)cudaEventElapsedTime(&milliseconds, events[from], events[to]));
    return 1e-3 * (double)milliseconds;
}

void gpu_forget_marks(void) {
    marks = 0;
}

gpu_transfer_probe gpu_transfer_probe_open(size_t bytes) {
    gpu_transfer_probe probe = {bytes, .device = gpu_allocate(bytes)};
    if (cudaHostAlloc(&probe.host, bytes, cudaHostAllocDefault) != cudaSuccess) {
        probe.host = NULL;
        cudaGetLastError(); /* or the next launcher would report it */
    }
    return probe;
}

void gpu_transfer_probe_close(gpu_transfer_probe *probe) {
    if (probe->host)
        cudaFreeHost(probe->host);
    gpu_free(probe->device);
    *probe = (gpu_transfer_probe){0};
}

double gpu_transfer_rate(const gpu_transfer_probe *probe, bool to_device) {
    if (!probe->host || !probe->device)
        return 0;
    gpu_forget_marks();
    gpu_mark start = gpu_queue_mark(COMPUTE);
    gpu_queue_copy(COMPUTE, to_device ? probe->device : probe->host, to_device ? probe->host : probe->device,
                   probe->bytes);
    double seconds = gpu_seconds_between(start, gpu_queue_mark(COMPUTE));
    return seconds > 0 ? (double)probe->bytes / seconds : 0;
}

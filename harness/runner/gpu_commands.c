/* Turns the judge's commands into calls of the GPU's interface. */
#include "runner/gpu.h"

#include "platform/gpu_transfer.h"

static void manage_memory(const gpu_command *c, gpu_reply *reply) {
    gpu_guarded guarded;
    switch (c->verb) {
    case GPU_ALLOCATE:
        reply->memory = gpu_allocate(c->bytes);
        break;
    case GPU_ALLOCATE_GUARDED:
        guarded = gpu_allocate_guarded(c->bytes);
        *reply = (gpu_reply){guarded.has_guards, .memory = guarded.start, .bytes = guarded.bytes};
        break;
    case GPU_ALLOWS_UNIFIED:
        reply->ok = gpu_allows_unified(c->bytes, c->number, &reply->why);
        break;
    case GPU_ALLOCATE_UNIFIED:
        reply->memory = gpu_allocate_unified(c->bytes);
        break;
    case GPU_FREE:
        gpu_free(c->memory);
        break;
    case GPU_FREE_GUARDED:
        gpu_free_guarded((gpu_guarded){c->memory, c->bytes, c->number});
        break;
    case GPU_MEMORY_AVAILABLE:
        reply->bytes = gpu_memory_available();
        break;
    case GPU_PIN:
        reply->memory = gpu_pin(c->memory, c->bytes, &reply->why);
        break;
    default:
        gpu_unpin(c->memory);
    }
}

static double transfer_rate(const gpu_command *c) {
    static gpu_transfer_probe probe;
    if (probe.bytes != c->bytes)
        gpu_transfer_probe_close(&probe);
    if (probe.bytes != c->bytes)
        probe = gpu_transfer_probe_open(c->bytes);
    return !c->bytes ? 0 : gpu_transfer_rate(&probe, c->number);
}

static void control(const gpu_command *c, const runner_message *m, gpu_reply *reply) {
    switch (c->verb) {
    case GPU_OPEN:
        if ((reply->ok = gpu_open(&reply->why))) {
            reply->memory = gpu_result_slot(0);
            reply->bytes = gpu_describe()->l2_bytes;
        }
        break;
    case GPU_FILL:
        gpu_fill(c->memory, c->number, c->bytes);
        break;
    case GPU_COPY:
        gpu_copy(c->memory, c->from, c->bytes);
        break;
    case HOST_COPY:
        memcpy(c->memory, c->from, c->bytes);
        break;
    case GPU_POISON_RESULT:
        gpu_poison_result();
        break;
    case GPU_EVICT:
        gpu_evict();
        break;
    case GPU_WAIT:
        reply->ok = gpu_wait(&reply->why);
        reply->met_bad_address = gpu_met_bad_address();
        reply->is_throttled = c->number && gpu_is_throttled();
        break;
    case GPU_TRANSFER_RATE:
        reply->bytes_per_second = transfer_rate(c);
        break;
    case GPU_BEGIN_RANGE:
        gpu_begin_range(m->data);
        break;
    default:
        gpu_end_range();
    }
}

void gpu_obey(const runner_message *m) {
    const gpu_command *c = m->request;
    gpu_reply unread, *reply = m->reply_bytes ? m->reply : &unread;
    if (c->verb >= GPU_ALLOCATE && c->verb <= GPU_UNPIN)
        manage_memory(c, reply);
    else if (c->verb >= GPU_PREPARE)
        gpu_obey_for_launch(c, reply);
    else
        control(c, m, reply);
}

/* Sends commands for the GPU, and moves bytes to and from a runner through a few pages that both have. */
#include "calling/device.h"

#include "platform/worker.h"
#include <sys/param.h>

enum { STAGING_BYTES = 2 << 20 };

gpu_reply gpu_ask(runner *r, gpu_command command) {
    gpu_reply reply;
    ask(r, &(runner_message){GPU_COMMAND, REQUEST(&command), REPLY(&reply)});
    reply.why.s[sizeof reply.why.s - 1] = '\0';
    return reply;
}

void gpu_tell(runner *r, gpu_command command) {
    ask(r, &(runner_message){GPU_COMMAND, REQUEST(&command)});
}

static char *their_staging(runner *r) {
    if (!r->staging.start && !pages_map_shared(&r->staging, STAGING_BYTES, true))
        worker_give_up("could not share memory with its runner");
    return view_of_pages(r, &r->staging, true).start;
}

void copy_to_runner(runner *r, gpu_verb verb, void *theirs, const void *own, size_t bytes) {
    if (!r)
        gpu_tell(r, (gpu_command){verb, .memory = theirs, own, bytes});
    for (size_t at = 0; r && at < bytes; at += STAGING_BYTES) {
        const gpu_command copy = {verb, .memory = (char *)theirs + at, their_staging(r),
                                  MIN(bytes - at, STAGING_BYTES)};
        memcpy(r->staging.start, (const char *)own + at, copy.bytes);
        gpu_ask(r, copy);
    }
}

void copy_from_runner(runner *r, gpu_verb verb, void *own, const void *theirs, size_t bytes) {
    if (!r)
        gpu_tell(r, (gpu_command){verb, .memory = own, theirs, bytes});
    for (size_t at = 0; r && at < bytes; at += STAGING_BYTES) {
        const gpu_command copy = {verb, .memory = their_staging(r), (const char *)theirs + at,
                                  MIN(bytes - at, STAGING_BYTES)};
        gpu_ask(r, copy);
        memcpy((char *)own + at, r->staging.start, copy.bytes);
    }
}

bool gpu_wait_or_abandon(runner *r, bool asks_about_throttling) {
    const gpu_reply waited = gpu_ask(r, (gpu_command){GPU_WAIT, .number = asks_about_throttling});
    if (!waited.ok)
        worker_abandon(waited.why.s);
    return waited.is_throttled;
}

/* Finds GPU work that is not ordered on gpu->stream. Only that stream is timed, so such a kernel would seem
 * faster than it is, and its answer would be right only by luck. */
#include "runner/gpu.h"

#include "base/hash.h"
#include "platform/gpu_transfer.h"
#include <unistd.h>

/* Long enough for another stream to start a kernel, and well short of the time for which a hold lasts. */
enum { HEAD_START_MICROSECONDS = 500, WATCHED_BYTES = 4096 };

/* Read on a stream that waits for no other. */
static uint32_t add_to_digest(uint32_t digest, const char *on_gpu, size_t bytes) {
    char seen[WATCHED_BYTES];
    gpu_queue_copy(DOWNLOAD, seen, on_gpu, bytes);
    gpu_finish(DOWNLOAD);
    return hash_bytes(digest, seen, bytes);
}

/* A grid's first blocks write the start of an output, and its last blocks the end. */
static uint32_t digest_outputs(const streams_request *request) {
    uint32_t digest = 0;
    for (const struct watched_output *x = request->outputs; x <= request->outputs + MOST_TIMED_ARRAYS; x++) {
        const size_t watched = x->bytes < WATCHED_BYTES ? x->bytes : WATCHED_BYTES;
        if (!watched)
            continue;
        digest = add_to_digest(digest, x->start, watched);
        digest = add_to_digest(digest, x->start + x->bytes - watched, watched);
    }
    return digest;
}

/* A launcher that waits for the stream is never blamed for that. */
void gpu_watch_streams(const runner_message *m) {
    const streams_request *request = m->request;
    gpu_finish(COMPUTE);
    uint32_t before = digest_outputs(request);
    gpu_hold();
    gpu_note_status(gpu_queue_launch(request->launch));
    usleep(HEAD_START_MICROSECONDS);
    bool began_early = digest_outputs(request) != before && gpu_is_held();
    gpu_release();

    gpu_finish(COMPUTE);
    uint32_t finished = digest_outputs(request);
    gpu_wait_for_every_stream();
    *(int *)m->reply = began_early                           ? WROTE_EARLY
                       : digest_outputs(request) != finished ? WROTE_LATE
                                                             : KEPT_TO_ITS_STREAM;
}

#include "check/streams.h"

#include "base/hash.h"
#include "platform/gpu.h"
#include "platform/gpu_transfer.h"
#include <unistd.h>

/* Long enough for another stream to start a kernel, and well short of the time for which a hold lasts. */
enum { HEAD_START_MICROSECONDS = 500, WATCHED_BYTES = 4096 };

/* Read on a stream that waits for no other. */
static uint32_t add_to_digest(uint32_t digest, const char *on_gpu, size_t bytes) {
    char seen[WATCHED_BYTES];
    if (!bytes)
        return digest;
    gpu_queue_copy(DOWNLOAD, seen, on_gpu, bytes);
    gpu_finish(DOWNLOAD);
    return hash_bytes(digest, seen, bytes);
}

/* A grid's first blocks write the start of an output, and its last blocks the end. */
static uint32_t digest_outputs(const gpu_kernel *k, const arena *a, const problem *p) {
    uint32_t digest = add_to_digest(0, k->result, k->result && !k->struct_bytes ? sizeof(uint64_t) : 0);
    for (size_t i = 0; i < array_count(p->workload); i++) {
        const char *array = a->device_arrays[i];
        size_t bytes = p->workload->arrays[i].is_output ? bytes_of(p, i) : 0;
        size_t watched = bytes < WATCHED_BYTES ? bytes : WATCHED_BYTES;
        digest = add_to_digest(digest, array, watched);
        digest = add_to_digest(digest, array + bytes - watched, watched);
    }
    return digest;
}

void launch_and_watch_streams(gpu_kernel *k, const arena *a, const problem *p, fault *stray) {
    gpu_finish(COMPUTE);
    uint32_t before = digest_outputs(k, a, p);
    gpu_hold();
    gpu_note_status(gpu_kernel_launch(k));
    usleep(HEAD_START_MICROSECONDS);
    bool began_early = digest_outputs(k, a, p) != before && gpu_is_held();
    gpu_release();

    gpu_finish(COMPUTE);
    uint32_t finished = digest_outputs(k, a, p);
    gpu_wait_for_every_stream();
    if (began_early || digest_outputs(k, a, p) != finished)
        *stray =
            (fault){text_of("wrote its output %s", began_early ? "before gpu->stream had reached its work"
                                                               : "after gpu->stream had finished"),
                    {"it leaves work on a stream of its own, which is not timed: queue it on gpu->stream, or "
                     "order the two streams with events at both ends"}};
}

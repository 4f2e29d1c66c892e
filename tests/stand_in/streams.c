/* A user's launchers that treat streams in three ways. They are registered only when STREAMS is set. */
#include "stand_in.h"
#include <isalab/variant.h>
#include <stdlib.h>
#include <string.h>

static struct {
    size_t bytes;
    const void *src;
    void *dst;
} pending;

static void finish_copy(void) {
    memcpy(pending.dst, pending.src, pending.bytes);
}

static int early(size_t n, const uint32_t *src, uint32_t *dst) {
    memcpy(dst, src, n * sizeof *dst);
    return 0;
}

static int waits(size_t n, const uint32_t *src, uint32_t *dst) {
    wait_for_the_stream();
    return early(n, src, dst);
}

static int late(size_t n, const uint32_t *src, uint32_t *dst) {
    pending.bytes = n * sizeof *dst;
    pending.src = src;
    pending.dst = dst;
    leave_running(finish_copy);
    return 0;
}

__attribute__((constructor)) static void register_all(void) {
    static const isalab_variant variants[] = {
        {"copy", "i32", "stream_early", "", "cuda", (isalab_function *)early, .source = __FILE__},
        {"copy", "i32", "stream_waits", "", "cuda", (isalab_function *)waits, .source = __FILE__},
        {"copy", "i32", "stream_late", "", "cuda", (isalab_function *)late, .source = __FILE__}};
    for (size_t i = 0; i < sizeof variants / sizeof *variants && getenv("STREAMS"); i++)
        isalab_register(&variants[i]);
}

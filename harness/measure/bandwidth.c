#include "measure/bandwidth.h"

#include "isa/isa.h"
#include "platform/cpu.h"
#include "platform/pages.h"
#include "platform/system.h"
#include "platform/team.h"
#include <math.h>

#define INLINE __attribute__((always_inline)) static inline

enum { PAGE = 4096, AHEAD = 512, MOST_STREAMS = 16, REPEATS = 3 };
static const size_t SMALLEST = (size_t)512 << 20, LARGEST = (size_t)1 << 30;

typedef struct {
    pages buffer;
    size_t streams;
    bool copying;
} probe;

static char *share_of(const probe *p, size_t thread, size_t threads) {
    return p->buffer.start + p->buffer.bytes / threads / PAGE * PAGE * thread;
}

/* The length of each stream in a thread's share. See asm/streams.inc for the skew. */
static size_t stream_bytes(const probe *p, size_t threads) {
    return (p->buffer.bytes / threads / p->streams / PAGE - 1) * PAGE + PAGE / p->streams;
}

static void touch_share(void *argument, size_t thread, size_t threads) {
    const probe *p = argument;
    memset(share_of(p, thread, threads), 1, p->buffer.bytes / threads);
}

/* One load brings in a whole line. */
INLINE void read_streams(const volatile char *start, size_t length, size_t streams) {
    for (size_t i = 0; i < length; i += CACHE_LINE)
#pragma GCC unroll 16
        for (size_t stream = 0; stream < streams; stream++)
            (void)start[stream * length + i];
}

/* The first half of the streams is copied to the second, with non-temporal stores. */
INLINE void copy_streams(char *start, size_t length, size_t streams) {
    for (size_t i = 0; i < length; i += CACHE_LINE)
#pragma GCC unroll 8
        for (size_t pair = 0; pair < streams / 2; pair++) {
            char *from = start + pair * length + i, *to = from + streams / 2 * length;
            __builtin_prefetch(from + AHEAD, 0, 2); /* into L2 */
            isa_stream_line(to, from);
        }
    isa_stream_end();
}

INLINE void move_streams(const probe *p, size_t thread, size_t threads, size_t streams) {
    if (p->streams == streams && p->copying)
        copy_streams(share_of(p, thread, threads), stream_bytes(p, threads), streams);
    else if (p->streams == streams)
        read_streams(share_of(p, thread, threads), stream_bytes(p, threads), streams);
}

/* With a constant count the loops unroll, and each stream has an instruction of its own, which is what the
 * CPU's stride prefetcher tells streams apart by. */
static void move_share(void *argument, size_t thread, size_t threads) {
    move_streams(argument, thread, threads, 2);
    move_streams(argument, thread, threads, 4);
    move_streams(argument, thread, threads, 8);
    move_streams(argument, thread, threads, MOST_STREAMS);
}

static double best_rate(probe *p, bool copying) {
    double best = 0;
    p->copying = copying;
    for (int repeat = 0; repeat < REPEATS; repeat++)
        for (p->streams = 2; p->streams <= MOST_STREAMS; p->streams *= 2) {
            size_t bytes = team_size() * p->streams * stream_bytes(p, team_size());
            best = fmax(best, (double)bytes / team_time(NULL, move_share, p, 1));
        }
    return best;
}

static void compute_share(void *operations, size_t thread, size_t threads) {
    double done = isa_do_arithmetic();
    if (thread == 0)
        *(double *)operations = done * (double)threads;
}

static double best_arithmetic(void) {
    double best = 0, operations = 0;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        double seconds = team_time(NULL, compute_share, &operations, 1);
        best = fmax(best, operations / seconds);
    }
    return best;
}

bandwidth measure_bandwidth(int threads) {
    size_t bytes = 4 * cpu_cache_capacity(threads);
    bytes = bytes < SMALLEST ? SMALLEST : bytes > LARGEST ? LARGEST : bytes;
    bandwidth found = {0};
    probe p = {0};
    if (team_start(threads) && 2 * bytes <= memory_available() && pages_map(&p.buffer, bytes)) {
        team_run(touch_share, &p);
        found.read = best_rate(&p, false);
        found.copy = best_rate(&p, true);
        found.arithmetic = best_arithmetic();
    }
    pages_unmap(&p.buffer);
    team_stop();
    return found;
}

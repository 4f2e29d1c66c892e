/* Tries loops that only move cache lines, and times the fastest. */
#include "measure/ceiling.h"

#include "base/alloc.h"
#include "measure/warm_up.h"
#include "platform/cpu.h"
#include <math.h>
#include <sys/param.h>

enum { MOST_PARTS = 8 * MAX_PARAMETERS, MOST_STREAMS = 16, TRIALS = 3, LEADERS = 3 };
static const size_t SLICE_BYTES = (size_t)16 << 20; /* for each thread, of all the arrays together */
static const double LONG_CALL = 0.01;               /* seconds; one such is steady enough */

/* No loop is the fastest everywhere. From memory, Zen 3 does best with three streams of each array,
 * Sapphire Rapids with eight, and Zen 5 with one to three; in L3, fewer streams and ordinary stores can win.
 * See asm/streams.inc for why.
 */
static const struct loop {
    size_t streams; /* of each array */
    int prefetch_level;
    unsigned ahead; /* bytes */
    bool non_temporal;
} loops[CEILING_LOOPS] = {
    {1, 0, 0, true},   {1, 1, 2048, true}, {3, 0, 0, true},    {2, 2, 1024, true},
    {3, 1, 256, true}, {3, 2, 512, true},  {4, 1, 512, true},  {8, 1, 512, true},
    {8, 2, 512, true}, {16, 1, 256, true}, {1, 0, 512, false}, {4, 1, 512, false},
};

/* The same stretch of each array that has about an element for each of n. Smaller ones stay in cache. An
 * array of wider elements than the narrowest counts as several. */
typedef struct {
    const ceiling_setting *setting;
    const struct loop *loop;
    char *reads[MOST_PARTS], *writes[MOST_PARTS];
    size_t read_count, write_count;
    size_t share; /* the bytes of each array that a thread has, and first touched */
    span slice;   /* of each share */
} stretch;

static bool is_moved(const problem *p, size_t array) {
    return 2 * length_of(p, array) >= p->n && !is_reset_source(p, array);
}

static stretch stretch_of(const ceiling_setting *setting) {
    const problem *p = setting->problem;
    stretch s = {.setting = setting};
    size_t length = p->n, size = ISALAB_LARGEST_STRUCT;
    for (size_t i = 0; i < array_count(p->workload); i++)
        if (is_moved(p, i)) {
            length = MIN(length, length_of(p, i));
            size = MIN(size, element_bytes(p, i));
        }
    s.share = length * size / team_size() / SMALLEST_PAGE * SMALLEST_PAGE;
    for (size_t i = 0; i < array_count(p->workload); i++)
        for (size_t part = 0;
             is_moved(p, i) && part < MIN(element_bytes(p, i) / size, MOST_PARTS / MAX_PARAMETERS); part++) {
            char *start = (char *)p->arrays[i] + part * s.share * team_size();
            if (!is_only_written(p, i))
                s.reads[s.read_count++] = start;
            if (p->workload->arrays[i].is_output)
                s.writes[s.write_count++] = start;
        }
    return s;
}

static size_t arrays_moved(const stretch *s) {
    return s->read_count + s->write_count;
}

/* Whole pages plus an odd share of one, so that the streams fall into different sets of the L1 cache. */
static size_t stream_bytes(const stretch *s) {
    size_t pages = s->slice.count / s->loop->streams / SMALLEST_PAGE;
    return pages ? (pages - 1) * SMALLEST_PAGE + (SMALLEST_PAGE / s->loop->streams & ~(size_t)255) : 0;
}

static void move_share(void *argument, size_t thread, size_t threads) {
    (void)threads;
    const stretch *s = argument;
    char *reads[MOST_PARTS * MOST_STREAMS], *writes[MOST_PARTS * MOST_STREAMS];
    traffic t = {reads,
                 writes,
                 .length = stream_bytes(s),
                 .prefetch_level = s->loop->prefetch_level,
                 .ahead = s->loop->ahead,
                 .non_temporal = s->loop->non_temporal};
    size_t at = s->share * thread + s->slice.first;
    for (size_t stream = 0; stream < s->loop->streams; stream++, at += t.length) {
        for (size_t i = 0; i < s->read_count; i++)
            reads[t.read_count++] = s->reads[i] + at;
        for (size_t i = 0; i < s->write_count; i++)
            writes[t.write_count++] = s->writes[i] + at;
    }
    isa_move_lines(&t);
}

static void prepare_share(void *argument, size_t thread, size_t threads) {
    const ceiling_setting *setting = ((const stretch *)argument)->setting;
    if (setting->before)
        setting->before(setting->argument, thread, threads);
}

/* Far out of cache, a slice gives the rate of the whole. */
static bool is_sliced(const stretch *s) {
    size_t each = arrays_moved(s) * s->share;
    return each >= 4 * SLICE_BYTES && each * team_size() >= 2 * cpu_cache_capacity((int)team_size());
}

/* Each call takes the next, but none from the last quarter of a share, which the kernel before may have left
 * in the cache. */
static span next_slice(ceiling_probe *c, const stretch *s) {
    size_t bytes = SLICE_BYTES / arrays_moved(s) / SMALLEST_PAGE * SMALLEST_PAGE,
           slices = s->share / 4 * 3 / bytes;
    return is_sliced(s) ? (span){c->slices_taken++ % slices * bytes, bytes} : (span){0, s->share};
}

/* The first slices also write back what the kernel before left in the cache, so enough must follow them. */
static size_t calls_a_round(const ceiling_probe *c, const stretch *s) {
    if (!is_sliced(s))
        return s->setting->warm_up || c->shortest_call > LONG_CALL ? 1 : LEADERS;
    size_t to_empty = 2 * cpu_cache_capacity((int)team_size()) / (SLICE_BYTES * team_size());
    return LEADERS + (s->write_count ? to_empty : 0);
}

/* In bytes a second; 0 for a loop that does not suit these arrays. */
static double time_loop(ceiling_probe *c, stretch *s, size_t loop, size_t warm_ups) {
    s->loop = &loops[loop];
    s->slice = next_slice(c, s);
    size_t moved = arrays_moved(s) * s->loop->streams * stream_bytes(s) * team_size();
    if (!moved || (!s->write_count && !s->loop->non_temporal))
        return 0;
    double seconds = team_time(prepare_share, move_share, s, warm_ups, 1).seconds;
    c->shortest_call = c->shortest_call > 0 ? fmin(c->shortest_call, seconds) : seconds;
    c->tally[loop].sum_of_rates += (double)moved / seconds;
    c->tally[loop].count++;
    return (double)moved / seconds;
}

static void try_every_loop(ceiling_probe *c, stretch *s) {
    for (size_t trial = 0; trial < TRIALS && c->shortest_call < LONG_CALL; trial++)
        for (size_t i = 0; i < CEILING_LOOPS; i++)
            time_loop(c, s, i, s->setting->warm_up);
}

/* By mean rate, which one stall cannot spoil as it would a mean time. */
static void find_leaders(const ceiling_probe *c, size_t leaders[LEADERS]) {
    double rates[CEILING_LOOPS];
    for (size_t i = 0; i < CEILING_LOOPS; i++)
        rates[i] = c->tally[i].sum_of_rates / (double)MAX(c->tally[i].count, 1);
    for (size_t place = 0; place < LEADERS; place++) {
        size_t fastest = 0;
        for (size_t i = 0; i < CEILING_LOOPS; i++)
            fastest = rates[i] > rates[fastest] ? i : fastest;
        leaders[place] = fastest;
        rates[fastest] = 0;
    }
}

double ceiling_time(ceiling_probe *c, const ceiling_setting *setting) {
    const problem *p = setting->problem;
    stretch s = stretch_of(setting);
    if (arrays_moved(&s) * s.share * team_size() <= cpu_own_cache_bytes((int)team_size()))
        return 0;
    if (c->shortest_call == 0)
        try_every_loop(c, &s);
    size_t leaders[LEADERS];
    find_leaders(c, leaders);
    double best = 0;
    size_t warm_ups =
        setting->warm_up ? warm_ups_for(c->shortest_call) + 1 : 0; /* the most that a kernel gets */
    for (size_t i = 0, calls = calls_a_round(c, &s); i < calls; i++)
        best = fmax(best, time_loop(c, &s, leaders[i % LEADERS], warm_ups));
    return best > 0 ? (double)useful_bytes(p) / best : 0;
}

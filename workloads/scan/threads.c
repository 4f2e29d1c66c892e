/* A scan on several threads, with any kernel.
 *
 * A share cannot be scanned until the sum of all before it is known, and summing whole shares first would
 * read the array from memory twice. So the threads take small pieces, and each has three in hand. It sums the
 * second and posts the total; adds up the totals before the first; and has the kernel scan the first from the
 * cache, with the third as the hint. Summing one piece ahead means that it seldom waits for a slower thread.
 *
 * The totals are always added in one order, so the result is as repeatable as the kernel's own. */
#include "scan.h"

#include <stdatomic.h>

/* Three pieces fit in an L2 of 512 KiB. */
enum { PIECE_BYTES = 128 << 10 };
/* From this share a thread, an array is long, and the kernel is given the hint. A piece is summed as several
 * streams. The reasons for both are in asm/streams.inc. */
enum { LONG_SHARE_BYTES = 3 << 20, STREAMS = 8, LANES = 16, AHEAD = 8 * LANES };

typedef struct {
    atomic_size_t tickets; /* one for each piece of each call so far */
    char padding[128];
    struct post {
        atomic_size_t call; /* the last for which `total` was posted */
        double total;
    } posts[];
} shared_state;

/* At least one for each thread. */
static size_t piece_count(const problem *p, size_t threads) {
    size_t rounds = (array_bytes(p) + threads * PIECE_BYTES - 1) / (threads * PIECE_BYTES);
    return threads * (rounds ? rounds : 1);
}

size_t scan_shared_bytes(const problem *p, size_t threads) {
    return sizeof(shared_state) + piece_count(p, threads) * sizeof(struct post);
}

/* Each lane has a sum of its own, which lets the compiler use vectors for floats too. */
#define DEFINE_SUM(name, T)                                                                                  \
    VECTORISED static T name(const T *src, size_t n) {                                                       \
        size_t length = n / STREAMS / LANES * LANES;                                                         \
        T lanes[LANES] = {0}, sum = 0;                                                                       \
        for (size_t i = 0; i < length; i += LANES)                                                           \
            for (size_t stream = 0; stream < STREAMS; stream++) {                                            \
                const T *line = src + stream * length + i;                                                   \
                __builtin_prefetch(line + AHEAD, 0, 2);                                                      \
                _Pragma("omp simd") for (size_t k = 0; k < LANES; k++) lanes[k] += line[k];                  \
            }                                                                                                \
        for (size_t i = STREAMS * length; i < n; i++)                                                        \
            sum += src[i];                                                                                   \
        for (size_t k = 0; k < LANES; k++)                                                                   \
            sum += lanes[k];                                                                                 \
        return sum;                                                                                          \
    }
DEFINE_SUM(sum_i32, uint32_t)
DEFINE_SUM(sum_f32, float)

static double total_of(const problem *p, span s) {
    const void *src = p->arrays[p->in_place ? DST : SRC];
    return p->type == I32 ? (double)sum_i32((const uint32_t *)src + s.first, s.count)
                          : (double)sum_f32((const float *)src + s.first, s.count);
}

static void post_total(struct post *mine, size_t call, double total) {
    mine->total = total;
    atomic_store_explicit(&mine->call, call, memory_order_release);
}

static double wait_for_total(struct post *theirs, size_t call) {
    while (atomic_load_explicit(&theirs->call, memory_order_acquire) != call)
        isa_relax();
    return theirs->total;
}

/* In a short array the pieces are dealt in turn, so that each stays in one cache from call to call. In a long
 * one, all but a thread's first two go by ticket, so that a slow thread takes fewer. */
uint64_t scan_together(const problem *p, const team_member *c) {
    shared_state *b = c->shared;
    size_t pieces = piece_count(p, c->threads), old_tickets = (c->call - 1) * pieces, added = 0;
    bool is_long = array_bytes(p) / c->threads >= LONG_SHARE_BYTES;
    uint64_t result = 0;
    scan_piece known = {0};
    problem part = *p;
    part.piece = &known;
    part.hinted = is_long;

    size_t first = c->thread, second = first + c->threads;
    post_total(&b->posts[first], c->call, total_of(p, split_evenly(p, first, pieces)));
    while (first < pieces) {
        if (second < pieces)
            post_total(&b->posts[second], c->call, total_of(p, split_evenly(p, second, pieces)));
        while (added < first)
            known.before += wait_for_total(&b->posts[added++], c->call);
        size_t third =
            is_long ? 2 * c->threads + atomic_fetch_add(&b->tickets, 1) - old_tickets : second + c->threads;
        known.next = split_evenly(p, third < pieces ? third : first, pieces).first;
        uint64_t carry = c->call_kernel(c, &part, split_evenly(p, first, pieces));
        result = first + 1 == pieces ? carry : 0;
        first = second;
        second = third;
    }
    return result;
}

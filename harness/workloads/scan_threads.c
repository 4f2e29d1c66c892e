/* A scan on several threads, with any kernel.
 *
 * A share cannot be scanned until the sum of all before it is known. Summing whole shares first would read
 * the array from memory twice. So the threads take small pieces in turn: a thread sums a piece, which brings
 * it into its cache, and posts the total; adds up the totals before it; and has the kernel scan the piece
 * from the cache. It sums one piece ahead, and so seldom waits for a slower thread. A kernel that prefetches
 * the piece after that, as the hint allows, reads memory while it writes.
 *
 * The totals are always added in one order, so the result is as repeatable as the kernel's own. */
#include "workloads/scan.h"

#include <stdatomic.h>

/* Three pieces fit in the L2 of any recent core. */
enum { PIECE_BYTES = 128 << 10 };
/* From this share a thread, the kernel is given the hint; see asm/streams.inc. */
enum { LONG_SHARE_BYTES = 3 << 20 };
/* A piece is read as several streams, for the reason given there. */
enum { STREAMS = 8, LINE = 16, AHEAD = 8 * LINE };

typedef struct {
    atomic_size_t call; /* the last for which `total` was posted */
    double total;
} post;

/* The same number for every thread. */
static size_t piece_count(const problem *p, size_t threads) {
    size_t rounds = (array_bytes(p) + threads * PIECE_BYTES - 1) / (threads * PIECE_BYTES);
    return threads * (rounds ? rounds : 1);
}

size_t scan_board_bytes(const problem *p, size_t threads) {
    return piece_count(p, threads) * sizeof(post);
}

/* Each lane has a sum of its own, which lets the compiler use vectors for floats too. */
#define DEFINE_SUM(name, T)                                                                                  \
    VECTORISED static T name(const T *src, size_t n) {                                                       \
        size_t length = n / STREAMS / LINE * LINE;                                                           \
        T lanes[LINE] = {0}, sum = 0;                                                                        \
        for (size_t i = 0; i < length; i += LINE)                                                            \
            for (size_t stream = 0; stream < STREAMS; stream++) {                                            \
                const T *line = src + stream * length + i;                                                   \
                __builtin_prefetch(line + AHEAD, 0, 2);                                                      \
                _Pragma("omp simd") for (size_t k = 0; k < LINE; k++) lanes[k] += line[k];                   \
            }                                                                                                \
        for (size_t i = STREAMS * length; i < n; i++)                                                        \
            sum += src[i];                                                                                   \
        for (size_t k = 0; k < LINE; k++)                                                                    \
            sum += lanes[k];                                                                                 \
        return sum;                                                                                          \
    }
DEFINE_SUM(sum_i32, uint32_t)
DEFINE_SUM(sum_f32, float)

static void post_total(const problem *p, const crew *c, size_t piece, size_t pieces) {
    post *mine = (post *)c->board + piece;
    span s = split_evenly(p, piece, pieces);
    const void *src = p->arrays[p->in_place ? DST : SRC];
    mine->total = p->type == I32 ? (double)sum_i32((const uint32_t *)src + s.first, s.count)
                                 : (double)sum_f32((const float *)src + s.first, s.count);
    atomic_store_explicit(&mine->call, c->call, memory_order_release);
}

static double wait_for_total(const crew *c, size_t piece) {
    post *theirs = (post *)c->board + piece;
    while (atomic_load_explicit(&theirs->call, memory_order_acquire) != c->call)
        isa_relax();
    return theirs->total;
}

double scan_together(const problem *p, const crew *c) {
    size_t pieces = piece_count(p, c->threads), added = 0;
    double next_carry = 0;
    scan_piece known = {0};
    problem part = *p;
    part.piece = &known;
    part.hinted = array_bytes(p) / c->threads >= LONG_SHARE_BYTES;
    post_total(p, c, c->thread, pieces);
    for (size_t piece = c->thread; piece < pieces; piece += c->threads) {
        size_t second = piece + c->threads, third = second + c->threads;
        if (second < pieces)
            post_total(p, c, second, pieces);
        while (added < piece)
            known.before += wait_for_total(c, added++);
        known.next = split_evenly(p, third < pieces ? third : piece, pieces).first;
        next_carry = c->call_kernel(c, &part, split_evenly(p, piece, pieces));
    }
    return c->thread + 1 == c->threads ? next_carry : 0;
}

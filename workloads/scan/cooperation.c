/* A scan on several threads, with any kernel.
 *
 * A share cannot be scanned until the sum of all before it is known, and summing whole shares first would
 * read the array from memory twice. So the threads take small pieces, and each has three in hand. It sums the
 * second and posts the total; adds up the totals before the first; and has the kernel scan the first from the
 * cache, with the third as the hint. Summing one piece ahead means that it seldom waits for a slower thread.
 *
 * The totals are always added in one order, so the result is as repeatable as the kernel's own.
 *
 * This file is part of the runner too, and knows a problem only by the kernel's arguments. */
#include "runner/cooperation.h"
#include "base/span.h"
#include "isa/host.h"
#include <stdatomic.h>

/* The arguments of isalab/scan.h. Both of its types have four bytes. */
enum { COUNT, SRC, DST, EXCLUSIVE, NEXT, CARRY, ARGUMENTS, ELEMENT_BYTES = 4 };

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
static size_t piece_count(const uint64_t whole[], size_t threads) {
    size_t rounds = (whole[COUNT] * ELEMENT_BYTES + threads * PIECE_BYTES - 1) / (threads * PIECE_BYTES);
    return threads * (rounds ? rounds : 1);
}

static size_t shared_bytes(const uint64_t whole[], size_t threads) {
    return sizeof(shared_state) + piece_count(whole, threads) * sizeof(struct post);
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

static span piece_at(const team_member *c, size_t number, size_t pieces) {
    return split_in_units(c->whole[COUNT], CACHE_LINE / ELEMENT_BYTES, number, pieces);
}

static double total_of(const team_member *c, span s) {
    const void *src = (const void *)c->whole[SRC]; // NOLINT(performance-no-int-to-ptr)
    return c->is_float ? (double)sum_f32((const float *)src + s.first, s.count)
                       : (double)sum_i32((const uint32_t *)src + s.first, s.count);
}

/* The bits of the whole call's carry, with a sum added. Integers wrap. */
static uint64_t carry_after(const team_member *c, double sum) {
    uint32_t bits = (uint32_t)c->whole[CARRY];
    float value;
    if (!c->is_float)
        return (uint64_t)(int32_t)(bits + (uint32_t)(uint64_t)sum);
    memcpy(&value, &bits, sizeof value);
    value = (float)((double)value + sum);
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* `next` is the piece that the thread will read after this one, or NULL if the kernel is to have no hint. */
static uint64_t scan_piece(const team_member *c, span s, double sum_before, const span *next) {
    const uint64_t *whole = c->whole, offset = s.first * ELEMENT_BYTES;
    return c->call_kernel(c, (uint64_t[ARGUMENTS]){s.count, whole[SRC] + offset, whole[DST] + offset,
                                                   whole[EXCLUSIVE],
                                                   next ? whole[SRC] + next->first * ELEMENT_BYTES : 0,
                                                   carry_after(c, sum_before)});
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
static uint64_t scan_together(const team_member *c) {
    shared_state *b = c->shared;
    size_t pieces = piece_count(c->whole, c->threads), old_tickets = (c->call - 1) * pieces, added = 0;
    bool is_long = c->whole[COUNT] * ELEMENT_BYTES / c->threads >= LONG_SHARE_BYTES;
    uint64_t result = 0;
    double before = 0;

    size_t first = c->thread, second = first + c->threads;
    post_total(&b->posts[first], c->call, total_of(c, piece_at(c, first, pieces)));
    while (first < pieces) {
        if (second < pieces)
            post_total(&b->posts[second], c->call, total_of(c, piece_at(c, second, pieces)));
        while (added < first)
            before += wait_for_total(&b->posts[added++], c->call);
        size_t third =
            is_long ? 2 * c->threads + atomic_fetch_add(&b->tickets, 1) - old_tickets : second + c->threads;
        const span next = piece_at(c, third < pieces ? third : first, pieces);
        uint64_t carry = scan_piece(c, piece_at(c, first, pieces), before, is_long ? &next : NULL);
        result = first + 1 == pieces ? carry : 0;
        first = second;
        second = third;
    }
    return result;
}

COOPERATION(scan, scan_together, shared_bytes)

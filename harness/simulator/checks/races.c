/* Each granule of memory remembers a few accesses, as stamps of a time, a thread and an instruction. Time
 * moves on at every synchronisation, so whether one lies between two accesses is a comparison of times. */
#include "simulator/checks/races.h"

#include "base/alloc.h"
#include "simulator/checks/findings.h"
#include "simulator/checks/ordering.h"
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/param.h>

/* From the top: the time, whether the store changed nothing, the thread, and the site. */
typedef uint64_t stamp;
enum { THREAD_BITS = 10, REPEAT_BIT = SITE_BITS + THREAD_BITS, TIME_SHIFT = REPEAT_BIT + 1 };
#define THREAD_FIELD ((((stamp)1 << THREAD_BITS) - 1) << SITE_BITS)

/* Two reads are enough. A later store differs in thread from at least one, if any other thread has read.
 * Each kind has an array of its own, by granule, so that a kind which never occurs takes no pages. */
struct history {
    stamp *write, *atomic, *first_read, *last_read;
    stamp room[];
};

/* A history takes up to eight times the bytes of its words, so it covers only so many granules. */
enum { MOST_GRANULES = 1 << 24 };

/* Most reads of shared memory lie between two barriers with no store to their variable, and so cannot race.
 * They are set aside, and go into the history only if a store does come. */
enum { MOST_DEFERRED = 4096 };
struct deferred_read {
    stamp stamp;
    uint32_t lanes, granules, offsets[LANES];
};

static moment now = 1, launched;
/* When each block had its turns, in order. */
static struct turn {
    moment start;
    uint64_t block;
} * turns;
static size_t turn_count;

void note_launch(void) {
    launched = ++now;
    turn_count = 0;
    forget_knowledge();
}

static void move_on(block *b) {
    now++;
    for (warp *w = b->warps; w < b->warps + running.warp_count; w++)
        w->now = now;
}

void note_block_start(block *b) {
    b->last_barrier = now + 1;
    for (warp *w = b->warps; w < b->warps + running.warp_count; w++)
        w->known = w->last_acquired = w->last_useful = w->released_to_block = w->released_to_all = 0;
}

void note_block_turn(block *b) {
    move_on(b);
    *APPEND(turns, turn_count) = (struct turn){b->resumed = now, b->number};
}

/* The warps pool what they know, and what their fences have made ready to release. */
void order_block(block *b) {
    knowledge known = 0, to_block = 0, to_all = 0;
    for (const warp *w = b->warps; w < b->warps + running.warp_count; w++)
        if (w->known | w->released_to_block | w->released_to_all) {
            known = joined(known, w->known);
            to_block = joined(to_block, w->released_to_block);
            to_all = joined(to_all, w->released_to_all);
        }
    for (warp *w = b->warps; w < b->warps + running.warp_count; w++)
        w->known = known, w->released_to_block = to_block, w->released_to_all = to_all;
    move_on(b);
    b->last_barrier = now;
}

void order_lanes(warp *w, uint32_t lanes) {
    const moment time = w->now = ++now;
    for (unsigned lane = 0; lane < LANES; lane++)
        w->synchronised[lane] = lanes & LANE_BITS[lane] ? time : w->synchronised[lane];
}

void note_fence(warp *w, const instruction *i) {
    knowledge *ready = i->flags & WITHIN_BLOCK ? &w->released_to_block : &w->released_to_all;
    w->now = ++now;
    *ready = joined(*ready, fact_at_fence(w, now));
}

static unsigned thread_of(stamp s) {
    return (unsigned)((s & THREAD_FIELD) >> SITE_BITS);
}

static const instruction *site_of(stamp s) {
    return running.module->sites[s & ((1u << SITE_BITS) - 1)];
}

static uint64_t block_at(const block *b, moment time) {
    size_t low = 0, high = turn_count;
    if (time >= b->resumed)
        return b->number;
    while (high - low > 1)
        *(turns[(low + high) / 2].start <= time ? &low : &high) = (low + high) / 2;
    return turns[low].block;
}

static bool is_ordered(warp *w, unsigned lane, stamp earlier) {
    const moment time = earlier >> TIME_SHIFT;
    const uint64_t its_block = block_at(w->block, time);
    const unsigned its_lane = thread_of(earlier) - w->first_thread;
    if (its_block == w->block->number &&
        (time < w->block->last_barrier || its_lane == lane ||
         (its_lane < LANES && time < MIN(w->synchronised[lane], w->synchronised[its_lane]))))
        return true;
    return w->known && is_known_to(w, its_block, thread_of(earlier), time);
}

static const char *verb_of(const instruction *i) {
    return i->opcode == OP_LD ? "reads" : i->opcode == OP_ST ? "writes" : "atomically updates";
}

static const char *remedy(const instruction *first, const instruction *second, bool is_same_block,
                          bool is_same_warp) {
    if (first->opcode != OP_ATOM && second->opcode != OP_ATOM && is_same_place(first->place, second->place) &&
        !is_same_block)
        return "blocks run in any order: give each thread elements of its own, or update this one with "
               "atomicAdd";
    if (!is_same_block)
        return "blocks run in any order, and __syncthreads does not reach from one to another: use a second "
               "kernel or atomics; or, before a flag that another block waits for, __threadfence";
    if (is_same_place(first->place, second->place))
        return "no __syncthreads lies between the two. In a loop, end each round with one. If threads read "
               "each "
               "other's elements in the same round, read into a variable and call it before the store; if "
               "they add "
               "to one element, use atomicAdd";
    return is_same_warp ? "no __syncthreads lies between the two, so either may come first. Even the threads "
                          "of one warp need at least __syncwarp"
                        : "no __syncthreads lies between the two, so either may come first";
}

/* `excuse` makes it a warning, unless it is NULL. */
static void report_race(const warp_access *a, unsigned lane, stamp earlier, const char *excuse) {
    const instruction *first = site_of(earlier), *second = a->instruction;
    if ((excuse && first->flags & second->flags & FROM_GROUPS) ||
        !is_news(excuse ? OF_A_HARMLESS_RACE : OF_A_RACE, first->place, second->place))
        return;
    const region *r = a->region;
    const uint64_t its_block = block_at(a->warp->block, earlier >> TIME_SHIFT);
    const bool is_same_block = its_block == a->warp->block->number;
    const text what =
        text_of("a race on %s: thread %s of block %s %s it at %s, and thread %s%s %s it at %s",
                element_text_in(r, r->start + a->offsets[lane], bytes_in(second->type)).s,
                thread_number_text(thread_of(earlier)).s, block_number_text(its_block).s, verb_of(first),
                place_text(first->place).s, thread_number_text(a->warp->first_thread + lane).s,
                is_same_block ? "" : text_of(" of block %s", block_number_text(a->warp->block->number).s).s,
                verb_of(second), place_text(second->place).s);
    if (excuse)
        warn(text_of("%s (%s)", what.s, excuse).s);
    else
        report(FOUND_RACE,
               (fault){what, text_of("%s", remedy(first, second, is_same_block,
                                                  thread_of(earlier) - a->warp->first_thread < LANES))});
}

/* To the hardware, a volatile access is a relaxed atomic one. Returns whether the two race. */
static bool compare_with(const warp_access *a, unsigned lane, stamp earlier, bool is_repeat) {
    const unsigned own = a->instruction->flags, other = site_of(earlier)->flags,
                   strong = IS_VOLATILE | IS_ATOMIC;
    if ((own & strong && other & strong && (own | other) & IS_ATOMIC) || is_ordered(a->warp, lane, earlier))
        return false;
    const bool is_within_warp = thread_of(earlier) - a->warp->first_thread < LANES &&
                                earlier >> TIME_SHIFT >= a->warp->block->resumed;
    const bool is_volatile = (is_within_warp ? own | other : own & other) & IS_VOLATILE;
    report_race(a, lane, earlier,
                is_volatile ? "on volatile memory"
                : is_repeat ? "the value stays the same"
                            : NULL);
    return true;
}

/* Stamps below this are ordered before anything that the block does now. */
static stamp floor_for(const warp_access *a) {
    return (a->region->kind == SHARED_MEMORY ? a->warp->block->last_barrier : launched) << TIME_SHIFT;
}

/* A read replaces the first on record if that is ordered before it anyway, and otherwise the last. */
static void record_reads(const warp_access *a, const uint32_t offsets[LANES], uint32_t lanes, size_t granules,
                         stamp own) {
    const block *b = a->warp->block;
    const stamp floor = floor_for(a), resumed = b->resumed << TIME_SHIFT,
                barrier = b->last_barrier << TIME_SHIFT;
    const unsigned shift = a->region->granule_shift;
    stamp *const first_read = a->region->history->first_read, *const last_read =
                                                                  a->region->history->last_read;
    for (size_t granule = 0; granule < granules; granule++)
        EACH_LANE (lane, lanes) {
            const size_t at = (offsets[lane] >> shift) + granule;
            const stamp mine = own + ((stamp)lane << SITE_BITS), first = first_read[at];
            if (first < floor || (first >= resumed && (first < barrier || !((first ^ mine) & THREAD_FIELD))))
                first_read[at] = mine;
            else
                last_read[at] = mine;
        }
}

static void record_deferred_reads(const warp_access *a) {
    region *r = a->region;
    const bool are_recent = r->deferred_count && r->deferred->stamp >= floor_for(a);
    for (const struct deferred_read *d = r->deferred; are_recent && d < r->deferred + r->deferred_count; d++)
        record_reads(a, d->offsets, d->lanes, d->granules, d->stamp);
    r->deferred_count = 0;
}

/* Of neighbouring lanes that read one address, the two at the ends stand for all. */
static uint32_t telling_lanes(const warp_access *a, uint32_t lanes) {
    uint32_t like_next = 0;
    for (unsigned lane = 0; lane < LANES - 1; lane++)
        like_next |= a->offsets[lane] == a->offsets[lane + 1] ? LANE_BITS[lane] : 0;
    like_next &= lanes & lanes >> 1;
    return lanes & ~(like_next & like_next << 1);
}

static void note_reads(const warp_access *a, size_t granules, stamp own, uint32_t lanes) {
    region *r = a->region;
    const stamp floor = floor_for(a);
    const bool may_race = r->last_write >= floor;
    const struct history h = *r->history;
    EACH_LANE (lane, may_race ? lanes : 0)
        for (size_t at = a->offsets[lane] >> r->granule_shift, end = at + granules; at < end; at++) {
            if (h.write[at] >= floor)
                compare_with(a, lane, h.write[at], h.write[at] >> REPEAT_BIT & 1);
            if (h.atomic[at] >= floor)
                compare_with(a, lane, h.atomic[at], false);
        }
    if (r->kind != SHARED_MEMORY || may_race) {
        record_reads(a, a->offsets, telling_lanes(a, lanes), granules, own);
        return;
    }
    if (!r->deferred)
        r->deferred = allocate_aligned(sizeof(stamp), MOST_DEFERRED * sizeof *r->deferred);
    if (r->deferred_count && (r->deferred_count == MOST_DEFERRED || r->deferred->stamp < floor))
        record_deferred_reads(a);
    struct deferred_read *d = &r->deferred[r->deferred_count++];
    d->stamp = own;
    d->lanes = lanes;
    d->granules = (uint32_t)granules;
    memcpy(d->offsets, a->offsets, sizeof d->offsets);
}

/* Whether the lane stores what the granule would hold just before: an earlier lane's value, or the memory's.
 */
static bool stores_the_same(const warp_access *a, const frame *f, unsigned lane, size_t at) {
    const unsigned size = bytes_in(a->instruction->type);
    const operand in = a->instruction->in[1 + at / size];
    uint64_t before = 0;
    memcpy(&before, a->region->data + a->offsets[lane] + at / size * size, size);
    EACH_LANE (other, a->lanes & ((1u << lane) - 1))
        before = a->offsets[other] == a->offsets[lane] ? lane_value(f->banks, in, other) : before;
    return !extended(before ^ lane_value(f->banks, in, lane), a->instruction->type);
}

static bool is_own_turn(const warp_access *a, stamp s, stamp mine) {
    return s >= a->warp->block->resumed << TIME_SHIFT && !((s ^ mine) & THREAD_FIELD);
}

/* An atomic operation leaves the last plain store on record, or a missing barrier after that would go unseen.
 */
static void note_writes(const warp_access *a, const frame *f, size_t granule, stamp own, uint32_t lanes) {
    const stamp floor = floor_for(a);
    const unsigned shift = a->region->granule_shift;
    const bool is_plain = a->instruction->opcode == OP_ST, is_atomic = a->instruction->flags & IS_ATOMIC;
    const struct history h = *a->region->history;
    EACH_LANE (lane, lanes) {
        const size_t at = (a->offsets[lane] >> shift) + granule;
        const stamp earlier[] = {h.write[at], h.first_read[at], h.last_read[at],
                                 is_atomic ? 0 : h.atomic[at]};
        stamp mine = own + ((stamp)lane << SITE_BITS);
        const bool is_quiet = MAX(MAX(earlier[0], earlier[1]), MAX(earlier[2], earlier[3])) < floor;
        for (size_t k = 0; k < COUNT_OF(earlier) && !is_quiet; k++) {
            if (earlier[k] < floor || is_own_turn(a, earlier[k], mine) ||
                is_ordered(a->warp, lane, earlier[k]))
                continue;
            const bool is_repeat = is_plain && stores_the_same(a, f, lane, granule << shift);
            if (compare_with(a, lane, earlier[k], is_repeat) && is_repeat && k == 0)
                mine |= (stamp)1 << REPEAT_BIT;
        }
        (is_atomic ? h.atomic : h.write)[at] = mine;
    }
}

/* On small pages, the faults of a large one would take longer than the kernel. */
static struct history *new_history(size_t count) {
    enum { HUGE_PAGE = 2 << 20 };
    const size_t bytes = sizeof(struct history) + 4 * count * sizeof(stamp);
    struct history *h = allocate(1, bytes);
    const size_t skipped = -(uintptr_t)h % HUGE_PAGE;
    if (bytes > skipped + HUGE_PAGE)
        madvise((char *)h + skipped, bytes - skipped, MADV_HUGEPAGE);
    *h = (struct history){h->room, h->room + count, h->room + 2 * count, h->room + 3 * count};
    return h;
}

static uint32_t watched_lanes(const warp_access *a) {
    uint32_t lanes = a->lanes;
    EACH_LANE (lane, granule_count(a->region) > MOST_GRANULES ? lanes : 0)
        lanes &= ~((uint32_t)(a->offsets[lane] >> a->region->granule_shift >= MOST_GRANULES) << lane);
    return lanes;
}

/* An atomic operation acquires before it is compared with anything, and releases afterwards. */
void check_for_races(const warp_access *a, const frame *f) {
    const instruction *i = a->instruction;
    region *r = a->region;
    const uint32_t lanes = watched_lanes(a), strong = i->flags & (IS_VOLATILE | IS_ATOMIC) ? a->lanes : 0;
    const stamp own = a->warp->now << TIME_SHIFT | (stamp)a->warp->first_thread << SITE_BITS | i->site;
    const size_t granules = a->bytes >> r->granule_shift;
    if (!r->history)
        r->history = new_history(MIN(granule_count(r), MOST_GRANULES) + LANES);
    EACH_LANE (lane, i->output_count ? strong : 0)
        acquire_at(a->warp, r->start + a->offsets[lane], r->kind == SHARED_MEMORY);
    if (i->opcode == OP_LD) {
        note_reads(a, granules, own, lanes);
    } else {
        record_deferred_reads(a);
        for (size_t k = 0; k < granules; k++)
            note_writes(a, f, k, own, lanes);
        r->last_write = MAX(r->last_write, own);
    }
    if (i->flags & RELEASES)
        note_fence(a->warp, i);
    EACH_LANE (lane, i->opcode != OP_LD && a->warp->released_to_block | a->warp->released_to_all ? strong : 0)
        release_at(a->warp, r->start + a->offsets[lane], r->kind == SHARED_MEMORY);
}

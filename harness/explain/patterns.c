/* Gives each access of a hot loop its pattern, from the addresses that it had in the windows of a call. */
#include "explain/observe.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "platform/cpu.h"
#include <stdlib.h>
#include <sys/param.h>

/* Of its moves, so many must be alike for an access to have a stride. */
static const double STEADY_SHARE = 0.6;
/* An access that moves less often than this stays in one place, and has no pattern. */
enum { FEWEST_MOVES = 4 };
/* Threads that store less often than this in all their windows hardly hinder each other. */
enum { FEWEST_STORES = 32 };
/* The loop uses a line whole from this share on. */
static const double WHOLE_LINE = 0.7;

/* "" if the address is in none. */
static const char *array_at(const array_map *map, uint64_t address) {
    for (const struct named_array *a = map->arrays; a < map->arrays + map->count; a++)
        if (address - a->start < a->bytes)
            return a->name;
    return "";
}

/* A cache line that was touched in a window. */
typedef struct {
    uint64_t line, bytes; /* the second has a bit for each byte that any instruction touched */
    uint32_t window;
    const site *first; /* which brought it in; NULL in a free slot */
} touched_line;

typedef struct {
    const trace *trace;
    touched_line *lines; /* a hash table */
    size_t slots, line_count;
} survey;

static touched_line *line_at(const survey *v, uint32_t window, uint64_t address) {
    const uint64_t line = address / CACHE_LINE;
    size_t slot = hash_index(window, line) % v->slots;
    while (v->lines[slot].first && (v->lines[slot].line != line || v->lines[slot].window != window))
        slot = (slot + 1) % v->slots;
    return &v->lines[slot];
}

/* The bits of the bytes that lie in the address's own line. */
static uint64_t bytes_touched(uint64_t address, size_t bytes) {
    return (bytes >= CACHE_LINE ? ~(uint64_t)0 : ((uint64_t)1 << bytes) - 1) << address % CACHE_LINE;
}

static survey survey_lines(const trace *t) {
    survey v = {t, .slots = 4 * t->step_count + 1};
    v.lines = allocate(v.slots, sizeof *v.lines);
    for (size_t i = 0; i < t->step_count; i++) {
        const site *s = site_of(t, i);
        uint64_t at = address_in(&t->steps[i], &s->decoded);
        for (size_t left = MIN(s->decoded.bytes, CACHE_LINE), part; left; left -= part, at += part) {
            part = MIN(left, CACHE_LINE - at % CACHE_LINE);
            touched_line *line = line_at(&v, t->steps[i].window, at);
            if (!line->first) {
                *line = (touched_line){at / CACHE_LINE, 0, t->steps[i].window, s};
                v.line_count++;
            }
            line->bytes |= bytes_touched(at, part);
        }
    }
    return v;
}

/* One instruction's accesses, in order. */
typedef struct {
    size_t count;
    struct access {
        uint64_t address;
        uint32_t window, thread;
        int64_t move; /* from its last address in the same window; 0 for the first */
    } * items;
} history;

static history history_of(const trace *t, const site *s) {
    history h = {0};
    for (const traced_step *step = t->steps; step < t->steps + t->step_count; step++) {
        if (step->pc != s->pc)
            continue;
        struct access *a = APPEND(h.items, h.count);
        *a = (struct access){address_in(step, &s->decoded), step->window, step->thread, 0};
        if (a > h.items && a[-1].window == a->window)
            a->move = (int64_t)(a->address - a[-1].address);
    }
    return h;
}

/* By Boyer and Moore's vote. It is 0 if no move is common enough. `moves` gets how often it moved at all. */
static int64_t usual_move(const history *h, size_t *moves) {
    int64_t leader = 0;
    size_t lead = 0, votes = 0;
    *moves = 0;
    for (const struct access *a = h->items; a < h->items + h->count; a++)
        if (a->move) {
            leader = lead ? leader : a->move;
            lead = a->move == leader ? lead + 1 : lead - 1;
            ++*moves;
        }
    for (const struct access *a = h->items; a < h->items + h->count; a++)
        votes += a->move && a->move == leader;
    return (double)votes >= STEADY_SHARE * (double)*moves ? leader : 0;
}

/* The lines at the ends of a window were cut off by it, and do not count. With no others, it is NaN. */
static double line_use(const survey *v, const history *h) {
    double used = 0, count = 0;
    for (size_t first = 0, last; first < h->count; first = last + 1) {
        for (last = first; last + 1 < h->count && h->items[last + 1].window == h->items[first].window;)
            last++;
        for (const struct access *a = h->items + first; a < h->items + last; a++)
            if (a->address / CACHE_LINE != h->items[first].address / CACHE_LINE &&
                a->address / CACHE_LINE != h->items[last].address / CACHE_LINE) {
                used += __builtin_popcountll(line_at(v, a->window, a->address)->bytes);
                count++;
            }
    }
    return used / count / CACHE_LINE;
}

static size_t lines_brought_in(const survey *v, const site *s) {
    size_t count = 0;
    for (const touched_line *line = v->lines; line < v->lines + v->slots; line++)
        count += line->first == s;
    return count;
}

static uint64_t reach_of(const history *h) {
    uint64_t lowest = UINT64_MAX, highest = 0;
    for (const struct access *a = h->items; a < h->items + h->count; a++)
        lowest = MIN(lowest, a->address), highest = MAX(highest, a->address);
    return highest - lowest;
}

/* Whether it comes back, for half of its accesses, to a line that it has left. */
static bool revisits_its_lines(const history *h) {
    size_t revisits = 0;
    for (const struct access *a = h->items; a < h->items + h->count; a++) {
        const struct access *before = a;
        while (before > h->items && before[-1].window == a->window &&
               before[-1].address / CACHE_LINE != a->address / CACHE_LINE)
            before--;
        revisits += before != a && before > h->items && before[-1].window == a->window;
    }
    return 2 * revisits >= h->count;
}

static access_pattern pattern_of(const trace *t, const site *s, const history *h, int64_t stride, double use,
                                 size_t conflicts) {
    const uint64_t apart = (uint64_t)llabs(stride);
    if (2 * conflicts >= h->count)
        return CONFLICTING;
    if (!stride && reach_of(h) <= cpu_cache_bytes(1, 1) / 2)
        return IN_A_TABLE;
    if (apart > CACHE_LINE && revisits_its_lines(h))
        return IN_BLOCKS;
    if (use >= WHOLE_LINE || (stride && (apart <= s->decoded.bytes || isnan(use))))
        return apart > 8 * (uint64_t)CACHE_LINE ? IN_BLOCKS : CONTIGUOUS;
    if (stride)
        return STRIDED;
    return s->decoded.loads && follows_itself(t, s) ? DEPENDENT : AT_RANDOM;
}

/* The instructions of an unrolled loop share one observation. */
static observation *observation_for(profile *p, const site *s, access_pattern pattern, const char *array,
                                    double stride) {
    for (observation *o = p->observations; o < p->observations + p->observation_count; o++)
        if (o->pattern == pattern && same(o->name.s, array) && o->stores == s->decoded.stores &&
            (isnan(stride) || o->figures[STRIDE] == stride))
            return o;
    observation *o = observe_at(p, s);
    if (o) {
        o->pattern = pattern;
        o->name = text_of("%s", array);
        o->figures[STRIDE] = stride;
        o->figures[SHARE] = 0;
    }
    return o;
}

void observe_patterns(profile *p, const trace *t, const array_map *map) {
    const survey v = survey_lines(t);
    hazard_counts *counts = allocate(t->site_count, sizeof *counts);
    count_hazards(t, counts);
    for (const site *s = t->sites; s < t->sites + t->site_count; s++) {
        if (!s->is_hot || !s->decoded.bytes)
            continue;
        size_t moves;
        history h = history_of(t, s);
        const int64_t stride = usual_move(&h, &moves);
        const double use = line_use(&v, &h);
        if (moves >= FEWEST_MOVES) {
            const access_pattern pattern =
                pattern_of(t, s, &h, stride, use, counts[s - t->sites][SET_CONFLICT]);
            observation *o =
                observation_for(p, s, pattern, array_at(map, h.items[h.count / 2].address),
                                stride && pattern != CONTIGUOUS ? (double)llabs(stride) : (double)NAN);
            if (o) {
                o->figures[LINE_USE] = pattern == CONTIGUOUS ? 1 : use;
                o->figures[SHARE] += (double)lines_brought_in(&v, s) / (double)v.line_count;
            }
        }
        free(h.items);
    }
    free(counts);
    free(v.lines);
}

/* Two threads store to different bytes of one line. Or they advance through an array in steps of less than a
 * line, each on bytes of its own, and so will both write every line. */
static bool is_falsely_shared(const site *s, const history *h, const array_map *map) {
    size_t moves;
    const uint64_t stride = (uint64_t)llabs(usual_move(h, &moves));
    uint64_t offsets[2] = {0};
    size_t shared = 0;
    for (const struct access *a = h->items; a < h->items + h->count; a++) {
        bool is_shared = false;
        if (a->thread < 2)
            offsets[a->thread] |= bytes_touched(a->address, s->decoded.bytes);
        for (const struct access *b = h->items; b < h->items + h->count && !is_shared; b++)
            is_shared = b->thread != a->thread && b->address != a->address &&
                        b->address / CACHE_LINE == a->address / CACHE_LINE;
        shared += is_shared;
    }
    const bool interleaves =
        stride && stride <= CACHE_LINE && offsets[0] && offsets[1] && *array_at(map, h->items->address);
    return !(offsets[0] & offsets[1]) && (interleaves || 4 * shared >= h->count);
}

void observe_false_sharing(profile *p, const trace *t, const array_map *map) {
    observation *o = NULL;
    for (const site *s = t->sites; s < t->sites + t->site_count && !o; s++) {
        if (!s->is_own || !s->decoded.stores || !s->decoded.bytes || s->line.count < FEWEST_STORES)
            continue;
        history h = history_of(t, s);
        if (h.count && is_falsely_shared(s, &h, map) && (o = observe_at(p, s))) {
            o->hazard = FALSE_SHARING;
            o->name = text_of("%s", array_at(map, h.items->address));
        }
        free(h.items);
    }
}

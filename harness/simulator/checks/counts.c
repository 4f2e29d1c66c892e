/* Works out what the hardware would make of a warp's addresses: sectors, bank conflicts and contention. */
#include "simulator/checks/counts.h"

#include <stdio.h>
#include <sys/param.h>

enum { SECTOR_BYTES = 32, BANKS = 32, BANK_BYTES = 4 };

static line_list lines;
static const char *files[MOST_COUNTED_LINES];

/* Lines that there is no room for are counted nowhere. */
static line_counts *counts_for(source_place place) {
    static line_counts discarded;
    static size_t k;
    if (k >= lines.count || files[k] != place.file || lines.items[k].line != place.line)
        for (k = 0; k < lines.count && (files[k] != place.file || lines.items[k].line != place.line);)
            k++;
    if (k == MOST_COUNTED_LINES)
        return &discarded;
    if (k == lines.count) {
        lines.items[lines.count++] = (line_counts){.line = place.line};
        snprintf(lines.items[k].file, sizeof lines.items[k].file, "%s", place.file ? place.file : "");
        files[k] = place.file;
    }
    return &lines.items[k];
}

void count_steps(const instruction *first, const instruction *end, uint32_t lanes) {
    for (const instruction *i = first; i < end; i++)
        if (!(i->flags & IS_EXTRA)) {
            line_counts *c = counts_for(i->place);
            c->steps++;
            c->thread_instructions += (uint64_t)__builtin_popcount(lanes);
        }
}

/* Of the lanes that touch the same piece of this size, keeps the first. `most` gets the size of the largest
 * such group. */
static uint32_t distinct_lanes(const warp_access *a, uint32_t lanes, unsigned piece_bytes, unsigned *most) {
    uint32_t kept = 0;
    for (*most = 0; lanes;) {
        const uint64_t piece = (a->region->start + a->offsets[first_lane(lanes)]) / piece_bytes;
        uint32_t alike = 0;
        EACH_LANE (lane, lanes)
            alike |= (uint32_t)((a->region->start + a->offsets[lane]) / piece_bytes == piece) << lane;
        kept |= lanes & -lanes;
        lanes &= ~alike;
        *most = MAX(*most, (unsigned)__builtin_popcount(alike));
    }
    return kept;
}

/* The banks serve 128 bytes at a time, so wider accesses go by halves or quarters of the warp. Lanes that
 * touch the same word share one turn. */
static unsigned bank_ways(const warp_access *a) {
    const unsigned group = LANES * BANK_BYTES / MAX(a->bytes, BANK_BYTES);
    unsigned worst = 0, ignored;
    for (unsigned first = 0; first < LANES; first += group) {
        unsigned words[BANKS] = {0};
        EACH_LANE (
            lane, distinct_lanes(a, a->lanes & ALL_LANES >> (LANES - group) << first, BANK_BYTES, &ignored)) {
            const unsigned ways = ++words[a->offsets[lane] / BANK_BYTES % BANKS];
            worst = MAX(worst, ways);
        }
    }
    return worst;
}

void count_access(const warp_access *a) {
    line_counts *c = counts_for(a->instruction->place);
    unsigned on_one_address, ignored;
    const uint64_t used =
        (uint64_t)__builtin_popcount(distinct_lanes(a, a->lanes, a->bytes, &on_one_address)) * a->bytes;
    if (a->instruction->opcode == OP_ATOM) {
        c->atomic_requests++;
        c->atomic_ways += on_one_address;
    } else if (a->region->kind == SHARED_MEMORY) {
        c->shared_requests++;
        c->bank_ways += bank_ways(a);
    } else {
        global_traffic *t = a->instruction->opcode == OP_LD ? &c->loads : &c->stores;
        t->requests++;
        t->sectors += (uint64_t)__builtin_popcount(distinct_lanes(a, a->lanes, SECTOR_BYTES, &ignored));
        t->fewest_sectors += (used + SECTOR_BYTES - 1) / SECTOR_BYTES;
    }
}

void forget_counts(void) {
    lines.count = 0;
}

void copy_counts(line_list *into) {
    *into = lines;
}

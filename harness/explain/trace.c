/* Follows a call, and has objdump decode the instructions that it ran. */
#include "explain/trace.h"

#include "base/alloc.h"
#include "base/program.h"
#include "platform/crash.h"
#include "registry/shield.h"
#include <stdlib.h>

/* One listing takes in code up to this many bytes apart. */
enum { WIDEST_GAP = 4096, LONGEST_INSTRUCTION = 16, MOST_LISTINGS = 12 };

static int by_address(const void *left, const void *right) {
    uintptr_t a = *(const uintptr_t *)left, b = *(const uintptr_t *)right;
    return (a > b) - (a < b);
}

static void find_sites(trace *t) {
    uintptr_t *addresses = allocate(t->step_count, sizeof *addresses);
    for (size_t i = 0; i < t->step_count; i++)
        addresses[i] = t->steps[i].pc;
    qsort(addresses, t->step_count, sizeof *addresses, by_address);
    for (size_t i = 0; i < t->step_count; i++) {
        if (!i || addresses[i] != addresses[i - 1])
            *APPEND(t->sites, t->site_count) = (site){addresses[i], .decoded = isa_decode("(bad)")};
        t->sites[t->site_count - 1].line.count++;
    }
    free(addresses);
}

/* Half of all steps are at sites that ran this often or more. The most frequent site would not do: a short
 * loop over the tail may turn more often than the long one that does the work. */
static size_t typical_count(const trace *t) {
    uintptr_t *counts = allocate(t->site_count, sizeof *counts);
    for (size_t i = 0; i < t->site_count; i++)
        counts[i] = t->sites[i].line.count;
    qsort(counts, t->site_count, sizeof *counts, by_address);
    size_t count = 0;
    for (size_t i = 0, steps = 0; i < t->site_count && 2 * steps <= t->step_count; i++)
        steps += count = counts[i];
    free(counts);
    return count;
}

typedef struct {
    shield shield;
    const variant *variant;
    arguments *arguments;
} shielded_call;

static void call_shielded(void *argument) {
    shielded_call *c = argument;
    shield_call(&c->shield, c->variant, c->arguments);
}

/* The shield lets a kernel that breaks its convention be followed too. */
trace trace_call(const variant *v, arguments *a, size_t most_steps) {
    enum { RAREST_SHARE = 8 };
    trace t = {.steps = allocate(most_steps, sizeof *t.steps)};
    shielded_call call = {.variant = v, a};
    if (shield_open(&call.shield)) {
        call.shield.zeroed = EVERY_REGISTER;
        t.step_count = isa_follow(v->declared->entry, call_shielded, &call, t.steps, most_steps, &t.is_whole);
    }
    shield_close(&call.shield);
    find_sites(&t);
    t.iterations = typical_count(&t);
    for (site *s = t.sites; s < t.sites + t.site_count; s++)
        s->is_hot = s->line.count * RAREST_SHARE >= t.iterations && (s->line.count > 1 || t.iterations == 1);
    return t;
}

trace trace_of_sites(text object, const uintptr_t offsets[], size_t count) {
    trace t = {.steps = allocate(count + 1, sizeof *t.steps), .step_count = count, .object = object};
    for (size_t i = 0; i < count; i++)
        t.steps[i].pc = offsets[i];
    find_sites(&t);
    for (site *s = t.sites; s < t.sites + t.site_count; s++)
        s->is_hot = true;
    return t;
}

void trace_free(trace *t) {
    free(t->steps);
    free(t->sites);
}

int widest_hot_vector(const trace *t) {
    int bits = 0;
    for (const site *s = t->sites; s < t->sites + t->site_count; s++)
        if (s->is_hot && s->decoded.vector_bits > bits)
            bits = s->decoded.vector_bits;
    return bits;
}

site *site_at(const trace *t, uintptr_t pc) {
    return bsearch(&pc, t->sites, t->site_count, sizeof *t->sites, by_address);
}

uint64_t address_in(const traced_step *step, const instruction *in) {
    return (in->address.base == NO_REGISTER ? 0 : step->general[in->address.base]) +
           (in->address.index == NO_REGISTER ? 0 : step->general[in->address.index] * in->address.scale) +
           in->address.displacement;
}

/* Without objdump's padding, and its comment. */
static text tidied(const char *listed) {
    text t = {""};
    for (const char *c = listed; *c && *c != '#'; c++)
        if (*c != ' ' || (c[1] && !strchr(" #", c[1])))
            text_append(&t, "%c", *c);
    return t;
}

/* A line of source comes as "/folder/hw.asm:12", and then each instruction as "  1117:<tab>movaps ...".
 * The debugging sections come last, and have addresses of their own that may look the same. */
static void read_listing(const trace *t, char *listing, uintptr_t base) {
    text place = {""};
    for (char *rest = listing, *row; (row = strsep(&rest, "\n"));) {
        char *end, *colon = strrchr(row, ':');
        uintptr_t offset = strtoul(row, &end, 16);
        site *s = strncmp(end, ":\t", 2) == 0 ? site_at(t, base + offset) : NULL;
        if (s && !s->line.instruction.s[0]) {
            s->line.instruction = tidied(end + 2);
            s->line.place = place;
            s->decoded = isa_decode(end + 2);
        } else if (colon && *end != ':' && atoi(colon + 1) > 0) {
            place = text_of("%.*s:%d", (int)(colon - row), row, atoi(colon + 1));
        } else if (!*row) {
            place = (text){""};
        }
    }
}

/* -D and not -d, which would take the code after some of NASM's labels for data. */
static void decode_range(const trace *t, const site *first, const site *last, bool places, text *complaint) {
    text object = t->object;
    uintptr_t offset = first->pc;
    if (!object.s[0] && !locate_code(first->pc, &object, &offset))
        return;
    text from = text_of("--start-address=%zu", offset);
    text to = text_of("--stop-address=%zu", offset + (last->pc - first->pc) + LONGEST_INSTRUCTION);
    bool ok;
    char *listing =
        program_output((const char *[]){"objdump", places ? "-Dl" : "-D", "--no-show-raw-insn", "-M",
                                        ISA_LISTING_STYLE, from.s, to.s, readable_path(object).s, NULL},
                       &ok);
    if (ok)
        read_listing(t, listing, first->pc - offset);
    else
        *complaint = text_of("%.*s", (int)strcspn(listing, "\n"), listing);
    free(listing);
}

/* Only the hot loop needs its lines, which take long to look up. */
bool trace_decode(trace *t, bool places, text *why) {
    size_t listings = 0;
    *why = text_of("objdump did not list its code");
    for (const site *first = t->sites, *last; first < t->sites + t->site_count; first = last + 1) {
        bool is_hot = first->is_hot;
        for (last = first; last + 1 < t->sites + t->site_count && last[1].pc - last->pc <= WIDEST_GAP; last++)
            is_hot = is_hot || last[1].is_hot;
        if (is_hot || listings++ < MOST_LISTINGS)
            decode_range(t, first, last, places && is_hot, why);
    }
    for (const site *s = t->sites; s < t->sites + t->site_count; s++)
        if (s->is_hot && !s->line.instruction.s[0])
            return false;
    return true;
}

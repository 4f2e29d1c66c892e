/* Follows a call, and decodes the instructions that it ran from objdump's listing of their bytes. */
#include "explain/observe.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/system.h"
#include "calling/emulator.h"
#include "calling/listing.h"
#include "platform/worker.h"
#include "runner/timing.h"
#include <ctype.h>
#include <stdlib.h>
#include <sys/param.h>

/* One listing takes in code up to this many bytes apart. */
enum { WIDEST_GAP = 4096, MOST_LISTINGS = 12 };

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
            *APPEND(t->sites, t->site_count) = (site){
                addresses[i], .decoded = t->kernel->variant->isa->decode(&(listed_instruction){.words = ""})};
        t->sites[t->site_count - 1].line.count++;
    }
    free(addresses);
    t->by_step = allocate(t->step_count, sizeof(site *));
    for (size_t i = 0; i < t->step_count; i++)
        t->by_step[i] = site_at(t, t->steps[i].pc);
}

/* No two objects share a page. */
static void find_own_sites(trace *t) {
    runner *r = t->kernel->runner;
    text object;
    uintptr_t offset;
    if (!t->site_count || !runner_locate(r, (uintptr_t)t->kernel->handle.entry, &t->own_object, &offset))
        return;
    for (site *s = t->sites; s < t->sites + t->site_count; s++)
        s->is_own = s > t->sites && s->pc / SMALLEST_PAGE == s[-1].pc / SMALLEST_PAGE
                        ? s[-1].is_own
                        : runner_locate(r, s->pc, &object, &offset) && same(object.s, t->own_object.s);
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

bool open_to_follow(open_kernel *k, const variant *v, text *note) {
    if (!kernel_open(k, v, (runner_setting){.logs_steps = is_emulated(v->isa)}, note))
        return false;
    kernel_use_threads(k, 0, 1, &(text){""});
    team_start(1);
    return true;
}

static void follow_natively(trace *t, const argument_list *list, following what) {
    const size_t room = what.windows * what.steps_a_window;
    runner *r = t->kernel->runner;
    pages record;
    follow_reply reply = {0};
    if (!r && is_being_debugged()) /* each step would stop the debugger */
        return;
    if (pages_map_shared(&record, room * sizeof *t->steps, true)) {
        const traced_step *recorded = (const void *)record.start;
        what.record = (void *)view_of_pages(r, &record, false).start;
        const follow_request request = {t->kernel->handle.entry, *list, what, team_size()};
        ask(r, &(runner_message){FOLLOW_CALL, REQUEST(&request), REPLY(&reply)});
        for (size_t first = 0; first < room; first += what.steps_a_window)
            for (size_t i = first; i < first + what.steps_a_window && recorded[i].pc; i++)
                t->steps[t->step_count++] = recorded[i];
        t->is_whole = reply.is_whole && t->step_count;
    }
    unmap_everywhere(&record);
}

static void follow_in_the_log(trace *t, const argument_list *list, following what) {
    runner *r = t->kernel->runner;
    const call_request request = {t->kernel->handle.entry, {.zeroed = EVERY_REGISTER}, *list};
    call_report report;
    pages stack;
    ask(r, &(runner_message){FIND_STACK, REPLY(&stack)});
    const off_t from = end_of_log(r);
    ask(r, &(runner_message){CALL_SHIELDED, REQUEST(&request), REPLY(&report)});
    t->step_count =
        read_logged_call(r, from, (uintptr_t)request.entry, t->steps, what.steps_a_window, &t->is_whole);
}

trace trace_call(const open_kernel *k, const argument_list *list, following what) {
    enum { RAREST_SHARE = 8 };
    trace t = {k, .steps = allocate(what.windows * what.steps_a_window, sizeof *t.steps)};
    (is_emulated(k->variant->isa) ? follow_in_the_log : follow_natively)(&t, list, what);
    find_sites(&t);
    find_own_sites(&t);
    t.iterations = typical_count(&t);
    for (site *s = t.sites; s < t.sites + t.site_count; s++)
        s->is_hot = s->line.count * RAREST_SHARE >= t.iterations && (s->line.count > 1 || t.iterations == 1);
    return t;
}

void trace_free(trace *t) {
    free(t->steps);
    free(t->sites);
    free(t->by_step);
}

int widest_hot_vector(const trace *t) {
    int bits = 0;
    for (const site *s = t->sites; s < t->sites + t->site_count; s++) {
        const int own = s->decoded.vector_bits == SCALABLE ? t->kernel->variant->isa->vector_lengths[0]
                                                           : s->decoded.vector_bits;
        bits = s->is_hot ? MAX(bits, own) : bits;
    }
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
    for (const char *c = listed; *c && !starts_with(c, "# ") && !starts_with(c, "//"); c++)
        if (!isblank((unsigned char)*c))
            text_append(&t, "%s%c", c > listed && isblank((unsigned char)c[-1]) ? " " : "", *c);
    return t;
}

/* From "0f 28 c1 <tab>movaps ...". Only x86 lists its code byte by byte, and only its decoder needs that. */
static void read_instruction(site *s, const instruction_set *arch, const char *listed) {
    const char *words = strchr(listed, '\t');
    listed_instruction in = {s->pc, .words = words ? words + 1 : ""};
    for (char *end; listed < words && isxdigit((unsigned char)*listed) && in.length < sizeof in.code;
         listed = end + 1)
        in.code[in.length++] = (unsigned char)strtoul(listed, &end, 16);
    s->line.instruction = tidied(in.words);
    s->decoded = arch->decode(&in);
}

/* A remark in brackets may follow the line's number, and a C++ function's name there may have colons. */
/* A line of source comes as "/folder/hw.asm:12", then any lines that inlined it, and then each instruction
 * after "  1117:<tab>". An intrinsic's place is the line that uses it, and not the compiler's header.
 * The debugging sections come last, and have addresses of their own that may look the same. */
static void read_listing(const trace *t, char *listing, uintptr_t base) {
    static const char INLINED_BY[] = "inlined by ";
    text place = {""};
    for (char *rest = listing, *row; (row = strsep(&rest, "\n"));) {
        char *end;
        uintptr_t offset = strtoul(row, &end, 16);
        site *s = strncmp(end, ":\t", 2) == 0 ? site_at(t, base + offset) : NULL;
        if (s && !s->line.instruction.s[0]) {
            read_instruction(s, t->kernel->variant->isa, end + 2);
            s->line.place = place;
        } else if (starts_with(row, INLINED_BY)) {
            if (strstr(place.s, "/include/"))
                place = place_in(row + strlen(INLINED_BY));
        } else if (place_in(row).s[0]) {
            place = place_in(row);
        } else if (!*row) {
            place = (text){""};
        }
    }
}

static void decode_range(const trace *t, const site *first, const site *last, bool places, text *complaint) {
    text object;
    uintptr_t offset;
    bool ok;
    if (!runner_locate(t->kernel->runner, first->pc, &object, &offset))
        return;
    char *listing =
        list_range(t->kernel->variant->isa, object.s, offset, offset + (last->pc - first->pc), places, &ok);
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
            decode_range(t, first, last, places && is_hot && first->is_own, why);
    }
    for (const site *s = t->sites; s < t->sites + t->site_count; s++)
        if (s->is_hot && !s->line.instruction.s[0])
            return false;
    return true;
}

observation *observe_at(profile *p, const site *s) {
    if (p->observation_count == MOST_OBSERVED)
        return NULL;
    observation *o = &p->observations[p->observation_count++];
    *o = (observation){
        .stores = s->decoded.stores, s->line.instruction, text_of("%s", file_name(s->line.place.s))};
    for (size_t i = 0; i < OBSERVED_FIGURE_COUNT; i++)
        o->figures[i] = (double)NAN;
    return o;
}

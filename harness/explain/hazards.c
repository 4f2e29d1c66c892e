/* Counts the hazards in a call's steps, and measures what each kind costs on this CPU. */
#include "explain/observe.h"

#include "base/alloc.h"
#include <stdlib.h>
#include <sys/param.h>

/* A store is taken to be still on its way to the cache for so many instructions. */
enum { STORE_LIFETIME = 40 };

static bool crosses(uint64_t address, size_t bytes, uint64_t unit) {
    return bytes && address / unit != (address + bytes - 1) / unit;
}

/* A load can take its value straight from a store only if the latest that it overlaps has all its bytes. */
static bool cannot_be_forwarded(const trace *t, size_t index, const instruction *load) {
    const uint64_t from = address_in(&t->steps[index], load), to = from + load->bytes;
    for (size_t i = index; i-- > 0 && index - i <= STORE_LIFETIME;) {
        const instruction *store = &site_of(t, i)->decoded;
        const uint64_t start = address_in(&t->steps[i], store), end = start + store->bytes;
        if (store->stores && store->bytes && start < to && from < end)
            return start > from || end < to;
    }
    return false;
}

static hazard hazard_of_access(const trace *t, size_t index, const instruction *in) {
    const uint64_t address = address_in(&t->steps[index], in);
    if (crosses(address, in->bytes, SMALLEST_PAGE))
        return SPLIT_PAGE;
    if (in->loads && in->bytes && cannot_be_forwarded(t, index, in))
        return FAILED_FORWARDING;
    return crosses(address, in->bytes, CACHE_LINE) ? SPLIT_LINE : NO_HAZARD;
}

void count_hazards(const trace *t, hazard_counts counts[]) {
    bool follows_avx = false;
    cache_model *cache = cache_model_new();
    for (size_t i = 0; i < t->step_count; i++) {
        const instruction *in = &site_of(t, i)->decoded;
        size_t *own = counts[site_of(t, i) - t->sites];
        own[in->hazard]++;
        own[hazard_of_access(t, i, in)]++;
        own[SET_CONFLICT] += in->bytes && misses_by_conflict(cache, address_in(&t->steps[i], in));
        own[SSE_AFTER_AVX] += follows_avx && in->upper == KEEPS_UPPER;
        follows_avx = in->upper == IGNORES_UPPER ? follows_avx : in->upper == FILLS_UPPER;
    }
    free(cache);
}

/* One observation for each kind, at the instruction where it costs most. */
void observe_hazards(profile *p, const trace *t, double elements) {
    /* Anything rarer, for each time that its instruction runs, is left to chance. */
    const double least_share = 0.02;
    hazard_counts *counts = allocate(t->site_count, sizeof *counts);
    double costliest = -1;
    count_hazards(t, counts);
    for (hazard kind = NO_HAZARD + 1; kind < LIBRARY_CALL; kind++) {
        const site *worst = NULL, *probed = NULL;
        double most = -1, times = 0, cycles = 0, each = 0;
        for (const site *s = t->sites; s < t->sites + t->site_count; s++) {
            const double count = (double)counts[s - t->sites][kind];
            if (!s->is_hot || count < least_share * (double)s->line.count)
                continue;
            if (!probed || !same(probed->decoded.mnemonic, s->decoded.mnemonic) ||
                probed->decoded.operand_bits != s->decoded.operand_bits)
                each = cycles_of_hazard(kind, &(probed = s)->decoded);
            times += count;
            cycles += count * each;
            worst = count * each > most ? s : worst;
            most = MAX(most, count * each);
        }
        observation *o = worst ? observe_at(p, worst) : NULL;
        if (o) {
            o->hazard = kind;
            o->figures[TIMES] = times / elements;
            o->figures[COST] = cycles / elements;
        }
        if (o && cycles > costliest) {
            costliest = cycles;
            p->words[SLOW_NAME] = text_of("%s", worst->decoded.mnemonic);
            p->words[SLOW_REASON] = text_of("%s", hazard_names[kind]);
        }
    }
    free(counts);
}

/* objdump shows a call of a library's function as "call 1030 <powf@plt>". */
static text function_called(const site *s) {
    const char *name = strchr(s->line.instruction.s, '<'), *end = strstr(s->line.instruction.s, "@plt>");
    return name && end > name ? text_of("%.*s", (int)(end - name - 1), name + 1) : (text){""};
}

/* A kernel that hands a whole array to a library has no loop of its own, and is explained as the library. */
void observe_library_calls(profile *p, const trace *t) {
    const site *call = NULL, *worst = NULL;
    size_t *inside = allocate(t->site_count, sizeof *inside), all = 0;
    for (size_t i = 0; i < t->step_count; i++) {
        const site *s = site_of(t, i);
        if (s->is_own && function_called(s).s[0])
            call = s;
        const bool is_stub = i && site_of(t, i - 1) == call; /* the jump of the procedure linkage table */
        if (!call || !call->is_hot || call->line.count == 1 || (s->is_own && s != call && !is_stub))
            continue;
        all++;
        if (++inside[call - t->sites] > (worst ? inside[worst - t->sites] : 0))
            worst = call;
    }
    observation *o = worst ? observe_at(p, worst) : NULL;
    if (o) {
        o->hazard = LIBRARY_CALL;
        o->name = function_called(worst);
        o->figures[SHARE] = (double)all / (double)t->step_count;
    }
    free(inside);
}

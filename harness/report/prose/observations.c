/* Words the hazards and the patterns of access that were seen in a kernel, and what to do about each. */
#include "report/prose/profile.h"

#include "base/alloc.h"

/* The first follows an instruction's mnemonic, or a function's name. */
static const struct {
    const char *what, *advice;
} HAZARDS[HAZARD_COUNT] = {
    [DIVISION] = {"divides, and a core has one divider",
                  "If the divisor repeats, multiply by its reciprocal."},
    [SQUARE_ROOT] = {"takes a square root, and a core has one unit for that",
                     "Take fewer roots; where less precision will do, rsqrtps is quicker."},
    [GATHER] = {"makes an access for each lane", "Arrange the data so that one load will do."},
    [HORIZONTAL_SUM] = {"adds across a vector's lanes",
                        "Keep a sum in each lane, and add them once, after the loop."},
    [LOOP_INSTRUCTION] = {"counts and branches in one instruction, which some CPUs do slowly",
                          "Count with dec and jnz instead."},
    [LOCKED_ACCESS] = {"is atomic", "Keep a private result, and combine the results once, after the loop."},
    [FENCE] = {"makes the core wait for its stores", "Move it out of the loop."},
    [NON_TEMPORAL_STORE] = {"stores past the caches, to memory",
                            "That gains only if the output is too large for the cache. For a smaller one, "
                            "use an ordinary store."},
    [SPLIT_LINE] = {"crosses from one cache line into the next",
                    "Align those addresses to the vector's size."},
    [SPLIT_PAGE] = {"crosses from one page into the next", "Align those addresses to the vector's size."},
    [FAILED_FORWARDING] = {"loads bytes of which a store has just written a part, so store forwarding fails",
                           "Put the vector together in registers, or load no more than each store wrote."},
    [SSE_AFTER_AVX] =
        {"is SSE mixed with AVX, which many CPUs run slowly",
         "Use the forms that begin with v throughout, or put vzeroupper between the two kinds."},
    [SET_CONFLICT] = {"misses L1, because its lines fall into the same few sets",
                      "Pad the rows, so that their length is no multiple of a large power of two."},
    [LIBRARY_CALL] =
        {"is a library's function",
         "Call it less often, or write out the arithmetic that is needed, such as x * x * x for a "
         "cube."},
    [FALSE_SHARING] = {"stores to a cache line that another thread stores to as well, which is false sharing",
                       "Give each thread a local variable, a reduction clause, or long pieces of the array."},
};

text observed_step(const observation *o) {
    const char *words = o->hazard == LIBRARY_CALL ? o->name.s : o->instruction.s,
               *after_prefix = words + (starts_with(words, "lock ") ? 5 : 0);
    return text_of("%.*s%s%s", (int)(after_prefix - words) + (int)strcspn(after_prefix, " "), words,
                   o->place.s[0] ? " at " : "", o->place.s);
}

/* A cost is measured apart from the kernel, and may come to a little more than all its time. */
static text hazard_text(const profile *p, const observation *o) {
    const double *f = o->figures, cycles = p->figures[CYCLES];
    const char *what = HAZARDS[o->hazard].what;
    if (o->hazard == LIBRARY_CALL)
        return text_of("%s %s, and %.0f%% of the kernel's instructions are in such calls.",
                       observed_step(o).s, what, 100 * f[SHARE]);
    if (o->hazard == FALSE_SHARING)
        return text_of("%s %s.", observed_step(o).s, what);
    if (is_cost_mistaken(p, o))
        return text_of("%s %s. What that costs here is not known.", observed_step(o).s, what);
    return text_of("%s %s. That happens %s times an element, which on this CPU %s.", observed_step(o).s, what,
                   figure_text(f[TIMES]).s,
                   excess_cycles(o) < 0.05 * cycles
                       ? "costs next to nothing"
                       : text_of("takes %s of the kernel's %s cycles",
                                 f[COST] < 0.97 * cycles ? figure_text(f[COST]).s : "all",
                                 figure_text(cycles).s)
                             .s);
}

static text pattern_text(const observation *o) {
    static const char *const words[PATTERN_COUNT] = {[CONTIGUOUS] = "contiguous",
                                                     [IN_A_TABLE] = "random, within a small table",
                                                     [IN_BLOCKS] = "in blocks",
                                                     [STRIDED] = "",
                                                     [CONFLICTING] = "in conflict",
                                                     [AT_RANDOM] = "random",
                                                     [DEPENDENT] = "dependent on the last load"};
    text said =
        isnan(o->figures[STRIDE]) ? (text){""} : text_of("a stride of %.0f bytes", o->figures[STRIDE]);
    if (*words[o->pattern])
        text_join(&said, ", ", words[o->pattern]);
    return said;
}

/* Of L1's sets, how many a stride falls into. */
static long sets_of(double stride) {
    long sets = L1_SETS;
    for (double step = 2 * CACHE_LINE; sets > 1 && fmod(stride, step) == 0; step *= 2)
        sets /= 2;
    return sets;
}

static text pattern_cause(const observation *o) {
    const double *f = o->figures;
    text said = text_of("Its %s %s%s%s%s", o->stores ? "stores" : "loads", o->stores ? "to " : "from ",
                        o->name.s[0] ? o->name.s : "its own memory", o->place.s[0] ? " at " : "", o->place.s);
    if (o->pattern == DEPENDENT)
        return text_of(
            "%s each wait for the last, which gives the next address, so only one miss is in flight "
            "at a time.",
            said.s);
    if (isnan(f[STRIDE]))
        text_append(&said, " are at random places");
    else
        text_append(&said, " have a stride of %.0f bytes", f[STRIDE]);
    if (o->pattern != CONFLICTING)
        text_append(&said, ", and use %.0f%% of each cache line that they bring in", 100 * f[LINE_USE]);
    text_append(&said, ".");
    if (sets_of(f[STRIDE]) <= L1_SETS / 8 || o->pattern == CONFLICTING)
        text_append(&said, " Those lines fall into %ld of L1's %d sets, where they evict each other.",
                    sets_of(f[STRIDE]), L1_SETS);
    return said;
}

text observed_cause(const profile *p, const observation *o) {
    return o->hazard ? hazard_text(p, o) : pattern_cause(o);
}

/* A stride of a line or two is that of a struct, and not of a row. */
static const char *advice_on_stride(const profile *p, const observation *o) {
    bool is_beside_a_stream = false;
    EACH_OBSERVATION (other, p)
        is_beside_a_stream = is_beside_a_stream || other->pattern == CONTIGUOUS;
    if (o->figures[STRIDE] <= 2 * CACHE_LINE)
        return "Use the rest of each line in the same pass, or keep what this loop needs in an array of its "
               "own.";
    return is_beside_a_stream
               ? "Interchange the loops, so that the innermost runs along the rows. If that only "
                 "gives another array the stride, work in blocks that fit in the cache."
               : "Interchange the loops, so that the innermost runs along the rows.";
}

const char *observed_advice(const profile *p, const observation *o) {
    const bool is_scalar = list_matches("*s[sd] *", o->instruction.s);
    if (o->hazard == DIVISION && list_matches("div *,idiv *", o->instruction.s))
        return "x86 cannot divide vectors of integers. If the divisor repeats, multiply by its reciprocal, "
               "as a "
               "compiler does for a constant; otherwise, divide vectors of doubles.";
    if (o->hazard == DIVISION && is_scalar)
        return "If the divisor repeats, multiply by its reciprocal. Otherwise divide whole vectors.";
    if (o->hazard == SQUARE_ROOT && is_scalar)
        return "Take fewer roots, or those of whole vectors.";
    if (o->hazard == LIBRARY_CALL && list_matches("GOMP_*,__kmpc_*,omp_*", o->name.s))
        return "That is OpenMP's own work. Give each thread long pieces of the loop, and use a reduction "
               "clause in place of a critical section.";
    if (o->hazard)
        return HAZARDS[o->hazard].advice;
    switch (o->pattern) {
    case STRIDED:
        return advice_on_stride(p, o);
    case CONFLICTING:
        return "Pad the rows, so that their length is no multiple of a large power of two; or use smaller "
               "blocks.";
    case AT_RANDOM:
        return "Sort the accesses, or make them in passes over parts that fit in the cache; prefetching a "
               "later "
               "index can help too.";
    default:
        return "Follow several chains at once, or lay the data out in the order in which it is visited.";
    }
}

void write_observations(const page *out, const profile *p, const cause named[], size_t named_count) {
    grid g = grid_with_header(4, "Array,Access,Line,Pattern,Cache line used");
    bool any = false;
    EACH_OBSERVATION (o, p) {
        bool is_named = false;
        for (size_t i = 0; i < named_count; i++)
            is_named = is_named || named[i].seen == o;
        const bool is_whole = o->pattern == CONTIGUOUS || o->pattern == STRIDED || o->pattern >= AT_RANDOM;
        const text cells[] = {
            o->name.s[0] ? o->name : text_of("(its own)"), text_of(o->stores ? "store" : "load"), o->place,
            o->pattern ? pattern_text(o) : (text){""},
            is_whole && o->figures[LINE_USE] > 0 ? text_of("%.0f%%", 100 * o->figures[LINE_USE])
                                                 : text_of("-")};
        if (o->pattern)
            grid_add_texts(&g, cells, COUNT_OF(cells));
        if (o->hazard && !is_named) {
            page_item(out, "Also seen: %s", hazard_text(p, o).s);
            any = true;
        }
    }
    const observation *wasteful = wasteful_access(p);
    if (wasteful && cause_at(p, last_level(p)).seen != wasteful) {
        page_item(out, "Also seen, though it does not bound it at this size: %s %s",
                  pattern_cause(wasteful).s, observed_advice(p, wasteful));
        any = true;
    }
    if (any)
        page_end_list(out);
    if (grid_has_rows(&g))
        page_paragraph(out, "Its accesses, with the data %s:", level_places[last_level(p)]);
    page_grid(out, &g);
}

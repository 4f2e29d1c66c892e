#include "results/profile.h"

#include "base/alloc.h"
#include "base/fields.h"
#include "base/files.h"
#include "results/cause.h"
#include "results/format.h"
#include <math.h>
#include <stdlib.h>

static const char *const FIGURE_COLUMNS[FIGURE_COUNT] = {
    [INSTRUCTIONS] = "instructions_per_element",
    [VECTOR_BITS] = "vector_bits",
    [CYCLES + IN_L1] = "cycles_per_element",
    [CYCLES + IN_L2] = "cycles_per_element_l2",
    [CYCLES + IN_L3] = "cycles_per_element_l3",
    [CYCLES + IN_MEMORY] = "cycles_per_element_memory",
    [LOADS] = "loads_per_element",
    [STORES] = "stores_per_element",
    [STACK_ACCESSES] = "stack_accesses_per_element",
    [ITERATIONS] = "iterations_per_element",
    [MIXED_BRANCHES] = "mixed_branches_per_element",
    [CHAIN_CYCLES] = "chain_cycles_per_element",
    [LONG_CHAIN_CYCLES] = "chain_cycles_per_element_long",
    [CLOCK_GHZ] = "clock_ghz",
    [FOLLOWED_N] = "n",
    [LARGEST_N] = "largest_n",
    [THREADS_TRIED] = "threads",
    [THREAD_SPEEDUP] = "speedup_on_threads",
    [REGISTERS] = "registers",
    [SPILLS] = "local_accesses",
    [SHARED_BYTES] = "shared_bytes",
    [LOAD_BITS] = "load_bits",
    [BLOCK_THREADS] = "block",
    [OCCUPANCY] = "occupancy",
    [SECTORS_PER_REQUEST] = "sectors_per_request",
    [BANK_CONFLICT_WAYS] = "bank_conflict_ways",
    [MEAN_ACTIVE_LANES] = "active_lanes",
    [BYTES_MOVED] = "bytes_moved",
    [BYTES_NEEDED] = "bytes_needed",
};

static const char *const LINE_COLUMNS[LINE_FIGURE_COUNT] = {
    "instruction_share", "active_lanes",         "load_sectors",       "fewest_load_sectors",
    "store_sectors",     "fewest_store_sectors", "bank_conflict_ways", "atomic_ways",
    "load_requests",     "store_requests",       "shared_requests",    "atomic_requests"};

static const char *const OBSERVED_COLUMNS[OBSERVED_FIGURE_COUNT] = {"times_per_element", "cycles_per_element",
                                                                    "share", "stride_bytes", "line_use"};

static const char *const WORD_COLUMNS[WORD_COUNT] = {
    [CHAIN_NAMES] = "chain",
    [SLOW_NAME] = "slow_instruction",
    [SLOW_REASON] = "slow_because",
    [VECTORISER_REMARKS] = "vectoriser",
    [ON_LONG_ARRAYS] = "on_long_arrays",
    [GPU_FUNCTION] = "function",
    [GPU_ARCHITECTURE] = "architecture",
    [OCCUPANCY_LIMIT] = "occupancy_limit",
    [COUNTED_SIZE] = "counted_at",
    [PROFILE_NOTE] = "note",
};

profile *profile_add(profile_list *list, const char *workload, const char *case_name, const char *type,
                     const char *variant) {
    profile *p = APPEND(list->items, list->count);
    *p = (profile){workload, case_name, type, .variant = variant};
    for (size_t i = 0; i < FIGURE_COUNT; i++)
        p->figures[i] = (double)NAN;
    return p;
}

void profiles_free(profile_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].lines);
        free(list->items[i].source_lines);
        free(list->items[i].observations);
    }
    free(list->items);
    *list = (profile_list){0};
}

static void write_names(FILE *out, const profile *p, const char *machine) {
    const char *const names[] = {machine, p->workload, p->case_name, p->type, p->variant};
    for (size_t i = machine ? 0 : 1; i < COUNT_OF(names); i++)
        csv_field(out, names[i]);
}

static void write_figures(FILE *out, const double figures[], size_t count) {
    for (const double *x = figures; x < figures + count; x++)
        csv_field(out, isnan(*x) ? "" : text_of(*x == floor(*x) ? "%.0f" : "%.4f", *x).s);
}

void write_profiles(FILE *out, const profile_list *list, const char *machine) {
    fprintf(out, "%s,bound,bound_in_l1,cause,cause_in_l1,cause_on_threads,",
            machine ? PROFILE_KEYS : strchr(PROFILE_KEYS, ',') + 1);
    for (size_t i = 0; i < FIGURE_COUNT; i++)
        csv_field(out, FIGURE_COLUMNS[i]);
    for (size_t i = 0; i < WORD_COUNT; i++)
        (i + 1 < WORD_COUNT ? csv_field : csv_last_field)(out, WORD_COLUMNS[i]);
    for (const profile *p = list->items; p < list->items + list->count; p++) {
        write_names(out, p, machine);
        const cause far = cause_at(p, last_level(p)), near = cause_at(p, IN_L1);
        fprintf(out, "%s,%s,%s,%s,%s,", bound_names[far.by], bound_names[near.by], cause_name(far),
                cause_name(near), cause_on_threads(p) ? observation_name(cause_on_threads(p)) : "");
        write_figures(out, p->figures, FIGURE_COUNT);
        for (size_t i = 0; i < WORD_COUNT; i++)
            (i + 1 < WORD_COUNT ? csv_field : csv_last_field)(out, p->words[i].s);
    }
}

static void write_listing(FILE *out, const profile *p, const char *machine) {
    for (const listing_line *line = p->lines; line < p->lines + p->line_count; line++) {
        write_names(out, p, machine);
        csv_field(out, p->words[GPU_FUNCTION].s);
        fprintf(out, "%.0zu,%s,", line->count, line->is_on_chain ? "yes" : "");
        csv_field(out, line->instruction.s);
        csv_field(out, line->place.s);
        csv_last_field(out, line->source.s);
    }
}

static bool store_source_lines(const profile_list *list, const char *folder, const char *machine, error *e) {
    draft d;
    if (!draft_open(&d, folder, "lines.csv", e))
        return false;
    fputs(LINE_KEYS ",", d.stream);
    for (size_t i = 0; i < LINE_FIGURE_COUNT; i++)
        csv_field(d.stream, LINE_COLUMNS[i]);
    csv_last_field(d.stream, "source");
    for (const profile *p = list->items; p < list->items + list->count; p++)
        for (const source_line *line = p->source_lines; line < p->source_lines + p->source_line_count;
             line++) {
            write_names(d.stream, p, machine);
            csv_field(d.stream, p->words[GPU_FUNCTION].s);
            csv_field(d.stream, line->place.s);
            write_figures(d.stream, line->figures, LINE_FIGURE_COUNT);
            csv_last_field(d.stream, line->source.s);
        }
    return draft_commit(&d, e);
}

static bool store_observations(const profile_list *list, const char *folder, const char *machine, error *e) {
    draft d;
    if (!draft_open(&d, folder, "observations.csv", e))
        return false;
    fputs(OBSERVATION_KEYS ",", d.stream);
    for (size_t i = 0; i < OBSERVED_FIGURE_COUNT; i++)
        csv_field(d.stream, OBSERVED_COLUMNS[i]);
    csv_last_field(d.stream, "instruction");
    for (const profile *p = list->items; p < list->items + list->count; p++)
        EACH_OBSERVATION (o, p) {
            write_names(d.stream, p, machine);
            fprintf(d.stream, "%s,%s,", observation_name(o), o->stores ? "yes" : "");
            csv_field(d.stream, o->name.s);
            csv_field(d.stream, o->place.s);
            write_figures(d.stream, o->figures, OBSERVED_FIGURE_COUNT);
            csv_last_field(d.stream, o->instruction.s);
        }
    return draft_commit(&d, e);
}

/* profiles.csv comes last, and says that the others are there. */
bool profiles_store(const profile_list *list, const char *folder, const char *machine, error *e) {
    draft d;
    if (!draft_open(&d, folder, "listings.csv", e))
        return false;
    fputs(LISTING_COLUMNS "\n", d.stream);
    for (size_t i = 0; i < list->count; i++)
        write_listing(d.stream, &list->items[i], machine);
    if (!draft_commit(&d, e) || !store_source_lines(list, folder, machine, e) ||
        !store_observations(list, folder, machine, e) || !draft_open(&d, folder, "profiles.csv", e))
        return false;
    write_profiles(d.stream, list, machine);
    return draft_commit(&d, e);
}

static bool read_figures(double figures[], const char *const columns[], size_t count, const table *t,
                         size_t row, error *e) {
    for (size_t i = 0; i < count; i++) {
        figures[i] = (double)NAN;
        if (*table_get(t, row, columns[i]) && !read_real(field_named(t, row, columns[i]), &figures[i], e))
            return false;
    }
    return true;
}

static bool read_profile(profile_list *list, const table *t, size_t row, error *e) {
    profile *p = profile_add(list, table_get(t, row, "workload"), table_get(t, row, "case"),
                             table_get(t, row, "type"), table_get(t, row, "variant"));
    for (size_t i = 0; i < WORD_COUNT; i++)
        p->words[i] = text_of("%s", table_get(t, row, WORD_COLUMNS[i]));
    return read_figures(p->figures, FIGURE_COLUMNS, FIGURE_COUNT, t, row, e);
}

static bool is_row_of(const profile *p, const table *t, size_t row) {
    return same(p->variant, table_get(t, row, "variant")) && same(p->type, table_get(t, row, "type")) &&
           same(p->workload, table_get(t, row, "workload")) &&
           same(p->case_name, table_get(t, row, "case")) &&
           same(p->words[GPU_FUNCTION].s, table_get(t, row, "function"));
}

static bool read_listing_line(const profile_list *list, const table *t, size_t row, error *e) {
    listing_line line = {.is_on_chain = *table_get(t, row, "on_chain"),
                         text_of("%s", table_get(t, row, "instruction")),
                         text_of("%s", table_get(t, row, "place")),
                         text_of("%s", table_get(t, row, "source"))};
    if (*table_get(t, row, "count") && !read_whole(field_named(t, row, "count"), &line.count, e))
        return false;
    for (profile *p = list->items; p < list->items + list->count; p++)
        if (is_row_of(p, t, row))
            *APPEND(p->lines, p->line_count) = line;
    return true;
}

static bool read_source_line(const profile_list *list, const table *t, size_t row, error *e) {
    source_line line = {text_of("%s", table_get(t, row, "place")),
                        .source = text_of("%s", table_get(t, row, "source"))};
    if (!read_figures(line.figures, LINE_COLUMNS, LINE_FIGURE_COUNT, t, row, e))
        return false;
    for (profile *p = list->items; p < list->items + list->count; p++)
        if (is_row_of(p, t, row))
            *APPEND(p->source_lines, p->source_line_count) = line;
    return true;
}

/* A kind that this release does not know is passed over. */
static bool read_observation(const profile_list *list, const table *t, size_t row, error *e) {
    const char *kind = table_get(t, row, "kind");
    observation o = {.stores = *table_get(t, row, "stores"),
                     text_of("%s", table_get(t, row, "instruction")),
                     text_of("%s", table_get(t, row, "place")),
                     text_of("%s", table_get(t, row, "name"))};
    for (hazard h = NO_HAZARD; h < HAZARD_COUNT; h++)
        o.hazard = same(kind, hazard_names[h]) ? h : o.hazard;
    for (access_pattern a = NO_PATTERN; a < PATTERN_COUNT; a++)
        o.pattern = same(kind, pattern_names[a]) ? a : o.pattern;
    if (!read_figures(o.figures, OBSERVED_COLUMNS, OBSERVED_FIGURE_COUNT, t, row, e))
        return false;
    for (profile *p = list->items; p < list->items + list->count; p++)
        if (is_row_of(p, t, row) && (o.hazard || o.pattern))
            *APPEND(p->observations, p->observation_count) = o;
    return true;
}

/* A folder may lack the file. */
static bool read_rows(const profile_list *list, const char *folder, const char *name, const char *columns,
                      bool (*read_row)(const profile_list *, const table *, size_t, error *), error *e) {
    table t = {0};
    bool ok = !list->count || !file_exists(folder, name) || table_read(&t, folder, name, columns, e);
    for (size_t row = 0; ok && row < t.rows; row++)
        ok = read_row(list, &t, row, e);
    table_free(&t);
    return ok;
}

bool profiles_read(profile_list *list, table *names, const char *folder, error *e) {
    bool ok =
        !file_exists(folder, "profiles.csv") || table_read(names, folder, "profiles.csv", PROFILE_KEYS, e);
    for (size_t row = 0; ok && row < names->rows; row++)
        ok = read_profile(list, names, row, e);
    return ok && read_rows(list, folder, "listings.csv", LISTING_COLUMNS, read_listing_line, e) &&
           read_rows(list, folder, "lines.csv", LINE_KEYS, read_source_line, e) &&
           read_rows(list, folder, "observations.csv", OBSERVATION_KEYS, read_observation, e);
}

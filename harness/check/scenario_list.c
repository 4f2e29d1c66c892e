/* Which calls a sweep makes: the workload lists its problems, and each gets the places and the data that its
 * effort asks for. */
#include "check/scenario.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "check/lengths.h"
#include <stdlib.h>

/* The draws from here on are left to chance. An experiment that varies the data of one call makes so many. */
enum { FIRST_FREE_DRAW = 200, FREE_DRAWS = 90000, DRAWS_OF_AN_EXPERIMENT = 40 };

typedef struct {
    scenario *items;
    size_t count;
    const variant *variant;
    const call_options *options;
    size_t arrays, alignments; /* of the array with the smallest elements */
    size_t next_draw;
} scenario_list;

static scenario *add(scenario_list *list, const scenario *s) {
    scenario *added = APPEND(list->items, list->count);
    *added = *s;
    return added;
}

static bool has_data(const scenario_list *list, dataset data) {
    return has_dataset(list->variant->workload, list->variant->type, data);
}

static scenario with_draw(scenario s, size_t draw) {
    s.data = DATA_DRAWN;
    s.draw = draw;
    return s;
}

/* On data that no other call has, if the workload draws any. A long array has too few calls to leave to
 * chance, and keeps the exact data that shows a lost element. */
static scenario *add_anew(scenario_list *list, const scenario *s) {
    scenario *added = add(list, s);
    if (has_data(list, DATA_DRAWN) && s->data == DATA_EXACT && s->n <= THOROUGH_UP_TO)
        *added = with_draw(*s, list->next_draw++);
    return added;
}

static size_t alignments_of(const scenario_list *list, size_t array) {
    return alignment_count(&(problem){list->variant->workload, .type = list->variant->type}, array);
}

/* As `offset` goes through the alignments, so does every array, each from a start that depends on n. */
static void scatter(const scenario_list *list, scenario *s, size_t offset) {
    for (size_t i = 0; i < list->arrays; i++)
        s->place[i] = (int)((offset + (i ? hash_index((uint32_t)i, s->n) : 0)) % alignments_of(list, i));
}

static void place_all(const scenario_list *list, scenario *s, int place) {
    for (size_t i = 0; i < list->arrays; i++)
        s->place[i] = place < 0 ? place : place % (int)alignments_of(list, i);
}

/* One array at a time lies at an edge, because a GPU does not say which address it faulted on. */
static void add_every_place(scenario_list *list, const scenario *s) {
    for (size_t i = 0; i < list->arrays; i++) {
        add_anew(list, s)->place[i] = AT_END;
        add_anew(list, s)->place[i] = AT_START;
    }
    for (size_t offset = 0; offset < list->alignments; offset++)
        scatter(list, add_anew(list, s), offset);
    place_all(list, add_anew(list, s), (int)(1 + s->n / 3 % (list->alignments - 1)));
}

static void add_places(scenario_list *list, const scenario *s, placement places) {
    size_t offset = 1 + hash_index(0, s->n + list->next_draw) % (list->alignments - 1);
    if (places == EVERY_PLACE) {
        add_every_place(list, s);
        return;
    }
    bool is_odd = s->n % 4 == 3, is_whole = s->n % WHOLE == 0;
    if (places == SOME_PLACES || (places == FEW_PLACES && !is_odd && !is_whole))
        scatter(list, add_anew(list, s), offset);
    if (places == SOME_PLACES || (places == FEW_PLACES && is_odd))
        place_all(list, add_anew(list, s), AT_END);
    if (places == SOME_PLACES || (places == FEW_PLACES && is_whole))
        place_all(list, add_anew(list, s), AT_START);
}

static void add_form(scenario_list *list, const scenario *s, placement places) {
    add(list, s);
    if (places > FEW_PLACES)
        scatter(list, add(list, s), 1 + s->n);
}

/* In the first few of the draws that tell most, the arrays are also misaligned. */
static void add_data(scenario_list *list, scenario s, const sweep_effort *e) {
    enum { MISALIGNED_DRAWS = 4 };
    for (scenario named = s; ++named.data < DATASET_COUNT;)
        if (e->datasets >> named.data & 1 && has_data(list, named.data)) {
            add(list, &named);
            if (named.data == DATA_REAL && e->places == EVERY_PLACE)
                scatter(list, add(list, &named), 1);
        }
    for (size_t i = 0; i < e->telling_draws + e->other_draws && has_data(list, DATA_DRAWN); i++) {
        const scenario drawn = with_draw(s, i < e->telling_draws ? i + 1 : list->next_draw++);
        add(list, &drawn);
        if (i < e->telling_draws && i < MISALIGNED_DRAWS && e->places != ALIGNED_ONLY)
            scatter(list, add(list, &drawn), 1 + i);
    }
}

/* A problem's draws follow from the problem alone. So a slower machine, which leaves some out, makes the same
 * others. */
static size_t first_free_draw(const scenario *s) {
    uint32_t hash = hash_index((uint32_t)s->block, s->n + s->draw);
    for (size_t d = 0; d < s->shape.rank; d++)
        hash = hash_index(hash, s->shape.extent[d]);
    return FIRST_FREE_DRAW + hash % FREE_DRAWS;
}

static void add_calls(scenario_list *list, scenario s, const sweep_effort *e) {
    const workload *w = list->variant->workload;
    scenario in_place = s, hinted = s;
    in_place.in_place = hinted.hinted = true;
    list->next_draw = first_free_draw(&s);
    add(list, &s);
    add_places(list, &s, e->places);
    if (w->works_in_place)
        add_form(list, &in_place, e->places);
    if (w->hint && !list->variant->on_gpu)
        add_form(list, &hinted, e->places);
    add_data(list, s, e);
}

static void add_as_given(scenario_list *list, scenario s) {
    for (size_t i = 0; i < (s.times ? s.times : s.twice ? 2 : 1); i++)
        add(list, &s);
    if (list->options->trying.varies_data)
        add_data(list, s,
                 &(sweep_effort){ALIGNED_ONLY, NAMED_DATASETS, .telling_draws = DRAWS_OF_AN_EXPERIMENT});
}

/* Smaller shapes come before the user's own, to show whether the kernel is fast enough for it. */
static void add_pacing_calls(scenario_list *list, scenario *s) {
    const problem whole = problem_of(list->variant, s, list->options);
    size_t halvings = halvings_until_quick(&whole);
    s->most_seconds = halvings ? call_limit(list->options, &whole) / 4 : 0;
    for (; halvings; halvings--) {
        scenario part = *s;
        part.shape = halved(&whole, halvings).shape;
        part.n = isalab_elements(&part.shape);
        add(list, &part);
        add(list, &part); /* the first may have been traced, or have loaded a library */
    }
}

/* `e` is NULL for the call of --call. */
static void add_for_each_block(scenario_list *list, scenario s, const sweep_effort *e) {
    for (size_t i = 0; i < block_size_count(list->variant, list->options); i++) {
        s.block = block_size_at(list->variant, list->options, i);
        s.most_seconds = e ? e->most_seconds : 0;
        if (s.most_seconds > 0 && list->options->shape.rank)
            add_pacing_calls(list, &s);
        if (e)
            add_calls(list, s, e);
        else
            add_as_given(list, s);
    }
}

static void add_for_each_side(scenario_list *list, scenario s, const sweep_effort *e) {
    static const int FORCED[] = {SMALLEST_SIDE, ODD_SIDE};
    const call_options *options = list->options;
    bool is_chosen = options->side_count || options->file.digest;
    size_t count = !list->variant->declared->side ? 0 : is_chosen ? options->side_count : COUNT_OF(FORCED);
    add_for_each_block(list, s, e);
    for (size_t i = 0; i < count; i++) {
        s.side = (size_t)(is_chosen ? options->sides : FORCED)[i];
        add_for_each_block(list, s, e);
    }
}

/* A rate baseline is checked even if none of its cases was chosen. */
static bool is_swept(const workload *w, const char *case_name, const call_options *options) {
    bool any = false;
    for (const char *const *name = w->cases; *name; name++)
        any = any || list_matches(options->cases, *name);
    return (!any || list_matches(options->cases, case_name)) &&
           (!w->problems->fits || !options->shape.rank ||
            shape_fits(w, case_name, &options->shape, &(text){""}));
}

/* Numbered problems belong to no case. So only a file, or --call with --case, has one. */
static const char *case_of_numbered(const workload *w, const call_options *options, size_t draw) {
    if (options->file.digest)
        return FILE_CASE;
    for (const char *const *name = w->cases; *name && !same(*name, FILE_CASE); name++)
        if (options->only_call && options->cases && !draw && list_matches(options->cases, *name))
            return *name;
    return NULL;
}

/* Returns how many, from the cases that are swept. A case may be NULL. */
static size_t list_cases(const workload *w, const call_options *options, size_t draw, const char **cases) {
    size_t count = 0;
    if (w->problems->draws)
        cases[count++] = case_of_numbered(w, options, draw);
    for (const char *const *name = w->cases; *name && !w->problems->draws; name++)
        if (is_swept(w, *name, options))
            cases[count++] = *name;
    return count;
}

typedef struct {
    scenario call;
    sweep_effort effort;
} planned_problem;

static bool is_too_small(const swept_problem *x, const workload *w, const call_options *options) {
    bool any = x->n < options->least && !has_fixed_size(w);
    for (size_t d = 0; d < w->rank; d++)
        any = any || x->shape.extent[d] < options->least;
    return any && !options->shape.rank;
}

/* Adds a case's problems to those of the others, by rising n. */
static planned_problem *plan_case(const scenario_list *list, sweep_list asked, planned_problem *all,
                                  size_t *count) {
    const workload *w = asked.like.workload;
    if (w->problems->list)
        w->problems->list(&asked);
    for (size_t i = 0; !w->problems->list && i < asked.length_count; i++)
        sweep_list_add(&asked,
                       (swept_problem){asked.lengths[i], .effort = effort_for_length(asked.lengths[i])});
    for (const swept_problem *x = asked.items; x < asked.items + asked.count; x++) {
        if (is_too_small(x, w, list->options))
            continue;
        planned_problem *slot = APPEND(all, *count);
        for (; slot > all && slot[-1].call.n > x->n; slot--)
            slot[0] = slot[-1];
        *slot = (planned_problem){{x->n, asked.like.case_name, .draw = x->draw}, x->effort};
        if (w->rank != 1 || list->options->shape.rank)
            slot->call.shape = x->shape;
    }
    free(asked.items);
    return all;
}

static void add_sweep(scenario_list *list, const char *const cases[], size_t case_count) {
    const variant *v = list->variant;
    const call_options *options = list->options;
    size_t *lengths = NULL, length_count = 0, count = 0;
    planned_problem *all = NULL;
    for (size_t n = 0; n != SIZE_MAX; n = next_length(v, options, n))
        *APPEND(lengths, length_count) = n;
    for (size_t i = 0; i < case_count; i++)
        all = plan_case(
            list,
            (sweep_list){{v->workload, cases[i], v->type, .seed = options->seed, .on_gpu = v->on_gpu},
                         lengths,
                         length_count,
                         .given = {options->shape, .file = options->file}},
            all, &count);
    for (size_t i = 0; i < count; i++)
        add_for_each_side(list, all[i].call, &all[i].effort);
    free(all);
    free(lengths);
}

static void add_only_call(scenario_list *list, scenario s, const char *const cases[], size_t case_count) {
    const workload *w = list->variant->workload;
    if (w->problems->fits && list->options->shape.rank) {
        s.shape = list->options->shape;
        s.n = isalab_elements(&s.shape);
    }
    for (size_t i = 0; i < case_count; i++) {
        s.case_name = cases[i];
        if (w->problems->draws || has_fixed_size(w))
            s.n = problem_of(list->variant, &s, list->options).n;
        add_for_each_block(list, s, NULL);
    }
}

/* The first length of vector gets the whole sweep. The others need every length of array, but only a sample
 * of the data and the places. */
static void repeat_for_each_vector_length(scenario_list *list) {
    enum { ONE_IN = 6 };
    const size_t count = list->count;
    const int *lengths = list->variant->isa->vector_lengths;
    for (size_t i = 0; i < count; i++)
        list->items[i].vector_bits = lengths[0];
    for (const int *bits = lengths + 1; *bits; bits++)
        for (size_t i = 0; i < count; i++) {
            scenario s = list->items[i];
            const bool is_new_length =
                !i || s.n != list->items[i - 1].n || s.case_name != list->items[i - 1].case_name;
            s.vector_bits = *bits;
            if (is_new_length || hash_index((uint32_t)*bits, i) % ONE_IN == 0)
                *APPEND(list->items, list->count) = s;
        }
}

scenario *scenarios_for(const variant *v, const call_options *options, size_t *count) {
    scenario_list list = {
        .variant = v, options, kernel_array_count(v->workload), .next_draw = FIRST_FREE_DRAW};
    size_t case_count = 1;
    scenario given = {0};
    for (size_t i = 0; i < list.arrays; i++)
        list.alignments =
            alignments_of(&list, i) > list.alignments ? alignments_of(&list, i) : list.alignments;
    while (v->workload->cases[case_count])
        case_count++;
    const char **cases = allocate(case_count, sizeof *cases);
    if (options->only_call)
        scenario_parse(&given, v, options->only_call, &(error){0});
    case_count = list_cases(v->workload, options, given.draw, cases);
    if (options->only_call)
        add_only_call(&list, given, cases, case_count);
    else
        add_sweep(&list, cases, case_count);
    if (!options->only_call && has_scalable_vectors(v))
        repeat_for_each_vector_length(&list);
    free(cases);
    *count = list.count;
    return list.items;
}

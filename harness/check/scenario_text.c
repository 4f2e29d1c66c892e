/* A scenario as the value of --call. */
#include "check/scenario.h"

#include "base/number.h"

enum { MOST_TIMES = 100000, MOST_DRAWS = 1000000 };

text scenario_text(const scenario *s, const workload *w) {
    text t = text_of("%zu", s->n);
    for (size_t i = 0; i < kernel_array_count(w); i++)
        if (s->place[i] > 0)
            text_append(&t, ",%s=%d", w->arrays[i].name, s->place[i]);
        else if (s->place[i] < 0)
            text_append(&t, ",%s=%s", w->arrays[i].name, s->place[i] == AT_END ? "end" : "start");
    if (s->draw)
        text_append(&t, ",draw=%zu", s->draw);
    if (s->side)
        text_append(&t, ",side=%zu", s->side);
    if (s->vector_bits)
        text_append(&t, ",vl=%d", s->vector_bits);
    if (s->data != DATA_EXACT && s->data != DATA_DRAWN)
        text_append(&t, ",%s", dataset_names[s->data]);
    if (s->in_place)
        text_append(&t, ",in_place");
    if (s->hinted)
        text_append(&t, ",%s", w->hint);
    if (s->twice)
        text_append(&t, ",twice");
    if (s->times)
        text_append(&t, ",times=%zu", s->times);
    return t;
}

static size_t last_offset(const variant *v, size_t array) {
    return alignment_count(&(problem){v->workload, .type = v->type}, array) - 1;
}

/* The workload's numbered problems, or else its drawn data; 0 if it has neither. */
static size_t last_draw(const variant *v) {
    return has_dataset(v->workload, v->type, DATA_DRAWN) ? MOST_DRAWS : v->workload->problems->draws;
}

static bool has_vector_lengths(const variant *v) {
    return v->file && is_emulated(v->isa) && v->isa->vector_lengths[0];
}

static int longest_vector(const variant *v) {
    const int *bits = v->isa->vector_lengths;
    while (bits[1])
        bits++;
    return *bits;
}

static bool parse_vector_bits(const variant *v, const char *digits, int *bits) {
    size_t count = 0;
    const bool ok = parse_count(digits, (size_t)longest_vector(v), &count);
    *bits = (int)count;
    return ok && *bits >= v->isa->vector_lengths[0] && __builtin_popcountll(count) == 1;
}

static bool parse_setting(scenario *s, const variant *v, char *item) {
    const problem_hooks *hooks = v->workload->problems;
    const char *name = strsep(&item, "=");
    size_t array = 0, offset = 0;
    if (item && same(name, "times"))
        return parse_count(item, MOST_TIMES, &s->times) && s->times;
    if (item && same(name, "draw") && last_draw(v)) {
        s->data = hooks->draws ? s->data : DATA_DRAWN;
        return parse_count(item, last_draw(v), &s->draw);
    }
    if (item && same(name, "vl") && has_vector_lengths(v))
        return parse_vector_bits(v, item, &s->vector_bits);
    if (item && same(name, "side") && hooks->matrix_order)
        return parse_count(item, LARGEST_SIDE, &s->side) && s->side >= SMALLEST_SIDE;
    while (array < kernel_array_count(v->workload) && !same(v->workload->arrays[array].name, name))
        array++;
    if (!item || array == kernel_array_count(v->workload))
        return false;
    bool is_offset = parse_count(item, last_offset(v, array), &offset);
    s->place[array] = is_offset ? (int)offset : same(item, "end") ? AT_END : AT_START;
    return is_offset || same(item, "end") || same(item, "start");
}

static bool can_be_named(const variant *v, dataset data) {
    return (NAMED_DATASETS | 1 << DATA_TIMED) >> data & 1 && has_dataset(v->workload, v->type, data);
}

/* DATA_EXACT if v has none of that name. */
static dataset dataset_named(const variant *v, const char *name) {
    dataset data = DATASET_COUNT - 1;
    while (data > DATA_EXACT && !(same(name, dataset_names[data]) && can_be_named(v, data)))
        data--;
    return data;
}

bool scenario_parse(scenario *s, const variant *v, const char *value, error *e) {
    text items = text_of("%s", value);
    char *rest = items.s;
    const workload *w = v->workload;
    *s = (scenario){0};
    bool ok = parse_count(strsep(&rest, ","), (size_t)1 << 40, &s->n);
    for (char *item; ok && (item = strsep(&rest, ","));)
        if (!strchr(item, '=') && dataset_named(v, item) != DATA_EXACT)
            s->data = dataset_named(v, item);
        else if (same(item, "twice"))
            s->twice = true;
        else if (same(item, "in_place") && w->works_in_place)
            s->in_place = true;
        else if (w->hint && same(item, w->hint))
            s->hinted = true;
        else
            ok = parse_setting(s, v, item);
    const char *array = w->arrays[0].name;
    text words = {""};
    for (dataset data = DATA_ZEROS; data < DATASET_COUNT; data++)
        if (can_be_named(v, data))
            text_join(&words, ", ", dataset_names[data]);
    if (w->works_in_place)
        text_join(&words, ", ", "in_place");
    if (w->hint)
        text_join(&words, ", ", w->hint);
    if (last_draw(v))
        text_append(&words, ", draw=K (up to %zu)", last_draw(v));
    if (w->problems->matrix_order)
        text_append(&words, ", side=B (from %d)", SMALLEST_SIDE);
    if (has_vector_lengths(v))
        text_append(&words, ", vl=BITS (a power of two from %d to %d)", v->isa->vector_lengths[0],
                    longest_vector(v));
    return ok ||
           BAD_INPUT(e,
                     "--call '%s': expected n in digits, and then any of %s=OFFSET (up to %zu), %s=start, "
                     "%s=end, the same for %s's other arrays, %s, twice and times=N (up to %d); with commas "
                     "between",
                     value, array, last_offset(v, 0), array, array, w->name, words.s, MOST_TIMES);
}

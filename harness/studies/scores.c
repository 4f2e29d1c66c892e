#include "studies/scores.h"

#include "base/number.h"
#include "results/format.h"
#include "statistics/ceilings.h"
#include "statistics/compare.h"
#include "statistics/unit_states.h"
#include "studies/benchmark.h"

target_list targets_for(const section *in, const series *line) {
    const source *from = line->kernel->from;
    return from->target_rows.columns ? from->targets : targets_of(in->built_in);
}

/* A folder without the column yardstick_s has the rate baseline in groups of its own. */
ratio share_of_rate_baseline(const section *in, const series *line, const point *p, const char *baseline) {
    if (p->rate_baseline.count && p->time.count)
        return paired_share(&p->rate_baseline, p);
    const table *samples = &line->kernel->from->samples;
    const target_list of_baseline = targets_of(baseline ? workload_named(baseline) : NULL);
    if (!of_baseline.count || line->kernel->role != ROLE_TUNED || !p->time.count ||
        table_column(samples, "yardstick_s") < samples->columns)
        return NO_RATIO;
    EACH_SECTION (other, in->whole)
        EACH_SERIES (twin, other)
            EACH_POINT (q, twin)
                if (same(other->workload, baseline) && type_named(other->type) == of_baseline.items->type &&
                    q->bytes == p->bytes && q->time.count && same(twin->kernel->name, line->kernel->name) &&
                    runs_alike(twin, line))
                    return without_interval(q->time.median / p->time.median,
                                            p->time.disturbed || q->time.disturbed);
    return NO_RATIO;
}

/* Narrower registers than a peer's cannot keep up. So only the top of the ladder that the CPU can run is held
 * to the peers. A kernel on a unit of its own is beside that ladder, and has targets that name it. */
static bool is_the_widest(const score *s) {
    EACH_SERIES (other, s->in) {
        const point *q = timed_point(other, s->p->n);
        if (other > s->line && other->kernel->role == ROLE_TUNED && !other->kernel->on_gpu &&
            runs_alike(other, s->line) && q && !q->bare.count)
            return false;
    }
    return !s->p->bare.count;
}

/* The GPU's targets are for a cold cache, and the CPU's for a warm one. Neither is for work in place. */
static bool is_in_its_place(const target *t, const series *line) {
    if (t->place == WHEN_STREAMED)
        return line->mode == STREAMED;
    if (is_end_to_end(line->mode) || t->place == IN_ANY_PLACE)
        return !is_end_to_end(line->mode);
    return t->place == place_for(line->kernel->on_gpu, line->threads) &&
           same(line->cache, "cold") == line->kernel->on_gpu &&
           same(line->params, t->shape ? text_of(SHAPE_PARAM "%s", t->shape).s : "");
}

static bool applies(const score *s) {
    const target *t = s->target;
    const kernel *k = s->line->kernel;
    return t->n == s->p->n && s->p->time.count && t->type == type_named(s->in->type) &&
           is_for_case(t, s->in->workload, s->in->case_name) &&
           is_for_variant(t, k->name, k->role == ROLE_TUNED) && is_in_its_place(t, s->line) &&
           (!is_over_peers(t) || t->variant || is_the_widest(s));
}

/* A streamed call is set against the pinned one of the same rounds: its upload alone, or the whole of it. */
static ratio speedup_over_rival(const score *s, const point *q) {
    const series *line = s->line, *rival = s->rival;
    if (s->target->place != WHEN_STREAMED)
        return same(rival->kernel->name, s->target->against) && runs_alike(rival, line)
                   ? paired_speedup(q, s->p)
                   : NO_RATIO;
    if (rival->kernel != line->kernel || rival->block != line->block || rival->mode != PINNED)
        return NO_RATIO;
    ratio r = paired_ratio(same(s->target->against, BARE_UPLOAD) ? &q->phases[H2D] : &q->total, &s->p->total);
    r.disturbed = s->p->time.disturbed || q->time.disturbed;
    return r;
}

/* A result with no rounding error at all is infinitely better. */
static ratio rounding_gain(const score *s, const point *q) {
    if (s->rival->kernel->role != ROLE_PEER || s->rival->threads != 1 || isnan(q->rounding_error))
        return NO_RATIO;
    return without_interval(s->p->rounding_error == 0 ? HUGE_VAL : q->rounding_error / s->p->rounding_error,
                            false);
}

/* `against` names another size of this case, or another case at this size. */
static ratio change_per_element(const score *s) {
    size_t n;
    bool is_size = parse_size(text_of("%s", s->target->against).s, &n);
    EACH_SECTION (other, s->in->whole)
        EACH_SERIES (line, other) {
            const point *q = timed_point(line, is_size ? n : s->p->n);
            if (q && line->kernel == s->line->kernel && line->block == s->line->block &&
                runs_alike(line, s->line) &&
                same(other->case_name, is_size ? s->in->case_name : s->target->against))
                return without_interval(seconds_per_element(s->p) / seconds_per_element(q) - 1,
                                        s->p->time.disturbed || q->time.disturbed);
        }
    return NO_RATIO;
}

/* Its value is NaN if the run lacks what the measure needs. */
static ratio figure_of(const score *s) {
    const point *p = s->p, *q = s->rival ? timed_point(s->rival, p->n) : NULL;
    switch (s->target->measure) {
    case SPEEDUP:
        if (is_over_peers(s->target))
            return p->bare.count ? state_of_unit(s->in, s->line, p, true).over_peer
                                 : contest_of(s->in, s->line, p).ratio;
        return q ? speedup_over_rival(s, q) : NO_RATIO;
    case BANDWIDTH:
        return without_interval(median_gb_per_second(p), p->time.disturbed);
    case SHARE_OF_PEAK:
        return share_of_ceiling(s->in, s->line, p, median_gb_per_second(p));
    case SHARE_OF_RATE:
        return share_of_rate_baseline(s->in, s->line, p, s->target->against);
    case ROUNDING_GAIN:
        return q ? rounding_gain(s, q) : NO_RATIO;
    case ERROR_RATIO:
        return point_with_errors(s->line, p->n) ? without_interval(error_over_peers(s->in, s->line, p), false)
                                                : NO_RATIO;
    case TIME_PER_ELEMENT:
        return change_per_element(s);
    case SCRATCH_SHARE:
        return without_interval(
            (p->scratch_bytes + (double)p->index_bytes) / (double)(p->n * type_size(s->target->type)), false);
    default:
        return NO_RATIO;
    }
}

/* A kernel that is well ahead of such a loop has shown that the loop is no limit. */
static bool is_level_with(const run_times *loop, const point *p) {
    return loop->count && fabs(paired_share(loop, p).value - 1) <= 1 - NEAR;
}

/* Whether the kernel is within 3% of the most that this machine was seen to allow: on the CPU, the memory's
 * ceiling; on the GPU, a copy of as many bytes, or a launch that does nothing. */
static bool is_at_a_limit(const score *s) {
    const point *p = s->p;
    if (!s->line->kernel->on_gpu)
        return is_level_with(&p->ceiling, p);
    return is_level_with(&p->rate_baseline, p) ||
           facts_number(facts_of(s->line), "gpu_empty_launch_s") >= NEAR * typical_seconds(p);
}

/* A tie cannot be proved, so a speedup of 1 is met when its interval reaches 1. */
static bool meets(const target *t, ratio figure) {
    if (t->measure == SCRATCH_SHARE)
        return figure.value < t->threshold;
    if (t->measure == ERROR_RATIO || t->measure == TIME_PER_ELEMENT)
        return fabs(figure.value) <= t->threshold;
    return figure.value >= t->threshold || (t->measure == SPEEDUP && t->threshold == 1 && figure.high >= 1);
}

static void add_score(score_list *list, score s, const series *rival) {
    s.rival = rival;
    s.figure = figure_of(&s);
    s.is_a_tie = is_over_peers(s.target) && s.target->threshold >= NEAR && !meets(s.target, s.figure) &&
                 is_at_a_limit(&s);
    s.met = s.is_a_tie ? s.figure.value >= NEAR || s.figure.high >= 1 : meets(s.target, s.figure);
    if (!isnan(s.figure.value))
        *APPEND(list->items, list->count) = s;
}

/* A measure that compares two rows gives a score for each row that it can be compared with. */
static void add_scores(score_list *list, score s) {
    if (s.target->measure == ROUNDING_GAIN || (s.target->measure == SPEEDUP && !is_over_peers(s.target)))
        EACH_SERIES (rival, s.in)
            add_score(list, s, rival);
    else
        add_score(list, s, NULL);
}

score_list scores_of(const result_set *s) {
    score_list list = {0};
    EACH_SECTION (in, s)
        EACH_SERIES (line, in) {
            const target_list targets = targets_for(in, line);
            EACH_POINT (p, line)
                EACH_TARGET (t, &targets)
                    if (applies(&(score){t, in, line, .p = p}))
                        add_scores(&list, (score){t, in, line, .p = p});
        }
    return list;
}

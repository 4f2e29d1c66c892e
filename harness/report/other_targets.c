/* The targets that name no peer. */
#include "report/scoreboard.h"

#include "base/alloc.h"
#include "statistics/ceilings.h"
#include "statistics/compare.h"
#include <math.h>

typedef struct {
    scoreboard *board;
    const section *in;
    const series *line;
    const point *p;
    target t;
} contender;

/* `s` has its measure and all after it. */
static void add_row(const contender *c, score s, text interval) {
    s.in = c->in;
    s.line = c->line;
    s.n = c->p->n;
    const text cells[] = {c->in->title,
                          c->line->label,
                          s.measure,
                          size_text(s.n),
                          text_of("%s%s", s.figure.s, disturbed_mark(s.disturbed)),
                          interval,
                          add_score(c->board, s)};
    grid_add_texts(&c->board->others, cells, COUNT_OF(cells));
}

static void add_speed_over(const contender *c, const series *rival, double wanted) {
    const point *q = timed_point(rival, c->p->n);
    if (!q || !runs_alike(rival, c->line))
        return;
    ratio r = paired_speedup(q, c->p);
    add_row(c,
            (score){.measure = text_of("speed over %s", rival->label.s),
                    r.value,
                    text_of("%.3f", r.value),
                    text_of("%.2f", wanted),
                    r.value >= wanted,
                    r.disturbed},
            interval_text(r));
}

static void add_rivalries(const contender *c) {
    for (const rivalry *r = c->t.rivalries; r < c->t.rivalries + MOST_RIVALRIES && r->ours; r++)
        EACH_SERIES (rival, c->in)
            if (same(r->ours, c->line->kernel->name) && same(r->theirs, rival->kernel->name) &&
                c->line->threads <= 1)
                add_speed_over(c, rival, r->ratio);
}

static void add_rate(const contender *c) {
    double rate = median_gb_per_second(c->p);
    if (c->t.gpu_rate > 0 && c->line->kernel->on_gpu)
        add_row(c,
                (score){.measure = text_of("GB/s, set for an H100"),
                        rate,
                        number_text(rate),
                        text_of("%.0f", c->t.gpu_rate),
                        rate >= c->t.gpu_rate,
                        c->p->time.disturbed},
                text_of("-"));
}

static void add_rate_baseline(const contender *c) {
    double wanted = c->line->kernel->on_gpu ? c->t.gpu_rate_baseline
                    : c->line->threads > 1  ? c->t.threads_rate_baseline
                                            : c->t.thread_rate_baseline;
    ratio share = share_of_rate_baseline(c->in, c->line, c->p);
    if (wanted > 0 && !isnan(share.value))
        add_row(c,
                (score){.measure = text_of("share of %s's rate", c->in->benchmark->rate_baseline),
                        share.value,
                        text_of("%.1f%%", 100 * share.value),
                        text_of("%.0f%%", 100 * wanted),
                        share.value >= wanted,
                        share.disturbed},
                isnan(share.low) ? text_of("-")
                                 : text_of("%.1f%% to %.1f%%", 100 * share.low, 100 * share.high));
}

/* The same row in the case that it should be level with; or NULL. */
static const series *level_row(const contender *c) {
    EACH_SECTION (other, c->board->results)
        EACH_SERIES (line, other)
            if (line->kernel == c->line->kernel && line->block == c->line->block &&
                runs_alike(line, c->line) &&
                same(other->case_name, c->t.level_case ? c->t.level_case : c->in->case_name))
                return line;
    return NULL;
}

static void add_level(const contender *c) {
    const point *q =
        c->t.level_with && c->line->kernel->on_gpu ? timed_point(level_row(c), c->t.level_with) : NULL;
    if (!q)
        return;
    double change = seconds_per_element(c->p) / seconds_per_element(q) - 1;
    text other = c->t.level_case ? text_of("%s", c->t.level_case) : size_text(q->n);
    add_row(c,
            (score){.measure = text_of("time per element, against %s", other.s),
                    change,
                    text_of("%+.1f%%", 100 * change),
                    text_of("within %.0f%%", 100 * c->t.level_within),
                    fabs(change) <= c->t.level_within,
                    c->p->time.disturbed || q->time.disturbed},
            text_of("-"));
}

static void add_scratch(const contender *c) {
    double share =
        (c->p->scratch_bytes + (double)c->p->index_bytes) / (double)(c->p->n * type_size(c->t.type));
    text measure = text_of("%s, as a share of one array", c->p->index_bytes ? "index data" : "scratch");
    if (c->t.most_scratch > 0 && !isnan(share))
        add_row(c,
                (score){.measure = measure,
                        share,
                        text_of("%.2f%%", 100 * share),
                        text_of("under %.0f%%", 100 * c->t.most_scratch),
                        .met = share < c->t.most_scratch},
                text_of("-"));
}

void add_other_targets(scoreboard *board, const section *in, const series *line, const point *p) {
    const contender c = {board, in, line, p, target_at(in, p->n)};
    if (!p->time.count || !is_held_to(&c.t, line))
        return;
    add_rivalries(&c);
    if (line->kernel->role != ROLE_TUNED)
        return;
    if (c.t.c_ratio > 0)
        add_speed_over(&c, baseline_of(in, ROLE_C), c.t.c_ratio);
    add_rate(&c);
    add_rate_baseline(&c);
    add_level(&c);
    add_scratch(&c);
}

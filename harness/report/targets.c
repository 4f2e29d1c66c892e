#include "report/scoreboard.h"

#include "base/alloc.h"
#include "report/compare.h"
#include <math.h>

target target_at(const section *in, size_t n) {
    return target_of(workload_named(in->workload), type_named(in->type), n);
}

bool is_held_to_targets(const series *line) {
    return same(line->cache, "cold") == line->kernel->on_gpu && !is_trip(line->mode) && !*line->params;
}

const char *mark(scoreboard *board, bool met) {
    board->targets++;
    board->met += met;
    return met ? "met" : "MISSED";
}

text interval_text(ratio r) {
    return isnan(r.low) ? text_of("-") : text_of("%.3f to %.3f", r.low, r.high);
}

typedef struct {
    scoreboard *board;
    const section *in;
    const series *line;
    const point *p;
    target t;
} contender;

static void add_row(const contender *c, text measure, text figure, text interval, text wanted, bool met) {
    text_join(&wanted, " ", mark(c->board, met));
    const text cells[] = {c->in->title, c->line->label, measure, size_text(c->p->n),
                          figure,       interval,       wanted};
    grid_add_texts(&c->board->others, cells, COUNT_OF(cells));
}

static void add_speed_over_c(const contender *c) {
    const series *plain = baseline_of(c->in, ROLE_C);
    const point *q = timed_point(plain, c->p->n);
    if (c->t.c_ratio == 0 || c->line->threads != 1 || !q || plain->kernel->from != c->line->kernel->from)
        return;
    ratio r = paired_ratio(&q->total, &c->p->total);
    add_row(c, text_of("speed over %s", plain->label.s), text_of("%.3f", r.value), interval_text(r),
            text_of("%.2f", c->t.c_ratio), r.value >= c->t.c_ratio);
}

static void add_yardstick(const contender *c) {
    double wanted = c->line->kernel->on_gpu ? c->t.gpu_yardstick
                    : c->line->threads > 1  ? c->t.threads_yardstick
                                            : 0;
    double share = share_of_yardstick(c->in, c->line, c->p);
    if (wanted > 0 && share > 0)
        add_row(c, text_of("share of %s's rate", c->in->yardstick->workload), text_of("%.1f%%", 100 * share),
                text_of("-"), text_of("%.0f%%", 100 * wanted), share >= wanted);
}

static void add_level(const contender *c) {
    const point *q = timed_point(c->line, c->t.level_with);
    if (!q || !c->line->kernel->on_gpu)
        return;
    double change = seconds_per_element(c->p) / seconds_per_element(q) - 1;
    add_row(c, text_of("time per element, against %s", size_text(q->n).s), text_of("%+.1f%%", 100 * change),
            text_of("-"), text_of("within %.0f%%", 100 * c->t.level_within),
            fabs(change) <= c->t.level_within);
}

static void add_scratch(const contender *c) {
    double share = c->p->scratch_bytes / (double)(c->p->n * type_size(c->t.type));
    if (c->t.most_scratch > 0 && !isnan(share))
        add_row(c, text_of("scratch, as a share of one array"), text_of("%.2f%%", 100 * share), text_of("-"),
                text_of("under %.0f%%", 100 * c->t.most_scratch), share < c->t.most_scratch);
}

void add_other_targets(scoreboard *board, const section *in, const series *line, const point *p) {
    const contender c = {board, in, line, p, target_at(in, p->n)};
    if (line->kernel->role != ROLE_TUNED || !p->time.count || !is_held_to_targets(line))
        return;
    add_speed_over_c(&c);
    add_yardstick(&c);
    add_level(&c);
    add_scratch(&c);
}

/* The tables of `make bench`: the tuned variants against the libraries, and against their other targets. */
#include "studies/scoreboard.h"

#include "base/alloc.h"
#include "report/phrases.h"
#include "report/prose/prose.h"
#include "report/tables/peers.h"
#include "statistics/unit_states.h"
#include "studies/studies.h"
#include <stdlib.h>

static const char *rival_name(const score *s) {
    if (s->target->place == WHEN_STREAMED)
        return same(s->target->against, BARE_UPLOAD) ? "a bare pinned upload" : "the pinned mode";
    return s->rival ? s->rival->label.s : "the best peer";
}

score_words words_for(const score *s) {
    const double value = s->figure.value, wanted = s->target->threshold;
    const text percent = text_of("%.1f%%", 100 * value), wanted_percent = text_of("%.0f%%", 100 * wanted);
    switch (s->target->measure) {
    case SPEEDUP:
        return (score_words){
            text_of("speed over %s%s", rival_name(s), s->p->bare.count ? ", at its unit's full rate" : ""),
            text_of("%.3f", value), s->is_a_tie ? text_of("a tie") : text_of("%.2f", wanted)};
    case BANDWIDTH:
        return (score_words){{"GB/s, set for an H100"}, number_text(value), text_of("%.0f", wanted)};
    case SHARE_OF_PEAK:
        return (score_words){{"share of peak memory bandwidth"}, percent, wanted_percent};
    case SHARE_OF_RATE:
        return (score_words){text_of("share of %s's rate", s->target->against), percent, wanted_percent};
    case ROUNDING_GAIN:
        return (score_words){{"times smaller rounding error"},
                             isinf(value) ? text_of("exact") : number_text(value),
                             text_of("%.0f", wanted)};
    case ERROR_RATIO:
        return (score_words){
            {"error over the best peer's"}, text_of("%.2f", value), text_of("at most %.2f", wanted)};
    case TIME_PER_ELEMENT:
        return (score_words){text_of("time per element, against %s", s->target->against),
                             text_of("%+.1f%%", 100 * value), text_of("within %s", wanted_percent.s)};
    default:
        return (score_words){
            text_of("%s, as a share of one array", s->p->index_bytes ? "index data" : "scratch"),
            text_of("%.2f%%", 100 * value), text_of("under %s", wanted_percent.s)};
    }
}

static text verdict_of(const score *s) {
    return text_of("%s %s", words_for(s).threshold.s,
                   s->figure.disturbed ? "undecided"
                   : s->met            ? "met"
                                       : "MISSED");
}

void write_tally(const page *out, const score_list *scores) {
    size_t met = 0, undecided = 0;
    EACH_SCORE (s, scores) {
        met += s->met && !s->figure.disturbed;
        undecided += s->figure.disturbed;
    }
    if (scores->count)
        page_paragraph(out, "Targets met: %zu of %zu.%s", met, scores->count,
                       undecided ? text_of(" Undecided, since a cell was disturbed: %zu.", undecided).s : "");
}

/* Where some sizes have targets, the tables keep to those. The figures show every size. */
static bool is_listed(const section *in, size_t n) {
    const target_list targets = targets_for(in, in->series);
    bool any = false;
    EACH_TARGET (t, &targets) {
        if (!is_for_case(t, in->workload, in->case_name))
            continue;
        if (t->n == n)
            return true;
        any = any || find_point(in->series, t->n);
    }
    return !any;
}

/* The table of speeds and the table of errors show these targets themselves. */
static bool is_beside_the_peers(const score *s) {
    return (is_over_peers(s->target) && !s->p->bare.count) || s->target->measure == ERROR_RATIO;
}

static text verdict_beside_the_peers(const void *scores, const point *p, target_measure measure) {
    EACH_SCORE (s, (const score_list *)scores)
        if (s->p == p && s->target->measure == measure && is_beside_the_peers(s))
            return verdict_of(s);
    return text_of("-");
}

static void add_other_score(grid *g, const score *s) {
    score_words words = words_for(s);
    const ratio r = s->figure;
    if (s->target->measure == ROUNDING_GAIN)
        text_append(&words.measure, " than %s", rival_name(s));
    text_append(&words.figure, "%s", disturbed_mark(r.disturbed));
    const text interval = s->target->measure == SPEEDUP || isnan(r.low)
                              ? interval_text(r)
                              : text_of("%.1f%% to %.1f%%", 100 * r.low, 100 * r.high);
    const text cells[] = {s->in->title, s->line->label, words.measure, size_text(s->p->n),
                          words.figure, interval,       verdict_of(s)};
    grid_add_texts(g, cells, COUNT_OF(cells));
}

static bool write_other_targets(const page *out, const score_list *scores) {
    grid g = grid_with_header(3, "Workload,Variant,Measure,n,Figure,95% interval,Target");
    EACH_SCORE (s, scores)
        if (!is_beside_the_peers(s))
            add_other_score(&g, s);
    if (grid_has_rows(&g)) {
        page_heading(out, 2, "Tuned variants against their other targets");
        page_paragraph(
            out, "A figure with an interval is paired round by round. The other speeds are from medians.");
    }
    return page_grid(out, &g);
}

static void add_unit_states(grid *g, const section *in, const series *line, const point *p) {
    for (int is_full = 1; is_full >= 0 && p->bare.count; is_full--) {
        const unit_state x = state_of_unit(in, line, p, is_full);
        const text cells[] = {line->label,
                              size_name(in, p->n),
                              text_of(is_full ? "full" : "slowed"),
                              text_of("%zu", x.rounds),
                              rate_text(in, x.bare_gop_per_s),
                              rate_text(in, x.gop_per_s),
                              text_of("%.3f%s", x.over_peer.value, disturbed_mark(x.over_peer.disturbed))};
        if (x.rounds)
            grid_add_texts(g, cells, COUNT_OF(cells));
    }
}

static void write_unit_states(const page *out, const result_set *s) {
    grid g = grid_with_header(3, "Variant,n,Unit's rate,Rounds,Unit alone,Variant,Over the best peer");
    EACH_SECTION (in, s)
        EACH_SERIES (line, in)
            EACH_POINT (p, line)
                add_unit_states(&g, in, line, p);
    if (grid_has_rows(&g)) {
        page_heading(out, 2, "Variants on a matrix unit, by its state");
        page_paragraph(
            out,
            "The unit was timed alone before and after each turn, and the lower rate counts. A round is at "
            "the full rate if that was at least twice the best peer's. Rates are medians.");
    }
    page_grid(out, &g);
}

bool write_scoreboard(const page *out, const result_set *s) {
    const score_list scores = scores_of(s);
    const target_column column = {is_listed, verdict_beside_the_peers, &scores};
    bool any = write_peer_table(out, s, &column);
    any = write_other_targets(out, &scores) || any;
    write_unit_states(out, s);
    any = write_error_table(out, s, &column) || any;
    write_tally(out, &scores);
    free(scores.items);
    return any;
}

bool print_scoreboard(const char *folder, error *e) {
    const page out = {.out = stdout};
    result_set s;
    bool ok = result_set_load(&s, &folder, 1, e);
    if (ok) {
        putchar('\n');
        write_opening(&out, &s);
        if (!write_scoreboard(&out, &s))
            page_paragraph(&out, "No tuned variant was timed beside a peer, so there is nothing to compare.");
    }
    result_set_free(&s);
    return ok;
}

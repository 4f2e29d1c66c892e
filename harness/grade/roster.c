/* Reads the class's cards, ranks the students, and writes grades.csv. */
#include "grade/roster.h"

#include "base/alloc.h"
#include "base/stats.h"
#include "report/output.h"
#include <stdlib.h>

static double figure_of(const stored_card *card, size_t row, const char *kind, size_t n) {
    return strtod(card_get(card, row, size_column(kind, n).s), NULL);
}

static bool is_on_gpu(const stored_card *card, size_t row) {
    return same(card_get(card, row, "language"), "cuda");
}

/* The median time of optimised C on that kind of machine; 0 if it has none. */
static double usual_c_seconds(const roster *r, const char *machine, size_t n) {
    double *seconds = NULL;
    size_t count = 0;
    EACH_STUDENT (x, r)
        for (size_t row = 0; row < x->card.rows.rows; row++)
            if (same(card_get(&x->card, row, "machine"), machine) &&
                figure_of(&x->card, row, "speedup", n) > 0)
                *APPEND(seconds, count) =
                    figure_of(&x->card, row, "time_s", n) * figure_of(&x->card, row, "speedup", n);
    const double median = count ? summarise(seconds, count).median : 0;
    free(seconds);
    return median;
}

/* A CPU's speed drifts between one student and the next. So a CPU row counts by its speedup over the C of its
 * own rounds, as if that had taken its usual time. */
static standing best_row(const roster_entry *x, const grading *g, size_t n, double c_seconds) {
    standing best = {.row = NO_ROW};
    for (size_t row = 0; row < x->card.rows.rows; row++) {
        const double speedup = figure_of(&x->card, row, "speedup", n);
        const double seconds = is_on_gpu(&x->card, row) ? figure_of(&x->card, row, "time_s", n)
                               : speedup > 0            ? c_seconds / speedup
                                                        : 0;
        if (seconds > 0 && is_ranked(&x->card, row, &x->mark, g) &&
            (best.row == NO_ROW || seconds < best.seconds))
            best = (standing){row, .seconds = seconds};
    }
    return best;
}

/* "" for a student who was not timed. */
static const char *machine_of(const roster_entry *x) {
    for (size_t row = 0; row < x->card.rows.rows; row++)
        if (*card_get(&x->card, row, "machine"))
            return card_get(&x->card, row, "machine");
    return "";
}

static void rank_on(const roster *r, const grading *g, const char *machine, size_t size) {
    const double c_seconds = usual_c_seconds(r, machine, g->run.sizes[size]);
    standing **rivals = NULL;
    size_t count = 0;
    EACH_STUDENT (x, r)
        if (same(machine_of(x), machine) &&
            (x->standings[size] = best_row(x, g, g->run.sizes[size], c_seconds)).row != NO_ROW)
            *APPEND(rivals, count) = &x->standings[size];
    for (size_t i = 0; i < count; i++) {
        rivals[i]->rank = 1;
        for (size_t k = 0; k < count; k++)
            rivals[i]->rank += rivals[k]->seconds < rivals[i]->seconds;
    }
    free(rivals);
}

roster roster_read(const grading *g) {
    roster r = {allocate(g->download.count, sizeof *r.entries), g->download.count};
    word_list machines = {0};
    for (size_t i = 0; i < r.count; i++) {
        roster_entry *x = &r.entries[i];
        x->card = card_read(g, &g->download.students[i]);
        x->mark = mark_of(&x->card, g, true);
        x->standings = allocate(g->run.size_count + 1, sizeof *x->standings);
        add_word(&machines, machine_of(x));
    }
    for (size_t size = 0; size < g->run.size_count; size++)
        for (size_t i = 0; i < machines.count; i++)
            rank_on(&r, g, machines.items[i], size);
    free(machines.items);
    return r;
}

void roster_free(roster *r) {
    for (roster_entry *x = r->entries; x < r->entries + r->count; x++) {
        card_free(&x->card);
        free(x->standings);
    }
    free(r->entries);
}

/* A card from an earlier release may lack some of the columns. */
static void write_row(FILE *out, const roster_entry *x, size_t row, const char *header, const grading *g) {
    for (const char *at = header; *at; at += strcspn(at, ",\n") + 1) {
        const text column = text_of("%.*s", (int)strcspn(at, ",\n"), at);
        text rank = {""};
        for (size_t size = 0; size < g->run.size_count; size++)
            if (x->standings[size].row == row && same(column.s, size_column("rank", g->run.sizes[size]).s))
                rank = text_of("%zu", x->standings[size].rank);
        (at[strlen(column.s)] == ',' ? csv_field : csv_last_field)(
            out, rank.s[0] ? rank.s : card_get(&x->card, row, column.s));
    }
}

bool write_roster(const grading *g, error *e) {
    draft d;
    if (!outputs_are_ours(g->out, "grades.csv", e) || !draft_open(&d, g->out, "grades.csv", e))
        return false;
    roster r = roster_read(g);
    char *header = NULL;
    FILE *columns = open_memstream(&header, &(size_t){0});
    write_rows_header(columns, g);
    fclose(columns);
    fputs(header, d.stream);
    EACH_STUDENT (x, &r)
        for (size_t row = 0; row < x->card.rows.rows; row++)
            write_row(d.stream, x, row, header, g);
    free(header);
    roster_free(&r);
    return output_commit(&d, e);
}

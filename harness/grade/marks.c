/* Gives each part the function that makes the total highest. A row that could not be graded might be worth
 * nothing or everything, so the total is worked out both ways, and is known only if they agree. */
#include "grade/marks.h"

#include "base/alloc.h"
#include <math.h>
#include <stdlib.h>

text points_text(double points) {
    return text_of("%.10g", round(points * 100) / 100);
}

const char *speedup_text(const stored_card *card, size_t row, const grading *g) {
    const size_t sizes = g->run.size_count;
    return sizes ? card_get(card, row, size_column("speedup", g->run.sizes[sizes - 1]).s) : "";
}

double speedup_of(const stored_card *card, size_t row, const grading *g) {
    return strtod(speedup_text(card, row, g), NULL);
}

static double speed_points(const part *p, double speedup) {
    double points = 0;
    for (const struct threshold *t = p->thresholds; t < p->thresholds + p->threshold_count; t++)
        points = speedup >= t->speedup ? fmax(points, t->points) : points;
    return points;
}

/* What a row is worth to a part. */
typedef struct {
    bool fits;
    double least, most, for_speed;
} worth;

/* A row with no function stands for a file, or a whole submission, that might hold any. */
static bool could_fit(const part *p, const stored_card *card, size_t row) {
    const char *language = card_get(card, row, "language"), *function = card_get(card, row, "function");
    const char *bits = card_get(card, row, "vector_bits");
    return (*language ? !p->language.s[0] || same(language, p->language.s)
                      : card_says(card, row, "verdict", SKIP)) &&
           (!*function || !p->functions.s[0] || list_matches(p->functions.s, function)) &&
           (!*bits || !p->widths || p->widths >> (unsigned)atoi(bits) / WIDTH_STEP % 32 & 1);
}

/* Negative if a fault costs the whole part. */
static double points_after_deductions(const part *p, const stored_card *card, size_t row) {
    double points = p->points;
    if (card_says(card, row, "verdict", PASS))
        return points;
    for (aspect a = TAILS; a < ASPECT_COUNT; a++) {
        if (card_says(card, row, aspect_names[a], FAIL) && !(p->deductible >> a & 1))
            return -1;
        points -= card_says(card, row, aspect_names[a], FAIL) ? p->deductions[a] : 0;
    }
    return card_says(card, row, "answer", PASS) ? fmax(points, 0) : -1;
}

static worth worth_of(const part *p, const stored_card *card, size_t row, const grading *g, bool with_speed) {
    const double best_speed = with_speed ? speed_points(p, (double)INFINITY) : 0;
    if (!could_fit(p, card, row))
        return (worth){.fits = false};
    if (card_says(card, row, "verdict", SKIP))
        return (worth){true, .most = p->points + best_speed};
    const double points = points_after_deductions(p, card, row), speedup = speedup_of(card, row, g);
    if (points < 0)
        return (worth){.fits = true};
    const bool lacks_time = !*speedup_text(card, row, g);
    const double for_speed = fmin(speed_points(p, speedup), best_speed);
    const bool lacks_width = p->widths && !*card_get(card, row, "vector_bits");
    return (worth){true, lacks_width ? 0 : points + for_speed, points + (lacks_time ? best_speed : for_speed),
                   for_speed};
}

/* Some parts, each with its row. */
typedef struct {
    double total; /* negative if they cannot all have one */
    size_t rows[MOST_PARTS];
} pairing;

/* Each build of a function has a row, and the function still serves only one part. */
static bool is_in_use(const pairing *x, const stored_card *card, size_t row, size_t count) {
    for (size_t i = 0; i < count && *card_get(card, row, "function"); i++)
        if (x->rows[i] != NO_ROW && same(card_get(card, x->rows[i], "path"), card_get(card, row, "path")) &&
            same(card_get(card, x->rows[i], "function"), card_get(card, row, "function")))
            return true;
    return false;
}

/* Takes the rows in turn, and keeps the best pairing so far for each set of parts. Among equals it prefers
 * to show a function, even one that fails, and most of all one whose width is known to suit. A row that
 * stands for a whole file can serve any number of parts. */
static pairing best_pairing(const stored_card *card, const worth *worths, size_t count, bool hopefully) {
    const double a_trifle = 1e-7;
    const size_t sets = (size_t)1 << count;
    pairing *best = allocate(sets, sizeof *best), overall;
    for (size_t set = 0; set < sets; set++) {
        best[set].total = set ? -1 : 0;
        for (size_t i = 0; i < count; i++)
            best[set].rows[i] = NO_ROW;
    }
    for (size_t row = 0; row < card->rows.rows; row++) {
        const bool is_a_function = *card_get(card, row, "function");
        const double preference =
            a_trifle * (1 + is_a_function + 2 * (*card_get(card, row, "vector_bits") != 0));
        for (size_t step = 0; step < sets; step++) {
            const size_t set = is_a_function ? sets - 1 - step : step;
            for (size_t i = 0; i < count && best[set].total >= 0; i++) {
                const worth *w = &worths[row * count + i];
                const double total = best[set].total + (hopefully ? w->most : w->least) + preference;
                pairing *larger = &best[set | (size_t)1 << i];
                if (set >> i & 1 || !w->fits || total <= larger->total ||
                    is_in_use(&best[set], card, row, count))
                    continue;
                *larger = best[set];
                larger->total = total;
                larger->rows[i] = row;
            }
        }
    }
    overall = best[0];
    for (size_t set = 1; set < sets; set++)
        overall = best[set].total > overall.total ? best[set] : overall;
    free(best);
    return overall;
}

static mark mark_parts(const stored_card *card, const grading *g, const part *const parts[], size_t count,
                       bool with_speed) {
    const double a_rounding = 1e-4;
    worth *worths = allocate(card->rows.rows * count + 1, sizeof *worths);
    for (size_t i = 0; i < card->rows.rows * count; i++)
        worths[i] = worth_of(parts[i % count], card, i / count, g, with_speed);
    const pairing sure = best_pairing(card, worths, count, false),
                  hoped = best_pairing(card, worths, count, true);
    mark m = {card->rows.rows && hoped.total - sure.total < a_rounding, .part_count = count};
    for (size_t i = 0; i < count; i++) {
        const size_t row = (m.is_known ? sure : hoped).rows[i];
        const worth w = row == NO_ROW ? (worth){0} : worths[row * count + i];
        const double most = parts[i]->points + speed_points(parts[i], (double)INFINITY);
        m.parts[i] =
            (part_mark){parts[i],    row,  w.least,
                        w.for_speed, most, .is_known = m.is_known || (card->rows.rows && w.least == w.most)};
        m.score += w.least;
        m.most += most;
    }
    free(worths);
    return m;
}

static bool has_language(const stored_card *card, const char *language) {
    for (size_t row = 0; row < card->rows.rows; row++)
        if (same(card_get(card, row, "language"), language))
            return true;
    return false;
}

mark mark_of(const stored_card *card, const grading *g, bool with_speed) {
    static const part KINDS[] = {
        {{"assembly"}, {"asm"}, .points = 1}, {{"CUDA"}, {"cuda"}, .points = 1}, {{"C"}, {"c"}, .points = 1}};
    const part *parts[MOST_PARTS];
    size_t count = 0;
    for (; g->assignment && count < g->assignment->part_count; count++)
        parts[count] = &g->assignment->parts[count];
    for (const part *kind = KINDS; kind < KINDS + COUNT_OF(KINDS) && !g->assignment; kind++)
        if (same(kind->language.s, "c") ? !count : has_language(card, kind->language.s))
            parts[count++] = kind;
    mark m = mark_parts(card, g, parts, count, with_speed);
    if (g->assignment)
        return m;
    for (size_t i = 0; i < count; i++)
        m.is_known = m.is_known || (m.parts[i].is_known && m.parts[i].earned == 0);
    m.score = m.score == m.most;
    m.most = 1;
    return m;
}

bool is_ranked(const stored_card *card, size_t row, const mark *m, const grading *g) {
    bool counts = false;
    for (size_t i = 0; i < m->part_count; i++)
        counts = counts || could_fit(m->parts[i].part, card, row);
    return counts && card_says(card, row, "verdict", PASS) && (g->assignment || m->score > 0);
}

#include "findings/ranking.h"

#include "base/alloc.h"
#include "statistics/compare.h"
#include <stdlib.h>

/* The ranking is at the largest size at which any of them was timed and none was disturbed, if there is one.
 */
static size_t size_to_rank(const section *in) {
    size_t largest = 0, calm = 0;
    for (const size_t *n = in->sizes; n < in->sizes + in->size_count; n++) {
        bool is_timed = false, is_disturbed = false;
        EACH_SERIES (line, in) {
            const point *p = line->kernel->role == ROLE_USER ? timed_point(line, *n) : NULL;
            is_timed = is_timed || p;
            is_disturbed = is_disturbed || (p && p->time.disturbed);
        }
        largest = is_timed ? *n : largest;
        calm = is_timed && !is_disturbed ? *n : calm;
    }
    return calm ? calm : largest;
}

static bool is_ranked(const ranked_row *x) {
    return x->point && !x->point->lenient && !x->point->time.disturbed && !first_failure(x->line);
}

/* Those with a rank come first, and then the others. Each kind is in order of time. */
static int by_standing(const void *left, const void *right) {
    const ranked_row *a = left, *b = right;
    double first = a->point ? a->point->time.mean : HUGE_VAL,
           second = b->point ? b->point->time.mean : HUGE_VAL;
    if (is_ranked(a) != is_ranked(b))
        return is_ranked(b) - is_ranked(a);
    return first != second ? (first > second) - (first < second) : (a->line > b->line) - (a->line < b->line);
}

ranking ranking_of(const section *in) {
    ranking r = {.n = size_to_rank(in)};
    EACH_SERIES (line, in)
        if (line->kernel->role == ROLE_USER)
            *APPEND(r.rows, r.count) = (ranked_row){line, .point = timed_point(line, r.n)};
    if (r.rows)
        qsort(r.rows, r.count, sizeof *r.rows, by_standing);
    for (size_t i = 0; i < r.count && is_ranked(&r.rows[i]); i++) {
        r.rows[i].rank = i + 1;
        if (i && within_noise(speedup_over(r.rows[i - 1].point, r.rows[i].point)))
            r.rows[i].tied_with = r.rows[i - 1].line;
    }
    return r;
}

/* Words the cause of a finding from the pattern of the calls that failed. */
#include "check/causes.h"

/* A mistake with a kind of value shows on the shortest arrays. One that needs longer arrays may as well be in
 * which elements are used, so nothing is guessed of it. */
static text cause_in_data(unsigned wrong_on, size_t n) {
    enum { SHORT = 8 };
    dataset data = (dataset)__builtin_ctz(wrong_on);
    if (data == DATA_SPECIAL)
        return text_of("it is right on ordinary values only: look at what it does with an infinity, a NaN, a "
                       "subnormal or the ends of the range");
    if (data == DATA_UNEVEN)
        return text_of("it is right on other data: look at what it keeps of a value far below the largest in "
                       "its row or column");
    if (data == DATA_DRAWN || n > SHORT)
        return text_of("not known; it is right on other data, so look at the data of this call");
    if (data == DATA_ZEROS)
        return text_of(
            "it is right on whole numbers that are not 0: look at what it does with a zero, a tie or a "
            "fraction");
    return text_of(A_GUESS "%s", data == DATA_REAL
                                     ? "some step is narrower than the type, or rounds, since it is "
                                       "right on small whole numbers"
                                     : "some step has less range than the type, or a constant is too "
                                       "small, since it is right on values near 1");
}

/* For a finding that nothing has explained; NULL if there is nothing to go on. At n = 0 it is the rule. */
static const char *guess(const sweep *s, aspect a) {
    const scenario *at = &s->aspects[a].first.where;
    const workload *w = s->variant->workload;
    bool on_gpu = s->variant->on_gpu;
    const char *own = w->problems->likely_cause ? w->problems->likely_cause(at->n, on_gpu) : NULL;
    if (a == EMPTY && own)
        return own;
    if (a == EMPTY && on_gpu && s->variant->launch.form == A_LAUNCHER && w->returns == A_NUMBER)
        return "*result holds garbage at the launch, and must be set even when there are no elements";
    if (a == EMPTY)
        return w->rank > 1
                   ? "a dimension may be 0, and the answer must then be the reference's too"
                   : "with n = 0 it must give the reference's answer for no elements, and touch no array";
    if (a == ALIGNMENT)
        return "the steps that bring a pointer to alignment skip or repeat elements, or assume that all the "
               "arrays are aligned alike";
    if (own)
        return own;
    if (at->n > s->plain.n)
        return "shorter arrays pass: a counter is too narrow, or the path for long arrays is wrong";
    if (on_gpu && s->is_simulated && s->aspects[ANSWER].failed)
        return NULL; /* the simulator would have seen any race */
    if (on_gpu)
        return s->aspects[ANSWER].failed
                   ? "threads race, for want of atomicAdd or __syncthreads, or the result is not zeroed first"
                   : "the last block is not full: round the grid up, and test each index against n";
    return NULL;
}

bool is_longer_repeat(const sweep *s, aspect a) {
    const aspect other = a == ANSWER ? TAILS : ANSWER;
    return (a == ANSWER || a == TAILS) && s->aspects[other].failed &&
           s->aspects[other].first.where.n < s->aspects[a].first.where.n;
}

text usual_cause(const sweep *s, aspect a) {
    const scenario *at = &s->aspects[a].first.where;
    const unsigned wrong_on = s->aspects[ANSWER].wrong_on | s->aspects[TAILS].wrong_on;
    bool is_by_length = a == ANSWER || a == TAILS;
    if (at->in_place)
        return text_of(
            "it is right with two arrays: when they are one, an element is overwritten before it is read");
    if (at->hinted)
        return text_of("it is right without the hint, so the path that takes it is wrong");
    if (is_longer_repeat(s, a))
        return (text){""};
    if (is_by_length && wrong_on && !(wrong_on & 1u << DATA_EXACT))
        return cause_in_data(wrong_on, at->n);
    if (!guess(s, a))
        return text_of("not known; follow the call below");
    return text_of("%s%s", a == EMPTY ? "not known; " : A_GUESS, guess(s, a));
}

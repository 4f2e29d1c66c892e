/* Explains a CPU kernel, in a worker: on one thread, with arrays of a size for each level. */
#include "explain/parts.h"

#include "base/alloc.h"
#include "explain/observe.h"
#include "explain/subject.h"
#include "platform/cpu.h"
#include "platform/team.h"
#include "platform/worker.h"
#include <math.h>
#include <stdlib.h>

/* A call that is followed must be short, and any other must leave time for the rest. */
static const double LONGEST_FOLLOWED = 8e-6, LONGEST_TIMED = 0.3;
/* Beyond the cache, a kernel may well be so many times slower for each element than within it. */
static const double SURPRISE = 8;
enum { FEWEST_ELEMENTS = 32, USUAL_L1 = 32 << 10, USUAL_L2 = 512 << 10, LEAST_MEMORY = 64 << 20 };

typedef struct {
    const group *group;
    const variant *variant;
    const call_options *options;
    profile profile;
    listing_line lines[MOST_LISTED];
    observation observations[MOST_OBSERVED];
} cpu_job;

static problem sized(const problem *like, size_t n) {
    problem p = {like->workload, like->case_name, like->type, n, DATA_EXACT, .seed = like->seed};
    problem_choose(&p, NULL);
    return p;
}

/* The largest power of two whose arrays take no more than this. */
static size_t size_within(const problem *like, size_t bytes) {
    size_t n = FEWEST_ELEMENTS;
    for (problem p = sized(like, 2 * n); footprint(&p) <= bytes && n < bytes; p = sized(like, 2 * n))
        n *= 2;
    return n;
}

static size_t half_of_cache(int number, size_t otherwise) {
    return (cpu_cache_bytes(number, 1) ? cpu_cache_bytes(number, 1) : otherwise) / 2;
}

static void close_level(subject *s, data_level at) {
    cpu_call_free(&s->at[at].call);
    arrays_close(&s->at[at].host);
    s->at[at] = (struct workbench){0};
}

/* Its first call binds what it calls. */
static bool open_level(subject *s, data_level at, problem p, text *why) {
    struct workbench *w = &s->at[at];
    w->host.problem = p;
    w->host.is_shared = s->kernel.runner;
    if (!kernel_takes(&s->kernel, &p, why) || !arrays_open(&w->host, 0, why)) {
        close_level(s, at);
        return false;
    }
    arrays_fill(&w->host, p.workload->timed_data);
    arrays_poison(&w->host);
    w->call = cpu_call_plan(&s->kernel, &w->host, EVERY_REGISTER);
    if (!is_emulated(s->variant->isa))
        w->first_seconds = seconds_of_call(s, at);
    return w->is_open = true;
}

static double least_seconds(subject *s, data_level at) {
    return fmin(seconds_of_call(s, at), fmin(seconds_of_call(s, at), seconds_of_call(s, at)));
}

static bool open_l1(subject *s, const problem *like, text *why) {
    size_t n = size_within(like, is_emulated(s->variant->isa) ? USUAL_L1 / 2 : half_of_cache(1, USUAL_L1));
    problem least = sized(like, FEWEST_ELEMENTS), larger = sized(like, 16 * n);
    s->standard = sized(like, n);
    s->work_grows = cost_of(&larger).debug_seconds > 32 * cost_of(&s->standard).debug_seconds;
    *why = text_of("the smallest problem of its case does not fit in L1");
    if (footprint(&least) > 2 * half_of_cache(1, USUAL_L1))
        return false;
    for (; open_level(s, IN_L1, sized(like, n), why); n /= 2) {
        if (n <= FEWEST_ELEMENTS || n / 2 < s->options->least || is_emulated(s->variant->isa) ||
            least_seconds(s, IN_L1) <= LONGEST_FOLLOWED)
            return true;
        close_level(s, IN_L1);
    }
    return false;
}

/* From its speed on the largest arrays so far. */
static double foreseen_seconds(subject *s, data_level known, const problem *p) {
    const struct workbench *w = &s->at[known];
    return (known == IN_L1 ? least_seconds(s, IN_L1) : w->first_seconds) * work_of(s, p) /
           work_of(s, &w->host.problem);
}

/* Goes for the wanted size if even a surprise would leave time for it, and otherwise climbs there by steps,
 * for as long as each is quick. The arrays of the last step stay open. */
static void climb_to(subject *s, problem wanted, data_level known) {
    text why = text_of("a call would take too long"), refusal;
    while (s->at[known].host.problem.n < wanted.n) {
        const problem *last = &s->at[known].host.problem;
        problem p = wanted;
        while (p.n > 4 * last->n &&
               fmax(SURPRISE * foreseen_seconds(s, known, &p), cost_of(&p).judge_seconds) > LONGEST_TIMED)
            p = sized(&wanted, p.n / 4);
        const data_level at = footprint(&p) <= 2 * half_of_cache(2, USUAL_L2) ? IN_L2
                              : footprint(&p) > cpu_cache_capacity(1)         ? IN_MEMORY
                                                                              : IN_L3;
        const double slowdown = foreseen_seconds(s, known, last) / foreseen_seconds(s, IN_L1, last);
        if (p.n <= last->n || cost_of(&p).judge_seconds > LONGEST_TIMED ||
            foreseen_seconds(s, known, &p) * sqrt(fmax(1, slowdown)) > LONGEST_TIMED)
            break;
        if (known > IN_L2 || known == at)
            close_level(s, known);
        if (!open_level(s, known = at, p, &refusal)) {
            why = refusal;
            break;
        }
    }
    if (s->at[known].host.problem.n < wanted.n)
        s->profile->words[PROFILE_NOTE] =
            text_of("It was not timed at %s: %s.", problem_size_text(&wanted).s, why.s);
    if (s->at[known].is_open && s->at[known].host.problem.n < wanted.n)
        text_append(&s->profile->words[PROFILE_NOTE], " Its largest arrays were at %s.",
                    problem_size_text(&s->at[known].host.problem).s);
}

/* Caches do not replace strictly their oldest line, so arrays must be well beyond their size. Neither size is
 * a power of two, at which a matrix's rows would compete for a few sets. */
static void open_larger_levels(subject *s, const problem *largest) {
    size_t capacity = cpu_cache_capacity(1),
           beyond = 2 * capacity > LEAST_MEMORY ? 2 * capacity : LEAST_MEMORY;
    size_t n = size_within(largest, beyond);
    problem in_l2 = sized(largest, size_within(largest, half_of_cache(2, USUAL_L2)) / 16 * 15),
            p = sized(largest, n);
    p = sized(largest, (size_t)((double)n * fmax(1, (double)beyond / (double)footprint(&p))) / 4096 * 4096);
    if (p.n > largest->n)
        p = sized(largest, largest->n);
    if (p.n >= in_l2.n)
        climb_to(s, in_l2, IN_L1);
    if (s->at[IN_L2].is_open && footprint(&p) > 4 * half_of_cache(2, USUAL_L2))
        climb_to(s, p, IN_L2);
}

/* The ends of so short loops would count as mispredicted branches, which on larger arrays they are not. */
static void allow_for_growing_work(subject *s) {
    s->profile->figures[MIXED_BRANCHES] = (double)NAN;
    text *note = &s->profile->words[PROFILE_NOTE];
    text_join(note, " ",
              text_of("Its work grows faster than n, so an element here is one at %s.",
                      problem_size_text(&s->standard).s)
                  .s);
}

static void explain_in_worker(void *argument) {
    cpu_job *job = argument;
    subject *s = allocate(1, sizeof *s);
    text why;
    *s = (subject){job->variant, job->options, .profile = &job->profile};
    worker_silence();
    const bool is_loaded = open_to_follow(&s->kernel, job->variant, &why);
    if (is_loaded && open_l1(s, &job->group->problem, &why)) {
        job->profile.figures[FOLLOWED_N] = (double)s->at[IN_L1].host.problem.n;
        if (!is_emulated(job->variant->isa)) {
            open_larger_levels(s, &job->group->problem);
            measure_cycles(s);
        }
        count_instructions(s);
        if (s->work_grows)
            allow_for_growing_work(s);
    } else {
        job->profile.words[PROFILE_NOTE] = text_of("It was not explained: %s.", why.s);
    }
    for (data_level at = IN_L1; at < LEVEL_COUNT; at++)
        close_level(s, at);
    kernel_close(&s->kernel);
    free(s);
}

/* What the worker found before it died still holds. */
void explain_cpu_kernel(profile *p, const group *g, const variant *v, const call_options *options) {
    cpu_job *job = shared_allocate(sizeof *job);
    job->group = g;
    job->variant = v;
    job->options = options;
    job->profile = *p;
    job->profile.lines = job->lines;
    job->profile.observations = job->observations;
    worker_end end = worker_run(explain_in_worker, job, NULL);
    memcpy(p->figures, job->profile.figures, sizeof p->figures);
    memcpy(p->words, job->profile.words, sizeof p->words);
    for (size_t i = 0; i < job->profile.line_count && i < MOST_LISTED; i++)
        *APPEND(p->lines, p->line_count) = job->lines[i];
    for (size_t i = 0; i < job->profile.observation_count && i < MOST_OBSERVED; i++)
        *APPEND(p->observations, p->observation_count) = job->observations[i];
    if (!end.finished)
        p->words[PROFILE_NOTE] = text_of("While it was being explained, it %s.", end.why.s);
    shared_free(job, sizeof *job);
}

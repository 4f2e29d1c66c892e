/* Holds the times that runners report against the judge's own clock. */
#include "measure/witness.h"

#include "platform/clock.h"
#include "platform/worker.h"
#include <math.h>

/* The judge's bound may be this many times the time that was reported. */
static const double LEEWAY = 1.5;
/* A GPU's runner cannot be asked for calls in a row, since the host would then set the pace. So the bound is
 * let off what one request costs. */
static const double GPU_REQUEST_SECONDS = 500e-6;
/* Calls in a row are to take this long at first, and twice as long at each further try. */
static const double FIRST_SECONDS = 0.002, LONGEST_SECONDS = 0.5;
static const double SECONDS_TO_CONFIRM = 1, SECONDS_TO_REFUTE = 2;
enum { FEWEST_TRIES = 3, MOST_CALLS = 1 << 26 };

#define IS_REFUTED "reported a time that the judge's own clock refutes"

void witness_turn(candidate *who, size_t calls, double start, double seconds, fault *f) {
    const runner *r = who->kernel.runner;
    if (!r || is_simulated(&who->kernel))
        return;
    const double slack = 2 * clock_step() + 1e-6, began = start - clock_origin();
    const double waited =
        r->answered_at - r->asked_at - (who->cell->variant->on_gpu ? GPU_REQUEST_SECONDS : 0);
    const double bound = fmax(waited / (double)calls, 1e-12);
    who->witnessed_seconds = who->witnessed_seconds > 0 ? fmin(who->witnessed_seconds, bound) : bound;
    if (!(seconds > 0 && isfinite(seconds)) ||
        (start != 0 && !(began > r->asked_at - slack && began + seconds < r->answered_at + slack))) {
        f->what = text_of(IS_REFUTED ": it lies outside the time for which the judge waited");
        who->outcome->call.case_name = NULL; /* no single call repeats it */
    }
}

static double mean_seconds(const candidate *who, size_t runs) {
    double sum = 0;
    for (size_t run = 1; run <= runs; run++)
        sum += who->outcome->samples[run].seconds;
    return sum / (double)runs;
}

/* One try that confirms the time is enough, since noise only ever lengthens the judge's wait. Returns whether
 * the two clocks agreed in any try. */
static bool try_to_confirm(const batch *b, candidate *who, double reported, bool alone) {
    const double start = clock_now();
    double pace = who->witnessed_seconds; /* of the latest try: the machine may have become busy */
    bool clocks_agree = false;
    for (int try = 0; b->mode->witness && who->witnessed_seconds > LEEWAY * reported; try++) {
        if (try >= FEWEST_TRIES &&
            clock_now() > start + (clocks_agree ? SECONDS_TO_CONFIRM : SECONDS_TO_REFUTE))
            break;
        const double seconds = fmin(ldexp(FIRST_SECONDS, try), LONGEST_SECONDS);
        const size_t calls = (size_t)fmin(ceil(seconds / pace), MOST_CALLS);
        announce_calls(b, who, calls);
        const witnessed_call seen = b->mode->witness(who->workspace, who, calls, alone);
        worker_returned();
        pace = seen.by_the_judge;
        who->witnessed_seconds = fmin(who->witnessed_seconds, seen.by_the_judge);
        clocks_agree = clocks_agree || seen.by_the_judge <= LEEWAY * seen.by_the_runner;
    }
    return clocks_agree;
}

/* If the clocks agree with each other, the kernel has not been caught: it is just slower now than in its
 * rounds. On a busy machine a team always is, since it waits for its slowest thread, and then one thread's
 * share has to do. */
static void confirm(const batch *b, candidate *who) {
    const double reported = mean_seconds(who, b->options->runs);
    const bool clocks_agree = try_to_confirm(b, who, reported, false);
    if (clocks_agree && who->cell->threads > 1)
        try_to_confirm(b, who, reported, true);
    if (who->witnessed_seconds <= LEEWAY * reported)
        return;
    give_verdict(who, clocks_agree ? SKIP : FAIL,
                 text_of("%s: %s a call, where the judge saw none take under %s",
                         clocks_agree ? "its time could not be confirmed" : IS_REFUTED,
                         seconds_text(reported).s, seconds_text(who->witnessed_seconds).s));
    who->outcome->call.case_name = NULL; /* no single call repeats it */
}

void confirm_times(batch *b) {
    for (candidate *who = b->candidates; who < b->candidates + b->count; who++)
        if (is_running(who) && who->kernel.runner)
            confirm(b, who);
}

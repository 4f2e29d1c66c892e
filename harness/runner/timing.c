/* Times a CPU kernel: each pinned thread calls it on its own share of the arrays. */
#include "runner/timing.h"

#include "base/alloc.h"
#include "isa/host.h"
#include "platform/clock.h"
#include "runner/cooperation.h"
#include <omp.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static const cooperation **cooperations;
static size_t cooperation_count;
static pages stacks[CPU_SETSIZE];
static int thread_numbers[CPU_SETSIZE]; /* Linux's own, of the team that is being followed */

typedef struct {
    ready_arguments arguments;
    call_report report;
    size_t calls;
    char padding[2 * CACHE_LINE]; /* threads must not write to one cache line */
} thread_state;

typedef struct {
    runner_message message; /* first, so that prepare_share can take this struct too */
    const timing_request *request;
    isalab_function *entry;
    const cooperation *cooperation;
    void *shared;
    thread_state *threads;
} team_call;

void cooperation_register(const cooperation *c) {
    *APPEND(cooperations, cooperation_count) = c;
}

void use_cores(const runner_message *m) {
    team_use_cores(m->request);
}

/* In short pieces, which memcpy leaves in the cache. */
void do_reset(reset r) {
    const size_t piece = 64 << 10;
    for (size_t at = 0; at < r.bytes; at += piece)
        memcpy(r.to + at, r.from + at, r.bytes - at < piece ? r.bytes - at : piece);
}

/* A thread that is alone does the resets of all. In place, the reset warms the cache. */
void prepare_share(void *timing_message, size_t thread, size_t threads) {
    const runner_message *m = timing_message;
    const timing_request *request = m->request;
    const thread_share *shares = m->data;
    for (size_t i = thread; i < request->threads; i += threads)
        for (size_t k = 0; k < shares[i].reset_count; k++)
            do_reset(shares[i].resets[k]);
    for (const spot *x = request->spots; x < request->spots + request->spot_count && thread == 0; x++)
        memcpy(x->place, x->spoiled, x->bytes);
    const size_t each = request->eviction.bytes / threads;
    for (size_t at = each * thread; at < each * (thread + 1); at += CACHE_LINE)
        (void)((const volatile char *)request->eviction.start)[at];
}

static uint64_t call_kernel(team_call *call, size_t thread) {
    thread_state *own = &call->threads[thread];
    if (!call->request->is_shielded)
        return call_directly(call->entry, &own->arguments);
    const shield_setting setting = {.zeroed = call->request->is_lenient ? EVERY_REGISTER : 0};
    shield_call(&stacks[thread], call->entry, &own->arguments, setting, &own->report);
    return own->report.result;
}

static uint64_t widened(uint64_t bits) {
    float narrow;
    memcpy(&narrow, &bits, sizeof narrow);
    memcpy(&bits, &(double){(double)narrow}, sizeof bits);
    return bits;
}

static uint64_t call_for_team(const team_member *c, const uint64_t arguments[]) {
    team_call *call = c->harness;
    ready_arguments *a = &call->threads[c->thread].arguments;
    for (placed_argument *x = a->list.items; x < a->list.items + a->list.count; x++)
        if (x->source >= 0)
            x->bits = x->is_widened ? widened(arguments[x->source]) : arguments[x->source];
    prepare_direct_call(a);
    return call_kernel(call, c->thread);
}

static void call_share(void *context, size_t thread, size_t threads) {
    team_call *call = context;
    thread_state *own = &call->threads[thread];
    if (call->cooperation && threads > 1)
        own->report.result = call->cooperation->cooperate(
            &(team_member){thread, threads, ++own->calls, call->shared, call->request->whole,
                           call->request->is_float, call_for_team, call});
    else
        own->report.result = call_kernel(call, thread);
    if (call->request->is_fenced)
        isa_drain();
}

static void use_threads(void *context, int count) {
    const team_call *call = context;
    if (call->request->declared->threads)
        call->request->declared->threads(count);
}

static void tidy_share(void *context, size_t thread, size_t threads) {
    (void)context, (void)thread, (void)threads;
    isa_tidy();
}

static void set_margins(const timing_request *request, bool usable) {
    for (const pages *p = request->arrays; p < request->arrays + MOST_TIMED_ARRAYS && request->is_lenient;
         p++)
        if (p->start)
            pages_set_margins(p, usable);
}

static void do_nothing(void) {}

/* The shared memory is written here, so that its pages exist before the clock starts. */
static team_call begin_call(const runner_message *m) {
    const timing_request *request = m->request;
    const thread_share *shares = m->data;
    team_call call = {*m, request, request->is_idle ? do_nothing : request->declared->entry,
                      .threads = allocate(request->threads, sizeof *call.threads)};
    for (size_t i = 0; i < request->threads; i++) {
        make_ready(&call.threads[i].arguments, &shares[i].arguments, NULL);
        prepare_direct_call(&call.threads[i].arguments);
        if (request->is_shielded && !shield_open(&stacks[i]))
            abort();
    }
    for (size_t i = 0; i < cooperation_count; i++)
        if (same(cooperations[i]->workload, request->cooperation))
            call.cooperation = cooperations[i];
    const size_t bytes =
        call.cooperation ? call.cooperation->shared_bytes(request->whole, request->threads) : 0;
    if (bytes)
        explicit_bzero(call.shared = allocate(bytes, 1), bytes);
    return call;
}

void time_calls(const runner_message *m) {
    const timing_request *request = m->request;
    timing_reply *reply = m->reply;
    team_ensure((int)request->threads);
    team_call call = begin_call(m);
    set_margins(request, true);
    const double running = clock_of_thread();
    const team_timing timed =
        request->has_own_threads
            ? team_lend(prepare_share, call_share, use_threads, &call, request->warm_ups, request->calls)
            : team_time(prepare_share, call_share, &call, request->warm_ups, request->calls);
    *reply = (timing_reply){timed.seconds, clock_origin() + timed.start, clock_of_thread() - running,
                            timed.preempted};
    set_margins(request, false);
    if (request->tidies)
        team_run(tidy_share, NULL);
    for (size_t i = 0; i < request->threads; i++)
        reply->threads[i] = call.threads[i].report;
    free(call.shared);
    free(call.threads);
}

static void make_followed_call(void *call) {
    call_kernel(call, 0);
}

static void note_thread(void *numbers, size_t thread, size_t threads) {
    (void)threads;
    ((int *)numbers)[thread] = (int)syscall(SYS_gettid);
}

static void meet_the_team(void) {
    team_run(note_thread, thread_numbers);
}

/* The shield lets a kernel that breaks its convention be followed too. A kernel that uses OpenMP gets the
 * team's threads. */
void follow_call(const runner_message *m) {
    static const timing_request lenient = {.is_shielded = true, .is_lenient = true};
    const follow_request *request = m->request;
    follow_reply *reply = m->reply;
    thread_state own = {.calls = 0};
    team_call call = {.request = &lenient, .entry = request->entry, .threads = &own};
    following what = request->what;
    what.entry = (uintptr_t)request->entry;
    what.threads = thread_numbers;
    what.thread_count = request->threads;
    team_ensure((int)request->threads);
    omp_set_num_threads((int)request->threads);
    meet_the_team();
    make_ready(&own.arguments, &request->arguments, NULL);
    reply->is_whole = shield_open(stacks) && isa_follow(&what, make_followed_call, meet_the_team, &call);
}

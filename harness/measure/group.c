/* Runs a group's batches in a worker, and starts another whenever a kernel ends one. */
#include "measure/group.h"

#include "base/alloc.h"
#include "calling/listing.h"
#include "measure/batch.h"
#include "measure/stalls.h"
#include "platform/worker.h"
#include "registry/library.h"
#include <stdlib.h>

typedef struct {
    const group *group;
    const run_options *options;
    outcome *outcomes;
} group_job;

double cell_effort(const group *g, const cell *c) {
    const double fixed_bytes = 4e6; /* what starting a worker and a team costs, as bytes of streaming */
    double speed = c->memory == PAGEABLE || is_unified(c->memory) ? 1
                   : is_end_to_end(c->memory)                     ? 4
                   : c->variant->on_gpu                           ? 20
                   : c->threads > 1                               ? 3
                   : c->variant->role == ROLE_DEBUG               ? 0.3
                                                                  : 1;
    return fixed_bytes + (double)footprint(&g->problem) / speed;
}

/* Of the cells that share a batch with this one, or of all if it is NULL. */
static double effort_pending(const group_job *job, const cell *like) {
    double effort = 0;
    for (size_t i = 0; i < job->group->cell_count; i++)
        if (job->outcomes[i].verdict == PENDING && (!like || share_a_batch(&job->group->cells[i], like)))
            effort += cell_effort(job->group, &job->group->cells[i]);
    return effort;
}

static long place_of_batch(const cell *c) {
    return ((long)memory_of_batch(c) * CPU_SETSIZE + c->threads) * 2 + c->in_place;
}

/* A cell of the next batch; or NULL. There is one for each thread count, and then some for each of the GPU's
 * memory modes. */
static const cell *next_pending(const group_job *job) {
    const cell *next = NULL, *cells = job->group->cells;
    for (size_t i = 0; i < job->group->cell_count; i++)
        if (job->outcomes[i].verdict == PENDING &&
            (!next || place_of_batch(&cells[i]) < place_of_batch(next)))
            next = &cells[i];
    return next;
}

static void run_batches(void *argument) {
    const group_job *job = argument;
    const double total = effort_pending(job, NULL);
    worker_silence();
    for (const cell *like; (like = next_pending(job));)
        batch_run(job->group, job->options, job->outcomes, like, 1 - effort_pending(job, NULL) / total,
                  effort_pending(job, like) / total);
}

/* A note that is there already says which untimed call it was, unless the cell is lenient. */
static void note_death(outcome *o, const worker_end *end) {
    if (end->suspect == NO_SUSPECT) {
        o->verdict = end->is_in_trouble ? SKIP : FAIL;
        o->note = text_of("the worker %s", end->why.s);
    } else if (end->suspect == THE_REFERENCE) {
        o->verdict = SKIP;
        o->reference_failed = end->timed_out || end->crash.signal;
        o->note = text_of("the reference %s%s", end->why.s, crash_site(host_isa(), &end->crash).s);
    } else {
        o->verdict = FAIL;
        o->note =
            text_of("%s%s%s", o->lenient ? "" : o->note.s, end->why.s, crash_site(host_isa(), &end->crash).s);
    }
}

/* The kernel that was being called fails. If none was, there is nobody to leave out, and all do; if the
 * reference was, all are skipped. What the dead worker had passed is measured again, unless the offender was
 * in a runner: it may have damaged the memory around it. */
static void blame(const group_job *job, const worker_end *end) {
    for (size_t i = 0; i < job->group->cell_count; i++) {
        outcome *o = &job->outcomes[i];
        if (o->verdict == PASS && !(end->suspect >= 0 && job->group->cells[end->suspect].variant->file))
            o->verdict = PENDING;
        if (o->verdict == PENDING && (end->suspect < 0 || end->suspect == (long)i))
            note_death(o, end);
    }
}

group_outcome measure_group(const group *g, const run_options *options, const check_result checks[],
                            void (*tick)(double done)) {
    size_t samples_each = 1 + most_rounds(options->runs);
    group_outcome out = {.shared_bytes = g->cell_count * (sizeof(outcome) + samples_each * sizeof(sample))};
    out.cells = shared_allocate(out.shared_bytes);
    sample *samples = (sample *)(out.cells + g->cell_count);
    for (size_t i = 0; i < g->cell_count; i++) {
        const check_result *check = &checks[variant_index(g->cells[i].variant)];
        out.cells[i].samples = samples + i * samples_each;
        const variant *rate_baseline = g->cells[i].rate_baseline;
        if (rate_baseline && checks[variant_index(rate_baseline)].verdict == PASS)
            out.cells[i].rate_baseline = rate_baseline;
        if (check->verdict == PASS && (!check->is_simulated || options->is_rehearsal))
            continue;
        if (check->verdict == PASS) {
            out.cells[i].verdict = SKIP;
            out.cells[i].note = text_of(ONLY_SIMULATED);
            continue;
        }
        out.cells[i].note = check->reason;
        out.cells[i].lenient = is_worth_timing(check, options) && !options->calls.simulates;
        if (!out.cells[i].lenient)
            out.cells[i].verdict = check->verdict;
    }
    for (group_job job = {g, options, out.cells}; next_pending(&job);) {
        const worker_end end = worker_run(run_batches, &job, tick);
        if (!end.finished)
            blame(&job, &end);
    }
    return out;
}

void group_outcome_free(group_outcome *o) {
    shared_free(o->cells, o->shared_bytes);
}

/* Follows a call on short arrays, and the start of one on long arrays, for which a kernel may have another
 * path. A student's worker may start no program, so the parent has the instructions decoded. */
#include "explain/width.h"

#include "explain/trace.h"
#include "measure/arrays.h"
#include "platform/team.h"
#include "platform/worker.h"
#include <omp.h>
#include <sys/param.h>

enum { STEPS_ON_SHORT_ARRAYS = 20000, STEPS_ON_LONG_ARRAYS = 2000, MOST_SITES = 8192 };

typedef struct {
    const variant *variant;
    const call_options *options;
    text object; /* that has the kernel; "" until a call has been followed */
    size_t count;
    uintptr_t hot[MOST_SITES]; /* offsets in it */
} width_job;

/* What a library does for the kernel, such as memcpy, is not the kernel's own code. */
static void note_hot_sites(width_job *job, const trace *t) {
    text object;
    uintptr_t offset;
    if (!t->step_count || !locate_code(t->steps->pc, &job->object, &offset))
        return;
    for (const site *s = t->sites; s < t->sites + t->site_count && job->count < MOST_SITES; s++)
        if (s->is_hot && locate_code(s->pc, &object, &offset) && same(object.s, job->object.s))
            job->hot[job->count++] = offset;
}

static void follow_on(width_job *job, problem p, size_t most_steps) {
    host_arrays host = {.problem = p};
    text why;
    if (kernel_takes(job->variant, &p, &why) && arrays_open(&host, 0, &why)) {
        arguments a;
        arrays_fill(&host, p.workload->timed_data);
        arrays_poison(&host);
        cpu_arguments(&a, job->variant, &host.problem, whole_span(&host.problem));
        worker_calling(0, call_limit(&(call_options){0}, &p) + cost_of(&p).debug_seconds);
        trace t = trace_call(job->variant, &a, most_steps);
        worker_returned();
        note_hot_sites(job, &t);
        trace_free(&t);
    }
    arrays_close(&host);
}

static void find_width(void *argument) {
    width_job *job = argument;
    const variant *v = job->variant;
    scenario plain = plain_scenario(v);
    plain.case_name = v->workload->cases[0];
    worker_silence();
    if (!kernel_load(v, &(text){""}))
        return;
    team_start(1);
    omp_set_num_threads(1);
    follow_on(job, problem_of(v, &plain, job->options), STEPS_ON_SHORT_ARRAYS);
    problem larger = {v->workload, plain.case_name, v->type, THOROUGH_UP_TO - 1, .seed = job->options->seed};
    problem_choose(&larger, NULL);
    follow_on(job, larger, STEPS_ON_LONG_ARRAYS);
}

int vector_bits_of(const variant *v, const call_options *options) {
    width_job *job = shared_allocate(sizeof *job);
    job->variant = v;
    job->options = options;
    worker_run(find_width, job, NULL);
    trace t = trace_of_sites(job->object, job->hot, MIN(job->count, MOST_SITES));
    const int bits =
        job->object.s[0] && trace_decode(&t, false, &(text){""}) ? widest_hot_vector(&t) : UNKNOWN_WIDTH;
    trace_free(&t);
    shared_free(job, sizeof *job);
    return bits;
}

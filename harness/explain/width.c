/* Follows a call on short arrays, and the start of one on long arrays, for which a kernel may have another
 * path. An emulator cannot log only the start of a call, and is spared the second. */
#include "explain/width.h"

#include "explain/trace.h"
#include "measure/cpu_call.h"
#include "platform/worker.h"
#include <sys/param.h>

enum { STEPS_ON_SHORT_ARRAYS = 20000, STEPS_ON_LONG_ARRAYS = 2000 };

typedef struct {
    const variant *variant;
    const call_options *options;
    int bits;
} width_job;

/* What a library does for the kernel, such as memcpy, is not the kernel's own code. */
static int width_of_own_code(trace *t) {
    for (site *s = t->sites; s < t->sites + t->site_count; s++)
        s->is_hot = s->is_hot && s->is_own;
    return t->own_object.s[0] && trace_decode(t, false, &(text){""}) ? widest_hot_vector(t) : UNKNOWN_WIDTH;
}

static void follow_on(width_job *job, const open_kernel *k, problem p, size_t most_steps) {
    host_arrays host = {.problem = p, .is_shared = k->runner};
    text why;
    if (kernel_takes(k, &p, &why) && arrays_open(&host, 0, &why)) {
        arrays_fill(&host, p.workload->timed_data);
        arrays_poison(&host);
        cpu_call call = cpu_call_plan(k, &host, EVERY_REGISTER);
        worker_calling(0, call_limit(&(call_options){0}, &p) + cost_of(&p).debug_seconds);
        trace t = trace_call(k, &call.arguments->list, first_steps(most_steps));
        worker_returned();
        const int bits = width_of_own_code(&t);
        job->bits = MAX(job->bits, bits);
        trace_free(&t);
        cpu_call_free(&call);
    }
    arrays_close(&host);
}

static void find_width(void *argument) {
    width_job *job = argument;
    const variant *v = job->variant;
    scenario plain = plain_scenario(v);
    problem larger = {v->workload, v->workload->cases[0], v->type, THOROUGH_UP_TO - 1,
                      .seed = job->options->seed};
    open_kernel k;
    plain.case_name = larger.case_name;
    problem_choose(&larger, NULL);
    worker_silence();
    if (open_to_follow(&k, v, &(text){""})) {
        follow_on(job, &k, problem_of(v, &plain, job->options), STEPS_ON_SHORT_ARRAYS);
        if (!is_emulated(v->isa))
            follow_on(job, &k, larger, STEPS_ON_LONG_ARRAYS);
    }
    kernel_close(&k);
}

int vector_bits_of(const variant *v, const call_options *options) {
    width_job *job = shared_allocate(sizeof *job);
    *job = (width_job){v, options, UNKNOWN_WIDTH};
    worker_run(find_width, job, NULL);
    const int bits = job->bits;
    shared_free(job, sizeof *job);
    return bits;
}

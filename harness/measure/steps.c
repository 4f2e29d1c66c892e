#include "measure/steps.h"

#include "base/alloc.h"
#include "platform/gpu_transfer.h"
#include "registry/gpu_kernel.h"

/* A step ends at the next one's mark. */
static struct step {
    text name;
    gpu_mark begun;
} * steps;
static size_t step_count;

static void begin_step(const char *name) {
    *APPEND(steps, step_count) = (struct step){text_of("%s", name), gpu_queue_mark(COMPUTE)};
}

int launch_in_steps(void *kernel) {
    ((gpu_kernel *)kernel)->context.begin_step = begin_step;
    step_count = 0;
    gpu_forget_marks();
    int status = gpu_kernel_launch(kernel);
    if (step_count)
        begin_step("");
    ((gpu_kernel *)kernel)->context.begin_step = NULL;
    return status;
}

static size_t place_of(outcome *o, const char *name) {
    size_t i = 0;
    while (i < MOST_STEPS && o->step_names[i][0] && !same(o->step_names[i], name))
        i++;
    if (i == MOST_STEPS || !is_step_name(name) || strlen(name) > LONGEST_STEP_NAME)
        worker_abandon(text_of("named a step '%s'; it may have %d names of 1 to %d characters, other than "
                               "total, prepare, h2d, kernel and d2h",
                               name, MOST_STEPS, LONGEST_STEP_NAME)
                           .s);
    memcpy(o->step_names[i], name, strlen(name) + 1);
    return i;
}

bool collect_steps(outcome *o, sample *x) {
    for (size_t i = 0; i + 1 < step_count; i++)
        x->steps[place_of(o, steps[i].name.s)] += gpu_seconds_between(steps[i].begun, steps[i + 1].begun);
    return step_count > 0;
}

/* Makes an untimed call on other arrays, and says in a failure which call that was. */
#include "measure/aside.h"

#include "check/answer.h"

batch batch_beside(const batch *h, problem p) {
    return (batch){h->group, h->options, p.on_gpu ? &gpu_runner : &cpu_runner,
                   .runner = {.host.problem = p, .memory = p.on_gpu ? DEVICE : HOST}};
}

static text where(const host_arrays *host) {
    const problem *p = &host->problem;
    text data = data_text(p);
    return text_of("in an untimed call at %s%s, %s, ", problem_size_text(p).s,
                   host->is_misaligned ? ", on misaligned arrays" : "",
                   data.s[0] ? text_of("where %.250s", data.s).s
                             : text_of("with %s data", dataset_names[p->data]).s);
}

/* The note is there during the call, for the parent to find if it crashes. */
double call_aside(batch *aside, const candidate *timed) {
    const host_arrays *host = &aside->runner.host;
    candidate e = {timed->cell,
                   timed->outcome,
                   &aside->runner,
                   timed->index,
                   timed->name,
                   .calls = 1,
                   .expected_seconds = timed->expected_seconds};
    const outcome measured = *e.outcome;
    double seconds = 0;
    if (!kernel_takes(e.cell->variant, &host->problem, &(text){""}))
        return 0;
    e.outcome->note = where(host);
    announce_call(aside, &e);
    if (!aside->operations->admit || aside->operations->admit(e.runner, &e, &(text){""}))
        seconds = take_turn(aside, &e, AS_IT_IS, true).sample.seconds;
    if (aside->operations->dismiss)
        aside->operations->dismiss(&e);
    if (is_running(&e))
        *e.outcome = measured;
    else
        e.outcome->note = text_of("%s%s", where(host).s, e.outcome->note.s);
    return seconds;
}

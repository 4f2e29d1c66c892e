/* Makes an untimed call on other arrays, and says in a failure which call that was. */
#include "measure/aside.h"

#include "check/answer.h"

/* A GPU kernel is spared the transfers, unless it makes them itself. */
batch batch_beside(const batch *b, problem p) {
    bool is_on_device = p.on_gpu;
    for (const candidate *who = b->candidates; who < b->candidates + b->count; who++)
        is_on_device = is_on_device && takes_device_arrays(who->cell->variant);
    return (batch){b->group, b->options, is_on_device ? &device_mode : b->mode,
                   .workspace = workspace_for(b, p, is_on_device ? DEVICE : b->workspace.memory)};
}

static text where(const host_arrays *host) {
    const problem *p = &host->problem;
    text data = data_text(p);
    return text_of("in an untimed call at %s%s, %s, ", problem_size_text(p).s,
                   host->is_misaligned ? ", on misaligned arrays" : "",
                   data.s[0] ? text_of("where %s", data.s).s
                             : text_of("with %s data", dataset_names[p->data]).s);
}

/* The note is there during the call, for the parent to find if it crashes. */
double call_aside(batch *aside, const candidate *timed) {
    const host_arrays *host = &aside->workspace.host;
    candidate who = {
        timed->cell, timed->outcome, &aside->workspace,       timed->index,
        timed->name, .calls = 1,     .kernel = timed->kernel, .expected_seconds = timed->expected_seconds};
    const outcome measured = *who.outcome;
    double seconds = 0;
    if (!kernel_takes(&who.kernel, &host->problem, &(text){""}))
        return 0;
    who.outcome->note = where(host);
    announce_calls(aside, &who, 1);
    if (!aside->mode->admit || aside->mode->admit(who.workspace, &who, &(text){""}))
        seconds = take_turn(aside, &who, AS_IT_IS, true).sample.seconds;
    if (aside->mode->dismiss)
        aside->mode->dismiss(&who);
    if (is_running(&who))
        *who.outcome = measured;
    else
        who.outcome->note = text_of("%s%s", where(host).s, who.outcome->note.s);
    return seconds;
}

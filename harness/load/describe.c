/* Opening a library runs its constructors, so a runner does it. A worker asks that runner for each
 * declaration, and leaves the answers in shared memory. */
#include "load/build.h"

#include "base/alloc.h"
#include "calling/kernel.h"
#include "platform/worker.h"

enum { MOST_DECLARATIONS = 256, SECONDS_TO_OPEN = 10 };

typedef struct {
    const kernel_file *file;
    bool opened;
    text why;
    size_t count;
    description items[MOST_DECLARATIONS + 1];
} descriptions;

static void describe(void *argument) {
    descriptions *out = argument;
    runner *r;
    worker_silence();
    worker_calling(0, SECONDS_TO_OPEN);
    for (out->opened = open_in_a_runner(
             &r, (runner_setting){out->file->isa, .library = out->file->real.library}, false, &out->why);
         out->opened; out->count++) {
        ask(r, &(runner_message){DESCRIBE_KERNEL, REQUEST(&out->count), REPLY(&out->items[out->count])});
        if (!out->items[out->count].declared.workload)
            break;
        if (out->count == MOST_DECLARATIONS)
            worker_abandon(text_of("has more than %d VARIANT lines", MOST_DECLARATIONS).s);
    }
    runner_stop(r);
}

/* The first few strings are never NULL in a VARIANT line. */
static isalab_variant with_own_strings(const description *given, const char *source) {
    enum { REQUIRED_STRINGS = 5 };
    isalab_variant d = given->declared;
    d.source = source;
    for (size_t i = 0; i < DECLARED_STRINGS; i++)
        if (i < REQUIRED_STRINGS || *declared_string(&d, i))
            *declared_string(&d, i) =
                new_text("%.*s", (int)sizeof given->strings[i].s - 1, given->strings[i].s);
    return d;
}

bool describe_file(kernel_file *file) {
    descriptions *found = shared_allocate(sizeof *found);
    found->file = file;
    worker_end end = worker_run(describe, found, NULL);
    bool ok = end.finished ? found->opened || FAILED(&file->problem, "%s", found->why.s)
                           : FAILED(&file->problem, "did not load: it %s", end.why.s);
    for (size_t i = 0; ok && i < found->count; i++)
        *APPEND(file->declarations, file->count) = with_own_strings(&found->items[i], file->path);
    shared_free(found, sizeof *found);
    return ok;
}

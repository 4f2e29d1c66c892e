/* Opening a library runs its constructors, which may crash or hang. So a worker does it, and leaves a copy of
 * each declaration in shared memory. */
#include "load/build.h"

#include "base/alloc.h"
#include "platform/worker.h"

enum { MOST_DECLARATIONS = 256, STRINGS = 8, SECONDS_TO_OPEN = 10 };

typedef struct {
    kernel_file *file;
    bool opened;
    text why;
    size_t count;
    isalab_variant declarations[MOST_DECLARATIONS];
    text strings[MOST_DECLARATIONS][STRINGS];
} description;

static const char **string_at(isalab_variant *d, size_t index) {
    const char **const strings[STRINGS] = {&d->workload, &d->type, &d->name,  &d->cpu_flags,
                                           &d->language, &d->role, &d->about, &d->abi};
    return index < STRINGS ? strings[index] : NULL;
}

static void describe(void *argument) {
    description *out = argument;
    worker_silence();
    worker_calling(0, SECONDS_TO_OPEN);
    out->opened = library_open(out->file, &out->why);
    for (const isalab_variant *d;
         out->opened && (d = declaration_at(out->file->first_declaration + out->count)); out->count++) {
        if (out->count == MOST_DECLARATIONS)
            worker_abandon(text_of("has more than %d VARIANT lines", MOST_DECLARATIONS).s);
        out->declarations[out->count] = *d;
        const char **string;
        for (size_t i = 0; (string = string_at(&out->declarations[out->count], i)); i++)
            out->strings[out->count][i] = text_of("%s", *string ? *string : "");
    }
}

bool describe_file(kernel_file *file) {
    description *found = shared_allocate(sizeof *found);
    found->file = file;
    worker_end end = worker_run(describe, found, NULL);
    bool ok = end.finished ? found->opened || FAILED(&file->problem, "%s", found->why.s)
                           : FAILED(&file->problem, "did not load: it %s", end.why.s);
    for (size_t k = 0; ok && k < found->count; k++) {
        isalab_variant *d = APPEND(file->declarations, file->count);
        *d = found->declarations[k];
        d->source = file->path;
        const char **string;
        for (size_t i = 0; (string = string_at(d, i)); i++)
            *string = *string ? new_text("%s", found->strings[k][i].s) : NULL;
    }
    shared_free(found, sizeof *found);
    return ok;
}

/* Usage: survivors check --reference FILE --load MUTANT...
 * Makes the sweep of `isalab check` for each mutant on the seeds 1 to 3, and prints those that pass, with the
 * first such seed. It stops a sweep at its first wrong answer and looks for no cause, which makes it many
 * times quicker than `check`. */
#include "check/declaration.h"
#include "cli/commands.h"
#include "platform/cpu.h"
#include <stdio.h>

enum { SEEDS = 3 };

static void try_mutant(const variant *v, call_options calls) {
    calls.trying.stops_at_failure = true;
    for (calls.seed = 1; calls.seed <= SEEDS; calls.seed++) {
        sweep *s = experiment(v, calls, NULL, 0);
        bool survives = !sweep_failed(s);
        if (survives)
            printf("%s %s %u\n", v->file->path, s->skipped.s[0] ? "skipped" : "passed", calls.seed);
        shared_free(s, sizeof *s);
        if (survives)
            return;
    }
}

int main(int argc, char *argv[]) {
    options o = {0};
    error e = {0};
    if (!cpu_open(&e) || !options_parse(&o, CHECK, argc - 1, argv + 1, &e) || !registry_open(&e)) {
        fprintf(stderr, "%s\n", e.text);
        return EXIT_USAGE;
    }
    load_files(&o.load, (settler){0});
    for (size_t i = 0; i < variant_count(); i++) {
        const variant *v = variant_at(i);
        if (v->file && is_broken(v->file))
            printf("%s unbuilt %s\n", v->file->path, v->file->problem.text);
        else if (v->file)
            try_mutant(v, o.run.calls);
    }
    options_free(&o);
    return EXIT_DONE;
}

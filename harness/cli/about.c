/* The command doctor, and --version. */
#include "cli/commands.h"

#include "doctor/findings.h"
#include "results/survey.h"
#include <stdio.h>

void print_version(void) {
    facts f = {0};
    survey_build(&f);
    printf("isalab %s\ncommit %s; results format %d\nbuilt with %s, and %s%s\n", facts_get(&f, "version"),
           facts_get(&f, "commit"), RESULTS_FORMAT, facts_get(&f, "cc"),
           *facts_get(&f, "nvcc") ? "nvcc " : "no CUDA", facts_get(&f, "nvcc"));
    facts_free(&f);
}

bool command_doctor(const options *o, error *e) {
    (void)o;
    facts machine = {0};
    findings f = {{0}};
    print_version();
    putchar('\n');
    survey_machine(&machine);
    find_kernels(&f, &machine);
    find_tools(&f);
    find_noise(&f);
    facts_free(&machine);
    printf("\nMissing: %zu. Absent, and not needed for the CPU's lab: %zu. Causes of noise: %zu.\n",
           f.count[MISSING], f.count[ABSENT], f.count[NOISY]);
    return !f.count[MISSING] || FAILED(e, "something that the lab needs is missing; its remedy is above");
}

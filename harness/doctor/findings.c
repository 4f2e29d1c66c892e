/* Prints a finding, and counts it. */
#include "doctor/findings.h"

#include <stdio.h>
#include <string.h>

void add_finding(findings *f, finding_kind kind, const char *topic, const char *what, const char *remedy) {
    static const char *const names[FINDING_KINDS] = {"ok", "absent", "noisy", "MISSING"};
    f->count[kind]++;
    printf("%-8s%s: %.*s\n", names[kind], topic, (int)strcspn(what, "\n"), what);
    if (kind != FINE)
        printf("%-8sremedy: %s\n", "", remedy);
}

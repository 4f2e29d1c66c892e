/* What `isalab doctor` finds: a line for each thing, and under it the remedy. */
#pragma once

#include "results/facts.h"

typedef enum {
    FINE,
    ABSENT, /* some rows or a feature are lost */
    NOISY,
    MISSING, /* the lab cannot be done */
    FINDING_KINDS
} finding_kind;

typedef struct {
    size_t count[FINDING_KINDS];
} findings;

/* The remedy is not printed for FINE. Only the first line of `what` is. */
void add_finding(findings *f, finding_kind kind, const char *topic, const char *what, const char *remedy);

void find_tools(findings *f);
void find_kernels(findings *f, const facts *machine);
void find_noise(findings *f);

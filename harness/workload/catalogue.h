/* The catalogue says what a built-in workload's signature cannot: where it stands in lists, and how the lab
 * measures it. Its entries are in workloads/lab/catalogue.c, since the harness names no workload. */
#pragma once

#include "workload/element.h"

struct workload;

typedef struct {
    const char *workload;   /* NULL for a workload that the catalogue does not have */
    bool in_lab;            /* `run` measures it without being asked to */
    element_type lab_type;  /* the lab measures every variant in this type, or with SAME_TYPE in all */
    element_type peer_type; /* the lab measures the tuned and peer variants in this type too */
    double operations;      /* for each element, on the roofline of results that state no flops */
} catalogue_entry;

/* The entries are in the order of lists and reports, and end with an empty one. */
extern const catalogue_entry catalogue[];

/* A user's own workload gets the empty entry, even if it has a built-in one's name. So does NULL. */
const catalogue_entry *catalogue_entry_of(const struct workload *w);

/* --reference: a workload from a file outside the tree. */
#pragma once

#include "base/error.h"
#include "workload/workload.h"

typedef struct {
    const char *given;        /* FILE or FILE:FUNCTION, as it was typed; NULL without --reference */
    const workload *workload; /* the rest is set by reference_file_load */
    text path;                /* without its function */
    int header;               /* the path of its <isalab/NAME.h> */
    char *definition;         /* see definition_in */
    text summary;             /* changes when the file does, or any that it includes */
} reference_file;

/* Builds and probes it, and makes it the only workload. `include` is a folder of headers, or NULL. */
bool reference_file_load(reference_file *file, const char *include, error *e);

/* Proves kernels right on many small problems, before any is timed on a large one. */
#pragma once

#include "check/sweep.h"

typedef enum { PENDING, PASS, FAIL, SKIP } verdict;
extern const char *const verdict_names[];

#define ONLY_SIMULATED "it passed on the simulator, which gives no time"

typedef struct {
    verdict verdict;
    text reason;                    /* for a failure, its first finding */
    text library;                   /* the version of the library that it calls, if any */
    text warning;                   /* or "" */
    verdict aspects[ASPECT_COUNT];  /* SKIP where other faults, or the machine, kept one from being judged */
    finding findings[ASPECT_COUNT]; /* one for each mistake, smallest n first; `what` begins "at " */
    size_t finding_count;
    bool may_be_timed_leniently; /* it failed, but has code to call that does not always hang */
    bool is_simulated;           /* only the simulator has run it, and so it gets no time */
    bool reference_failed;       /* which is why it was skipped */
} check_result;

/* A result for each variant_at(i), PENDING if it was not chosen, for the caller to free.
 * `show`, which may be NULL, is given each as it becomes known. */
check_result *check_variants(const bool chosen[], const call_options *options,
                             void (*show)(const variant *, const check_result *, const void *),
                             const void *context);

/* False if the reference itself failed in any of them. */
bool reference_held(const check_result results[], error *e);
/* Its error, for a result in which it did. */
bool refuse_reference(const variant *v, const check_result *result, error *e);

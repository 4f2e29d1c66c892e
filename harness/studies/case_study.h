/* A case study answers a question about a workload, on a page that `isalab study` writes. If it re-creates a
 * public report of a performance problem, its descriptor says what that claims, in terms of our own cells. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* One measured time, in the lab's type. */
typedef struct {
    const char *variant;
    size_t n;              /* in a ratio, 0 for the largest at which both were timed */
    const char *step;      /* NULL for the whole call */
    const char *case_name; /* NULL for the first */
    const char *workload;  /* likewise, of those that share the study */
} timing;
// clang-format off
#define ANY_SIZE(variant, name) {variant, .case_name = (name)}
// clang-format on

typedef struct {
    const char *what;
    timing ours;
    double seconds;
} reported_time;

/* A claim that one time is some multiple of another. */
typedef struct {
    const char *claim;
    timing over, under;
    double reported;
    double at_least; /* below this, the effect does not appear */
} reported_effect;

/* Two times that differ for one reason alone. */
typedef struct {
    const char *what;
    timing slower, faster;
} cause;

/* The same for two variants, in every case. */
typedef struct {
    const char *what, *without, *with;
} gain;

/* Workloads with the same study share a page, which has the first one's name. */
typedef struct case_study {
    const char *title, *question;
    const char *source, *address; /* the report's name, and its URL; NULL without a report */
    const char *reported_on;      /* a sentence on its hardware */
    size_t smallest, largest;     /* the first case's sizes, doubling; 0 for only those with targets */
    bool by_case;                 /* its cases are different problems, which the page sets side by side */
    /* It asks when the GPU is worth the transfer. So it is also timed end to end, and the other workloads
     * join it on one roofline. */
    bool weighs_transfers;
    const reported_time *times; /* only with a report; each list ends with a NULL */
    const reported_effect *effects;
    const cause *causes;      /* likewise, and only by case; may be NULL */
    const char *const *notes; /* how to read the page; they may hold no measurement */
    const gain *gains;        /* only by case; ends with a NULL, or is NULL */
    /* Only by case; each may be NULL. With the first, the page has tables of what GPU kernels prepare, in
     * time and in bytes. The second explains the kernels' own sides of cache block. */
    const char *about_indices, *about_sides;
} case_study;

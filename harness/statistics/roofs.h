/* A cell under the two roofs of the roofline model: its memory's rate, and the peak of its arithmetic. */
#pragma once

#include "statistics/result_set.h"

/* A figure that is not known is 0. */
typedef struct {
    double intensity;      /* operations a byte */
    double gop_per_s;      /* the cell's own */
    double memory;         /* GB/s */
    double compute;        /* as gop_per_s, */
    const char *peak_type; /* in this type */
    bool is_compute_bound; /* at its intensity, that or tensor_peak is the lower roof */
    double share;          /* of the lower roof; NaN if that is not known */
} roofs;

roofs roofs_over(const section *in, const series *line, const point *p);
/* The peak of the unit for matrices that can take a kernel past `compute`, as gop_per_s: a GPU's tensor cores
 * in TF32, or the best bare rate of a CPU kernel's own unit. 0 if it is not known, or the cell is not of f32.
 */
double tensor_peak(const series *line, const point *p);
/* Whether the section is best read by its arithmetic and its dimensions, and not by its bytes and elements.
 */
bool is_compute_bound(const section *in);
bool any_is_compute_bound(const result_set *s);
/* "GFLOP/s", or for integers and nominal operations "GOP/s". */
const char *operations_unit(const section *in);

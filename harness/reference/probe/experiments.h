/* The probe's experiments, in the order in which probe.c makes them. Each writes what it finds into the
 * reference's traits. An error's words follow the name of the function. */
#pragma once

#include "base/error.h"
#include "reference/probe/trial.h"

/* lengths.c: without a dimension, each array that has no stated length is first made long enough. */
bool find_fixed_lengths(trial *t, error *e);
/* domain.c: which inputs may be negative or zero, and at which scales the reference has answers. */
bool find_domain(trial *t, error *e);
bool find_scales(trial *t, error *e);
/* trace.c */
void find_constants(trial *t);
/* lengths.c: shortens each array that has no stated length, if the reference needs only a constant or some
 * dimensions of it; and finds the least of each dimension. */
bool find_lengths(trial *t, error *e);
/* outputs.c: which arrays it changes, which of those it also reads, and which inputs make no difference. */
bool find_outputs(trial *t, error *e);
void find_split(trial *t);
/* product.c: finds which dimensions are the sides, and holds the reference to the judge of products. */
bool confirm_product(trial *t, error *e);

/* The rest need the workload's arrays as the traits have them. */
/* timing.c: how its time grows, and data on which it reads all of its inputs. */
bool find_growth(trial *t, error *e);
/* strength.c: plants that decide the answer, and a size at which rounding swamps it. */
void find_plants(trial *t);
void find_weak_size(trial *t);

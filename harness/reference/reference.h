/* A workload that a C function defines. Its prototype and pragmas are in an isalab_reference, and probe/
 * finds the rest by calling it. inputs/ fills its arrays, and judge/ holds kernels to its answers. */
#pragma once

#include "reference/inputs/recipe.h"
#include "workload/dimensions.h"

enum { NO_SPLIT = -1, MOST_CONSTANTS = 96, MOST_PLANTS = 3 };
enum { SIDE_M, SIDE_N, SIDE_K, SIDE_COUNT };

typedef struct {
    bool is_output, is_also_read;
    bool is_idle; /* an input that never changed the answer */
    bool lacks_negatives, lacks_zeros;
    /* Without a stated length, an array has `constant` times the dimensions that have a bit here, and `extra`
     * more elements. */
    size_t constant, extra;
    unsigned dimensions;
    double base; /* its length when every dimension is 0 */
} parameter_traits;

/* The time of the oracle at one size, and the power of the size with which it grows. */
typedef struct {
    double size, flops, seconds, exponent;
} growth;

/* What the probe finds. It is plain data, since a worker finds it. */
typedef struct {
    parameter_traits parameters[MAX_PARAMETERS + 1]; /* the last is the result */
    size_t least[ISALAB_MAX_RANK];                   /* below this, a dimension has no answer */
    int split; /* the dimension along which pieces of a call are calls of their own, or NO_SPLIT */

    unsigned dropped_exponents, dropped_widths; /* a bit for each step of the ladders in recipe.h */
    bool only_selects;                          /* it rounds nothing on real data, as a maximum does */
    bool rounds;                                /* even on exact data */
    bool wraps;                                 /* its signed integers overflow even on exact data */
    long double constants[MOST_CONSTANTS];
    recipe plants[MOST_PLANTS]; /* in these, the one planted element decides the answer */
    size_t constant_count, plant_count;

    recipe timed;
    bool has_timed_recipe; /* on exact data it would stop early */
    bool reads_a_part;     /* even on the timed data */
    growth on_timed_data, at_worst;
    double debug_slowdown;
    double reshape_seconds; /* of `before`, for each element */

    size_t weak_size;   /* one at which most of this output is smaller than its allowance; or 0 */
    size_t weak_output; /* the number of its parameter */

    size_t sides[SIDE_COUNT]; /* of a product: which dimension each is */
    bool has_special_products;
} traits;

typedef struct reference {
    workload workload;
    const isalab_reference *builds[TYPE_COUNT][ISALAB_BUILDS];
    const isalab_reference *described;  /* any of them */
    size_t dimensions[ISALAB_MAX_RANK]; /* which parameters those are */
    size_t parameter_of[MAX_ARRAYS];
    bool is_probed;
    traits traits;
    text about, inputs;
} reference;

static inline const reference *reference_of(const problem *p) {
    return p->workload->own;
}

/* The number that is_stated and fact_of take for the function itself, and that a returned struct has. */
#define THE_FUNCTION(r) ((r)->described->count)

static inline const isalab_parameter *described_parameter(const reference *r, size_t number) {
    return number < THE_FUNCTION(r) ? &r->described->parameters[number] : &r->described->result;
}

static inline bool is_stated(const reference *r, size_t number, int fact) {
    return described_parameter(r, number)->stated >> fact & 1;
}

/* The value of an expression for this problem's integers; 0 if it is not stated. */
static inline double fact_of(const problem *p, size_t number, int fact) {
    long long values[MAX_PARAMETERS];
    memcpy(values, p->scalars, sizeof values);
    return reference_of(p)->builds[p->type][ISALAB_ORACLE]->evaluate(number, fact, values);
}

/* How many parameters have this mark of isalab/reference.h. */
static inline size_t count_marked(const reference *r, unsigned wanted) {
    size_t count = 0;
    for (size_t i = 0; i < THE_FUNCTION(r); i++)
        count += (r->described->parameters[i].marks & wanted) != 0;
    return count;
}

static inline bool has_stage(const reference *r, int stage) {
    return r->described->stage_names[stage] != NULL;
}

/* Brings the workload's arrays, data and hooks into line with the traits. */
void reference_apply_traits(reference *r);

/* sweep.c: the hook `list`, and the workload's plain shape. */
void reference_list(sweep_list *list);
isalab_shape plain_dimensions(const reference *r);

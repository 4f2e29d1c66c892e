/* What kind of data a call gets: a pattern, a kind of values and a scale. It follows from the problem's
 * dataset, its draw and the seed, so the same --call gives the same data. docs/check-method.md has the list.
 */
#pragma once

#include "workload/problem.h"

typedef enum {
    UNIFORM,
    NEGATIVE,
    POSITIVE,
    ASCENDING,
    DESCENDING,
    CONSTANT, /* the same in every array */
    PLANTED,  /* that, but for one element */
    MIXED,    /* each array has a pattern of its own, from those before PLANTED */
    SPARSE
} pattern;

typedef enum {
    SMALL_WHOLE, /* DATA_EXACT */
    FEW_VALUES,  /* DATA_ZEROS */
    REALS,       /* every bit of a float is used; integers are whole in any case */
    WHOLE_NUMBERS,
    HALVES,
    CONSTANTS, /* half are at or next to the recipe's focus */
    SPECIALS,  /* reals, with NaN and infinities where the pragma allows them */
    WIDE_REALS
} texture;

typedef enum { ANY_LEVEL, TOP, BOTTOM, AT_ZERO, AT_ONE, LEVEL_KINDS } constant_level;
typedef enum { FIRST, LAST, IN_THE_TAIL, AT_A_BLOCKS_EDGE, ANYWHERE, IN_A_LANE, NOWHERE } plant_place;

typedef struct {
    pattern pattern;
    texture texture;
    int exponent, width; /* floats are at most 2^exponent, and integers below 2^width */
    long double focus;
    size_t lane;
    constant_level level;
    plant_place place;
    uint32_t choices;  /* for what is the same at every size, such as a constant's value */
    uint32_t seed;     /* for the elements */
    bool fills_ranges; /* a stated range is used whole, whatever the exponent and the width */
    bool plants_below;
    bool is_last; /* if this has no right answer, nothing else is tried */
} recipe;

/* The ladders of scales. The last exponent stands for nearly the largest float of each type. */
enum { EXPONENT_STEPS = 9, TINY_STEP = 0, UNIT_STEP = 3, LARGE_STEP = 7, HUGE_STEP = 8, WIDTH_STEPS = 14 };
enum { SMALL_WIDTH = 3 };
extern const int ladder_exponents[EXPONENT_STEPS], ladder_widths[WIDTH_STEPS];

/* The draws from 1 are a fixed table. Then each of the reference's plants goes through the lanes. */
enum { TABLED_DRAWS = 12, PLANT_LANES = 32 };

/* Whether any input is a float, and the bits of the widest that is an integer. */
bool has_float_inputs(const problem *p);
int widest_integer_input(const problem *p);

/* As it is before any redraw, and with no focus. */
recipe first_recipe(const problem *p);
void focus_recipe(const problem *p, recipe *r);
recipe recipe_of(const problem *p);
/* Data of the same scale, whose rounding shows how far a right kernel may be off on p's. From 0. */
recipe twin_recipe(const recipe *r, size_t number);
/* Whether its floats use all their bits, so that only its constants lie on a threshold, or others by chance.
 */
bool has_real_values(const recipe *r);

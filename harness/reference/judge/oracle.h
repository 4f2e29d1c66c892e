/* A reference's right answer to a problem. allowance.h says how far from it a right kernel may be. */
#pragma once

#include "reference/call.h"
#include <pthread.h>

enum { THE_RESULT = MAX_ARRAYS };

/* One field of an output array, or the returned number. Each has an allowance of its own. */
typedef struct {
    size_t array; /* or THE_RESULT */
    element_field field;
    size_t length;
    size_t start;   /* of its first number, in bytes from the start of an answer */
    size_t marks;   /* where its elements begin in `unsteady` */
    double gap;     /* the most by which rounding has been seen to move an element */
    double largest; /* of the magnitudes seen; only with a tolerance */
    bool is_noise;  /* rounding alone decides it */
} output_column;

/* One allocation. An answer is a block of memory with all of the outputs and the result. */
typedef struct expectation {
    problem problem; /* with the arrays that were filled, of which a kernel may get copies */
    size_t answer_bytes, starts[THE_RESULT + 1];
    char *answer;
    unsigned char *unsteady; /* for each number, whether rounding can make it jump */
    size_t numbers;
    int flags;            /* that the reference raised */
    bool has_answer;      /* if not, the reference overflowed or made a NaN, and anything will do */
    bool may_overflow;    /* it does on like data, so a kernel that works in another order may on this */
    long double truth;    /* of the result; on DATA_UNIFORM there is only this */
    pthread_mutex_t lock; /* for what widening changes */
    size_t widenings;
    size_t column_count;
    output_column columns[];
} expectation;

/* From p's inputs, which it leaves as they are, as it does p's outputs. For the caller to free. */
expectation *expectation_of(const problem *p);

/* Room for another answer, for the caller to free. */
char *new_answer(const expectation *x);
/* Calls a build on p's inputs. p has the lengths of x's problem, and its outputs start as a kernel's do. */
call_end work_out(const expectation *x, const problem *p, int build, int rounding, char *answer);
/* Whether a call on this recipe's data gave an answer that a kernel can be held to. */
bool is_an_answer(const problem *p, const recipe *r, const call_end *end);

/* Gives p arrays of its own, which hold nothing yet; and frees them. */
void allocate_arrays(problem *p);
void free_arrays(problem *p);

/* So many numbers that are `stride` bytes apart, as doubles. */
enum { VALUES_A_BATCH = 512 };
void load_values(element_type type, const void *first, size_t stride, size_t count, double values[]);
/* What an output of this type holds where nothing was written. */
double poison_value(element_type type);

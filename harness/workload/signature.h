/* The parts of a workload's signature: what a kernel is given, and what it gives back. */
#pragma once

#include "workload/element.h"
#include <isalab/reference.h>

typedef struct {
    const char *name;
    enum { ARRAY, DIMENSION, SCALAR, POINTER } kind;
    element_type type;    /* of an array, that of its elements; of a struct, that of its first field */
    const char *spelling; /* that type in C, as the reference writes it; NULL for a case study */
    bool is_const;
} parameter;
// clang-format off
#define COUNT_PARAMETER {"n", DIMENSION, .type = U64}
// clang-format on

typedef struct {
    const char *name;
    element_type type;
    const isalab_record *record; /* the fields of its elements; NULL if they are plain numbers */
    bool is_output;
    bool is_index;     /* it describes the problem, and is the same on all data */
    bool is_string;    /* its last element is its terminator */
    bool is_result;    /* it is no parameter, but the struct that the kernel returns */
    size_t reset_from; /* for an output that is also read: the array that it is reset to before each call */
} array_info;

/* An integer that sizes the arrays, and the values that it may take. */
typedef struct {
    const char *name;
    size_t least, multiple;
    bool is_power_of_two;
} dimension_rule;

typedef enum { NOTHING, A_NUMBER, A_NUMBER_ON_THE_CPU, A_STRUCT } result_kind;

/* One number of each element of an array. An array of plain numbers has one field, whose name is "". */
typedef struct {
    const char *name; /* such as ".g" */
    element_type type;
    size_t offset, stride; /* in bytes */
} element_field;

/* The types of array elements, scalars and results.
 *
 * A value of any type travels as 64 bits: an integer extended by its sign, or a float's own bits. */
#pragma once

#include "base/text.h"
#include <stdint.h>

/* A parameter of SAME_TYPE has the type that its kernel was declared for. */
typedef enum { SAME_TYPE, I32, F32, F64, I64, I8, I16, U8, U16, U32, U64, TYPE_COUNT } element_type;
extern const char *const type_names[TYPE_COUNT];
extern const char *const c_type_names[TYPE_COUNT];

static inline size_t type_size(element_type type) {
    static const unsigned char sizes[TYPE_COUNT] = {0, 4, 4, 8, 8, 1, 2, 1, 2, 4, 8};
    return sizes[type];
}

static inline bool is_float(element_type type) {
    return type == F32 || type == F64;
}

static inline bool is_unsigned(element_type type) {
    return type >= U8;
}

static inline element_type resolved(element_type type, element_type of_kernel) {
    return type == SAME_TYPE ? of_kernel : type;
}

/* TYPE_COUNT if there is none. */
element_type type_named(const char *name);
/* Likewise. */
element_type type_with(size_t bytes, bool is_a_float, bool is_signed);
/* A C type's name for a kernel's source, which may be C++, or with `on_gpu` CUDA. */
const char *portable_spelling(const char *spelling, bool on_gpu);
/* "i32, f32 or f64", from a bit for each type. */
text types_text(unsigned types);

/* The element at this address, as its 64 bits or as a number. */
uint64_t element_load(element_type type, const void *element);
double element_value(element_type type, const void *element);
/* Integers wrap. */
uint64_t element_bits(element_type type, double value);
/* As C converts a value. */
uint64_t element_convert(uint64_t bits, element_type from, element_type to);
/* With digits enough to tell it from its neighbours. */
text element_text(element_type type, uint64_t bits);
/* Integers wrap, and floats are rounded once. */
uint64_t element_sum(element_type type, const uint64_t terms[], size_t count);

/* The types that a workload's arrays may have. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum { I32, F32, F64, TYPE_COUNT } element_type;
extern const char *const type_names[TYPE_COUNT];

static inline size_t type_size(element_type type) {
    return type == F64 ? 8 : 4;
}

/* TYPE_COUNT if there is none. */
element_type type_named(const char *name);
/* The element at this address. */
double element_value(element_type type, const void *element);
/* The bits of an element with this value, as an argument. */
uintptr_t element_bits(element_type type, double value);

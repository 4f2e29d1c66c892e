/* The types that a workload's arrays may have. */
#pragma once

#include <stddef.h>

typedef enum { I32, F32, F64, TYPE_COUNT } element_type;
extern const char *const type_names[TYPE_COUNT];

static inline size_t type_size(element_type type) {
    return type == F64 ? 8 : 4;
}

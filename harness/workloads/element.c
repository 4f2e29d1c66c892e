#include "workloads/element.h"

#include "base/text.h"

const char *const type_names[TYPE_COUNT] = {"i32", "f32", "f64"};

element_type type_named(const char *name) {
    element_type type = I32;
    while (type < TYPE_COUNT && !same(type_names[type], name))
        type++;
    return type;
}

typedef union {
    int32_t i32;
    float f32;
    double f64;
    uintptr_t bits;
} any_element;

double element_value(element_type type, const void *element) {
    any_element e = {.bits = 0};
    memcpy(&e, element, type_size(type));
    return type == I32 ? e.i32 : type == F32 ? (double)e.f32 : e.f64;
}

uintptr_t element_bits(element_type type, double value) {
    any_element e = {.bits = 0};
    if (type == I32)
        e.i32 = (int32_t)(int64_t)value;
    else if (type == F32)
        e.f32 = (float)value;
    else
        e.f64 = value;
    return e.bits;
}

#include "workload/element.h"

#include <inttypes.h>
#include <math.h>

const char *const type_names[TYPE_COUNT] = {"T",   "i32", "f32", "f64", "i64", "i8",
                                            "i16", "u8",  "u16", "u32", "u64"};
const char *const c_type_names[TYPE_COUNT] = {"T",        "int32_t",  "float",   "double",
                                              "int64_t",  "int8_t",   "int16_t", "uint8_t",
                                              "uint16_t", "uint32_t", "uint64_t"};

element_type type_named(const char *name) {
    element_type type = I32;
    while (type < TYPE_COUNT && !same(type_names[type], name))
        type++;
    return type;
}

element_type type_with(size_t bytes, bool is_a_float, bool is_signed) {
    element_type type = I32;
    while (type < TYPE_COUNT && (type_size(type) != bytes || is_float(type) != is_a_float ||
                                 (!is_a_float && is_unsigned(type) == is_signed)))
        type++;
    return type;
}

/* C++ has no _Bool, and a GPU's code no _Complex. */
const char *portable_spelling(const char *spelling, bool on_gpu) {
    if (on_gpu && strstr(spelling, "_Complex"))
        return strstr(spelling, "float") ? "float2" : "double2";
    return same(spelling, "_Bool") ? "bool" : spelling;
}

text types_text(unsigned types) {
    text list = {""};
    for (element_type type = I32; type < TYPE_COUNT; type++)
        if (types >> type & 1)
            text_join(&list, types >> type > 1 ? ", " : " or ", type_names[type]);
    return list;
}

typedef union {
    float f32;
    double f64;
    uint64_t bits;
} any_element;

uint64_t element_load(element_type type, const void *element) {
    uint64_t bits = 0;
    size_t unused = 64 - 8 * type_size(type);
    memcpy(&bits, element, type_size(type));
    return is_float(type) || is_unsigned(type) ? bits : (uint64_t)((int64_t)(bits << unused) >> unused);
}

double element_value(element_type type, const void *element) {
    any_element e = {.bits = element_load(type, element)};
    if (is_float(type))
        return type == F32 ? (double)e.f32 : e.f64;
    return is_unsigned(type) ? (double)e.bits : (double)(int64_t)e.bits;
}

uint64_t element_bits(element_type type, double value) {
    any_element e = {.bits = 0};
    if (type == F32)
        e.f32 = (float)value;
    else if (type == F64)
        e.f64 = value;
    else
        e.bits = (uint64_t)(int64_t)value;
    return element_load(type, &e);
}

uint64_t element_convert(uint64_t bits, element_type from, element_type to) {
    if (!is_float(from) && !is_float(to))
        return element_load(to, &(uint64_t){element_load(from, &bits)});
    const double value = element_value(from, &bits);
    return element_bits(to, is_float(to) || fabs(value) < 0x1p63 ? value : -0x1p63);
}

text element_text(element_type type, uint64_t bits) {
    if (is_float(type))
        return text_of("%.*g", type == F32 ? 10 : 17, element_value(type, &bits));
    bits = element_load(type, &bits);
    return is_unsigned(type) ? text_of("%" PRIu64, bits) : text_of("%" PRId64, (int64_t)bits);
}

uint64_t element_sum(element_type type, const uint64_t terms[], size_t count) {
    uint64_t whole = 0;
    double real = 0;
    for (size_t i = 0; i < count; i++) {
        whole += terms[i];
        real += is_float(type) ? element_value(type, &terms[i]) : 0;
    }
    return is_float(type) ? element_bits(type, real) : element_load(type, &whole);
}

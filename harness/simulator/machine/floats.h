/* What each floating-point instruction gives for one lane, in the CPU's rounding mode.
 *
 * Every type is worked out as a double and then rounded. For a sum, a product, a quotient or a square root,
 * that gives the same bits as rounding once, because a double has more than twice the digits. Where a GPU
 * only approximates a function, as in ex2.approx, the result here is the rounded true value. */
#pragma once

#include "simulator/machine/integers.h"
#include <float.h>
#include <math.h>

/* conversions.c */
double half_value(uint16_t bits);
uint16_t half_bits(double value);
uint64_t converted(const instruction *i, uint64_t bits);
/* For any type and any modifiers. */
uint64_t any_float_result(const instruction *i, opcode op, uint64_t a, uint64_t b, uint64_t c);

ALWAYS_INLINE double float_value(uint64_t bits, ptx_type t) {
    const union {
        uint32_t bits;
        float value;
    } single = {(uint32_t)bits};
    const union {
        uint64_t bits;
        double value;
    } whole = {bits};
    return t == T_F64 ? whole.value : t == T_F32 ? (double)single.value : half_value((uint16_t)bits);
}

ALWAYS_INLINE uint64_t float_bits(double value, ptx_type t) {
    const union {
        float value;
        uint32_t bits;
    } single = {(float)value};
    const union {
        double value;
        uint64_t bits;
    } whole = {value};
    return t == T_F64 ? whole.bits : t == T_F32 ? single.bits : half_bits(value);
}

ALWAYS_INLINE double least_normal(ptx_type t) {
    return t == T_F64 ? DBL_MIN : t == T_F32 ? (double)FLT_MIN : 0x1p-14;
}

/* These two follow the flags FLUSHES and SATURATES. */
ALWAYS_INLINE double modified_value(uint64_t bits, ptx_type t, unsigned flags) {
    const double value = float_value(bits, t);
    return flags & FLUSHES && fabs(value) < least_normal(t) ? copysign(0, value) : value;
}

ALWAYS_INLINE uint64_t modified_bits(double value, ptx_type t, unsigned flags) {
    const uint64_t bits = float_bits(!(flags & SATURATES) ? value : value > 1 ? 1 : value > 0 ? value : 0, t);
    return flags & FLUSHES ? float_bits(modified_value(bits, t, flags), t) : bits;
}

/* Those that end in U are also true if either is NaN. */
ALWAYS_INLINE bool compare_floats(mode how, double a, double b) {
    const bool less = a<b, greater = a> b, equal = a == b, is_ordered = less | greater | equal;
    switch (how) {
    case M_EQ:
    case M_NEU:
        return equal == (how == M_EQ);
    case M_NE:
    case M_EQU:
        return (less | greater) == (how == M_NE);
    case M_LT:
    case M_GEU:
        return less == (how == M_LT);
    case M_LE:
    case M_GTU:
        return (less | equal) == (how == M_LE);
    case M_GT:
    case M_LEU:
        return greater == (how == M_GT);
    case M_GE:
    case M_LTU:
        return (greater | equal) == (how == M_GE);
    default:
        return is_ordered == (how == M_NUM);
    }
}

/* A NaN loses to a number, and -0 is less than 0. */
ALWAYS_INLINE double lesser_or_greater(opcode op, double a, double b) {
    const bool is_a_less = a < b || (a == b && signbit(a));
    return isnan(a) ? b : isnan(b) || is_a_less == (op == OP_MIN) ? a : b;
}

ALWAYS_INLINE double float_operation(opcode op, ptx_type t, double a, double b, double c) {
    switch (op) {
    case OP_ADD:
        return a + b;
    case OP_SUB:
        return a - b;
    case OP_MUL:
        return a * b;
    case OP_MAD:
        return t == T_F32 ? (double)fmaf((float)a, (float)b, (float)c) : fma(a, b, c);
    case OP_DIV:
        return a / b;
    case OP_NEG:
        return -a;
    case OP_ABS:
        return fabs(a);
    case OP_MIN:
    case OP_MAX:
        return lesser_or_greater(op, a, b);
    case OP_COPYSIGN:
        return copysign(b, a);
    case OP_RCP:
        return 1 / a;
    case OP_SQRT:
        return sqrt(a);
    case OP_RSQRT:
        return 1 / sqrt(a);
    case OP_SIN:
        return sin(a);
    case OP_COS:
        return cos(a);
    case OP_LG2:
        return log2(a);
    case OP_EX2:
        return exp2(a);
    default:
        return tanh(a);
    }
}

/* For f32 and f64. */
ALWAYS_INLINE uint64_t float_result(opcode op, ptx_type t, mode how, unsigned flags, uint64_t a, uint64_t b,
                                    uint64_t c) {
    const double x = modified_value(a, t, flags), y = modified_value(b, t, flags);
    return op == OP_SETP ? compare_floats(how, x, y)
                         : modified_bits(float_operation(op, t, x, y, modified_value(c, t, flags)), t, flags);
}

/* Halves, conversions between types, and the floating-point instructions that have no loop of their own. */
#include "simulator/machine/floats.h"

#include <fenv.h>

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7C00, HALF_NAN = 0x7FFF, HALF_DIGITS = 10, HALF_BIAS = 15 };

double half_value(uint16_t bits) {
    const int exponent = (bits & HALF_INFINITY) >> HALF_DIGITS, fraction = bits & ((1 << HALF_DIGITS) - 1);
    const double size = (bits & HALF_INFINITY) == HALF_INFINITY ? (fraction ? (double)NAN : HUGE_VAL)
                        : exponent ? ldexp(fraction + (1 << HALF_DIGITS), exponent - HALF_BIAS - HALF_DIGITS)
                                   : ldexp(fraction, 1 - HALF_BIAS - HALF_DIGITS);
    return bits & HALF_SIGN ? -size : size;
}

/* The value is scaled so that its last digit is the units, and rounded there. A carry out of the fraction
 * raises the exponent, as it should. */
uint16_t half_bits(double value) {
    const int sign = signbit(value) ? HALF_SIGN : 0;
    if (!isfinite(value))
        return (uint16_t)(isnan(value) ? HALF_NAN : sign | HALF_INFINITY);
    const int exponent = fabs(value) < 0x1p-14 ? 1 - HALF_BIAS : ilogb(value);
    const int bits = (exponent + HALF_BIAS - 1) * (1 << HALF_DIGITS) +
                     (int)fabs(nearbyint(ldexp(value, HALF_DIGITS - exponent)));
    const int way = fegetround();
    const bool stays_finite = way == FE_TOWARDZERO || way == (sign ? FE_UPWARD : FE_DOWNWARD);
    return (uint16_t)(sign | (bits < HALF_INFINITY ? bits : HALF_INFINITY - stays_finite));
}

/* In a conversion, .ftz applies only to an f32. */
static unsigned modifiers_for(const instruction *i, ptx_type t) {
    return i->opcode == OP_CVT && t != T_F32 ? i->flags & ~(unsigned)FLUSHES : i->flags;
}

static double operand_value(const instruction *i, uint64_t bits, ptx_type t) {
    return modified_value(bits, t, modifiers_for(i, t));
}

static uint64_t result_bits(const instruction *i, double value, ptx_type t) {
    return modified_bits(value, t, modifiers_for(i, t));
}

static bool is_of_class(mode which, double value, ptx_type t) {
    const bool is_subnormal = value != 0 && fabs(value) < least_normal(t);
    return which == M_FINITE      ? isfinite(value)
           : which == M_INFINITE  ? isinf(value) != 0
           : which == M_NORMAL    ? isfinite(value) && !is_subnormal
           : which == M_SUBNORMAL ? is_subnormal
                                  : compare_floats(which, value, value);
}

static uint64_t one_result(const instruction *i, opcode op, ptx_type t, ptx_type from,
                           const uint64_t bits[3]) {
    if (!is_float_type(from))
        return !compare_integers(i->mode, from, extended(bits[0], from), extended(bits[1], from)) ? 0
               : is_float_type(t) ? float_bits(1, t)
                                  : UINT32_MAX;
    const double a = operand_value(i, bits[0], from), b = operand_value(i, bits[1], from);
    if (op == OP_TESTP)
        return is_of_class(i->mode, a, t);
    if (op == OP_SETP || op == OP_SET)
        return !compare_floats(i->mode, a, b)     ? 0
               : op == OP_SET && is_float_type(t) ? float_bits(1, t)
                                                  : UINT32_MAX;
    return result_bits(i, float_operation(op, t, a, b, operand_value(i, bits[2], from)), t);
}

uint64_t any_float_result(const instruction *i, opcode op, uint64_t a, uint64_t b, uint64_t c) {
    if (i->source_type != T_F16X2)
        return one_result(i, op, i->type, i->source_type, (uint64_t[]){a, b, c});
    const ptx_type t = i->type == T_F16X2 ? T_F16 : T_U16;
    return (uint16_t)one_result(i, op, t, T_F16, (uint64_t[]){a, b, c}) |
           one_result(i, op, t, T_F16, (uint64_t[]){a >> 16, b >> 16, c >> 16}) << 16;
}

static uint64_t top_bit(ptx_type t) {
    const unsigned bits = 8 * bytes_in(t);
    return bits ? (uint64_t)1 << (bits - 1) : 1;
}

/* A long double holds any 64-bit integer exactly. */
static uint64_t clamped(long double value, ptx_type t) {
    const uint64_t top = top_bit(t);
    const long double least = is_signed_type(t) ? -(long double)top : 0;
    const long double most = is_signed_type(t) ? top - 1 : top - 1 + top;
    value = value < least ? least : value > most ? most : value;
    return value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
}

uint64_t converted(const instruction *i, uint64_t bits) {
    const ptx_type to = i->type, from = i->source_type;
    if (!is_float_type(from)) {
        const uint64_t whole = extended(bits, from);
        const long double exact = is_signed_type(from) ? (long double)(int64_t)whole : (long double)whole;
        if (is_float_type(to))
            return result_bits(i, to == T_F32 ? (double)(float)exact : (double)exact, to);
        return i->flags & SATURATES ? clamped(exact, to) : extended(whole, to);
    }
    double value = operand_value(i, bits, from);
    value = i->flags & ROUNDS_TO_INTEGER ? nearbyint(value) : value;
    if (is_float_type(to))
        return result_bits(i, value, to);
    if (isnan(value))
        return from == T_F64 || bytes_in(to) == 8 ? top_bit(to) : 0;
    return clamped((long double)value, to);
}

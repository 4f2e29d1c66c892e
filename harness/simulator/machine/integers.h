/* What each integer instruction gives for one lane. Where the opcode and the type are constants, the compiler
 * keeps only their own case, and can vectorise a loop over the lanes. */
#pragma once

#include "simulator/machine/state.h"

#define ALWAYS_INLINE __attribute__((always_inline)) static inline

/* bits.c: the instructions that are too rare to need that. The operands have been extended. */
uint64_t rare_integer_result(const instruction *i, uint64_t a, uint64_t b, uint64_t c, uint64_t d);

ALWAYS_INLINE bool is_less(ptx_type t, uint64_t a, uint64_t b) {
    if (bytes_in(t) == 4)
        return is_signed_type(t) ? (int32_t)a < (int32_t)b : (uint32_t)a < (uint32_t)b;
    return is_signed_type(t) ? (int64_t)a < (int64_t)b : a < b;
}

ALWAYS_INLINE bool compare_integers(mode how, ptx_type t, uint64_t a, uint64_t b) {
    const bool less = is_less(t, a, b), greater = is_less(t, b, a);
    switch (how) {
    case M_EQ:
    case M_NE:
        return (less | greater) == (how == M_NE);
    case M_LT:
    case M_GE:
        return less == (how == M_LT);
    default:
        return greater == (how == M_GT);
    }
}

/* A shift by more than the width is one by the width. */
ALWAYS_INLINE uint64_t shifted(opcode op, ptx_type t, uint64_t a, uint32_t by) {
    const uint32_t most = bytes_in(t) == 8 ? 63 : 31, limited = by < most ? by : most;
    if (most == 63)
        return op == OP_SHR && is_signed_type(t)
                   ? (uint64_t)((int64_t)a >> limited)
                   : (op == OP_SHL ? a << limited : a >> limited) & -(uint64_t)(by <= most);
    if (op == OP_SHR && is_signed_type(t))
        return (uint64_t)((int32_t)a >> limited);
    return (op == OP_SHL ? (uint32_t)a << limited : (uint32_t)a >> limited) & -(uint32_t)(by <= most);
}

/* PTX leaves division by zero undefined, and it must not trap. */
ALWAYS_INLINE uint64_t divided(opcode op, ptx_type t, uint64_t a, uint64_t b) {
    if (!b || (is_signed_type(t) && b == UINT64_MAX))
        return !b ? UINT64_MAX : op == OP_DIV ? -a : 0;
    if (!((a | b) >> 32))
        return op == OP_DIV ? (uint32_t)a / (uint32_t)b : (uint32_t)a % (uint32_t)b;
    if (is_signed_type(t))
        return (uint64_t)(op == OP_DIV ? (int64_t)a / (int64_t)b : (int64_t)a % (int64_t)b);
    return op == OP_DIV ? a / b : a % b;
}

ALWAYS_INLINE uint64_t high_half(ptx_type t, uint64_t a, uint64_t b) {
    if (bytes_in(t) < 8)
        return a * b >> 8 * bytes_in(t);
    return is_signed_type(t) ? (uint64_t)((__int128)(int64_t)a * (int64_t)b >> 64)
                             : (uint64_t)((unsigned __int128)a * b >> 64);
}

ALWAYS_INLINE uint64_t low_bits(uint64_t count) {
    return ~shifted(OP_SHL, T_U64, UINT64_MAX, (uint32_t)count);
}

ALWAYS_INLINE uint64_t insert_field(ptx_type t, uint64_t field, uint64_t into, uint32_t start,
                                    uint32_t length) {
    const uint64_t mask = shifted(OP_SHL, t, ~shifted(OP_SHL, t, UINT64_MAX, length), start);
    return (into & ~mask) | (shifted(OP_SHL, t, field, start) & mask);
}

/* The operands are as their registers hold them. */
ALWAYS_INLINE uint64_t integer_result(const instruction *i, opcode op, ptx_type t, mode how, uint64_t a,
                                      uint64_t b, uint64_t c, uint64_t d) {
    const uint64_t x = extended(a, t), y = extended(b, t);
    switch (op) {
    case OP_MOV:
        return a;
    case OP_SELP:
        return c ? a : b;
    case OP_ADD:
        return a + b;
    case OP_SUB:
        return a - b;
    case OP_MUL:
    case OP_MAD:
        return a * b + (op == OP_MAD ? c : 0);
    case OP_MUL_WIDE:
    case OP_MAD_WIDE:
        return x * y + (op == OP_MAD_WIDE ? c : 0);
    case OP_MUL_HIGH:
        return high_half(t, x, y);
    case OP_BFI:
        return insert_field(t, a, b, c & 0xFF, d & 0xFF);
    case OP_DIV:
    case OP_REM:
        return divided(op, t, x, y);
    case OP_NEG:
        return -a;
    case OP_ABS:
        return is_less(t, x, 0) ? -a : a;
    case OP_MIN:
        return is_less(t, x, y) ? a : b;
    case OP_MAX:
        return is_less(t, x, y) ? b : a;
    case OP_SETP:
        return compare_integers(how, t, x, y);
    case OP_AND:
        return a & b;
    case OP_OR:
        return a | b;
    case OP_XOR:
        return a ^ b;
    case OP_NOT:
        return ~a;
    case OP_SHL:
    case OP_SHR:
        return shifted(op, t, x, (uint32_t)b);
    default:
        return rare_integer_result(i, x, y, c, d);
    }
}

/* The rarer integer instructions: bit fields, bytes, high halves and carries. */
#include "simulator/machine/integers.h"

#include <sys/param.h>

/* add, sub and mad, with a carry or with saturation. */
static uint64_t long_sum(const instruction *i, uint64_t a, uint64_t b, uint64_t c, uint64_t carry) {
    const ptx_type t = i->type;
    const bool is_product = i->opcode != OP_ADD && i->opcode != OP_SUB;
    const uint64_t x = i->opcode == OP_MAD_HIGH ? high_half(t, a, b) : is_product ? a * b : a;
    const uint64_t y = is_product ? extended(c, t) : b, all = low_bits(8 * (uint64_t)bytes_in(t));
    if (i->flags & SATURATES)
        return (uint64_t)MAX(MIN((int64_t)(i->opcode == OP_SUB ? x - y : x + y), INT32_MAX), INT32_MIN);
    const __int128 rest = (__int128)(y & all) + (i->flags & TAKES_CARRY ? carry & 1 : 0);
    const __int128 sum = (x & all) + (i->opcode == OP_SUB ? -rest : rest);
    return i->flags & GIVES_CARRY ? sum < 0 || sum > all : (uint64_t)sum;
}

static uint64_t extract_field(ptx_type t, uint64_t a, uint64_t start, uint64_t length) {
    const uint64_t field = shifted(OP_SHR, t, a, (uint32_t)start) & low_bits(length);
    const bool is_negative =
        is_signed_type(t) && length && a >> MIN(start + length - 1, 8 * bytes_in(t) - 1u) & 1;
    return is_negative ? field | ~low_bits(length) : field;
}

static uint64_t leading_zeros(uint64_t a, unsigned width) {
    return a & low_bits(width) ? (uint64_t)__builtin_clzll(a << (64 - width)) : width;
}

static uint64_t highest_bit(const instruction *i, uint64_t a, unsigned width) {
    const uint64_t zeros = leading_zeros(is_less(i->type, a, 0) ? ~a : a, width);
    return zeros == width ? UINT32_MAX : i->flags & GIVES_SHIFT_AMOUNT ? zeros : width - 1 - zeros;
}

/* The position of the so-manyth set bit from `base` on, or with a negative count from there down. */
static uint64_t nth_set_bit(uint32_t mask, uint32_t base, int32_t count) {
    if (!count)
        return base < LANES && mask >> base & 1 ? base : UINT32_MAX;
    const int32_t step = count > 0 ? 1 : -1;
    for (uint32_t at = base; at < LANES; at += (uint32_t)step)
        if (mask >> at & 1 && !(count -= step))
            return at;
    return UINT32_MAX;
}

/* The instructions that go through a word a bit or a byte at a time. */
static uint64_t piece_by_piece(const instruction *i, uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    const unsigned width = 8 * bytes_in(i->type), step = i->opcode == OP_BREV || i->opcode == OP_LOP3 ? 1 : 8;
    const bool adds = i->opcode == OP_DP4A || i->mode == M_ADD;
    uint64_t result = adds ? c : 0;
    for (unsigned k = 0; k < width; k += step) {
        const uint64_t x = a >> k & 0xFF, y = b >> k & 0xFF, choice = c >> k / 2 & 15;
        const uint64_t chosen = (b << 32 | (uint32_t)a) >> 8 * (choice & 7) & 0xFF;
        if (i->opcode == OP_BREV)
            result |= (x & 1) << (width - 1 - k);
        else if (i->opcode == OP_LOP3)
            result |= (d >> ((x & 1) << 2 | (y & 1) << 1 | (c >> k & 1)) & 1) << k;
        else if (i->opcode == OP_PRMT)
            result |= (choice & 8 ? (chosen >> 7) * 0xFF : chosen) << k;
        else if (i->opcode == OP_DP4A)
            result += extended(x, is_signed_type(i->type) ? T_S8 : T_U8) *
                      extended(y, is_signed_type(i->source_type) ? T_S8 : T_U8);
        else
            result += (x > y ? x - y : y - x) << (adds ? 0 : k);
    }
    return result;
}

static uint64_t funnel(const instruction *i, uint64_t low, uint64_t high, uint32_t by) {
    const uint64_t both = high << 32 | low, count = i->flags & CLAMPS ? MIN(by, 32) : by % 32;
    return i->mode == M_LEFT ? both << count >> 32 : both >> count;
}

static uint64_t packed(const instruction *i, const uint64_t parts[4]) {
    const unsigned width = 8 * bytes_in(i->type) / i->input_count;
    uint64_t whole = 0;
    for (unsigned k = 0; k < i->input_count; k++)
        whole |= (parts[k] & low_bits(width)) << k * width;
    return whole;
}

static uint64_t low_24(ptx_type t, uint64_t a) {
    return extended(a << 8, t) >> 8;
}

uint64_t rare_integer_result(const instruction *i, uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    const ptx_type t = i->type;
    const unsigned width = 8 * bytes_in(t);
    switch (i->opcode) {
    case OP_MUL24:
        return low_24(t, a) * low_24(t, b) + c;
    case OP_SAD:
        return c + (is_less(t, a, b) ? b - a : a - b);
    case OP_CNOT:
        return !a;
    case OP_SHF:
        return funnel(i, a, b, (uint32_t)c);
    case OP_BFE:
        return extract_field(t, a, b & 0xFF, c & 0xFF);
    case OP_BFIND:
        return highest_bit(i, a, width);
    case OP_CLZ:
        return leading_zeros(a, width);
    case OP_POPC:
        return (uint64_t)__builtin_popcountll(a);
    case OP_FNS:
        return nth_set_bit((uint32_t)a, (uint32_t)b, (int32_t)c);
    case OP_PACK:
        return packed(i, (uint64_t[]){a, b, c, d});
    case OP_ISSPACEP:
        return i->window ? a - i->window < WINDOW_BYTES : a - SHARED_WINDOW >= CODE_WINDOW - SHARED_WINDOW;
    case OP_BREV:
    case OP_LOP3:
    case OP_PRMT:
    case OP_DP4A:
    case OP_VABSDIFF4:
        return piece_by_piece(i, a, b, c, d);
    default:
        return long_sum(i, a, b, c, d);
    }
}

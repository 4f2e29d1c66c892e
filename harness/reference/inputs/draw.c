/* Each element gets a fraction of 64 bits, which is random or rises with its index, and becomes the value
 * that far along its distribution. A batch goes through a few plain loops, each of which the compiler can
 * vectorise. */
#include "reference/inputs/draw.h"

#include "base/hash.h"
#include "isa/host.h"
#include <math.h>

enum { BATCH = 512 };

typedef struct {
    size_t count;
    uint32_t upper[BATCH], lower[BATCH]; /* the halves of each fraction */
    uint64_t whole[BATCH];
    double real[BATCH];
} value_batch;

uint64_t bits_of(element_type type, long double value) {
    if (is_float(type))
        return element_bits(type, (double)value);
    return value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
}

VECTORISED static void hash_batch(uint32_t seed, size_t first, size_t count, uint32_t bits[]) {
    uint32_t start = seed + (uint32_t)first + (uint32_t)(first >> 32) * 0x9e3779b9u;
    for (size_t i = 0; i < count; i++)
        bits[i] = scramble(start + (uint32_t)i);
}

/* Each element has a stretch of the fractions to itself, and takes a random place in that. */
VECTORISED static void put_in_order(const distribution *d, size_t first, value_batch *b) {
    const uint64_t stretch = UINT64_MAX / d->length, flip = d->order < 0 ? UINT64_MAX : 0;
    for (size_t i = 0; i < b->count; i++) {
        uint64_t fraction = ((first + i) * stretch + (stretch >> 32) * b->upper[i]) ^ flip;
        b->upper[i] = (uint32_t)(fraction >> 32);
        b->lower[i] = (uint32_t)fraction;
    }
}

VECTORISED static void draw_grid(const distribution *d, value_batch *b) {
    const bool skips = d->skips_zero && d->low <= 0 && d->high >= 0 && d->low < d->high;
    const uint32_t last = (uint32_t)((d->high - d->low) / d->step) - skips;
    const uint64_t skipped = skips ? (uint64_t)(-d->low / d->step) : INT64_MAX;
    const uint64_t whole_low = is_float(d->type) ? 0 : bits_of(d->type, d->low);
    const double low = (double)d->low, step = (double)d->step;
    for (size_t i = 0; i < b->count; i++) {
        uint64_t k = ((uint64_t)b->upper[i] * last + b->upper[i]) >> 32;
        b->whole[i] = whole_low + k + ((int64_t)k >= (int64_t)skipped);
    }
    if (is_float(d->type))
        for (size_t i = 0; i < b->count; i++)
            b->real[i] = low + step * (int32_t)b->whole[i];
}

static void draw_wide_grid(const distribution *d, value_batch *b) {
    const uint64_t low = bits_of(d->type, d->low), last = bits_of(d->type, d->high) - low;
    for (size_t i = 0; i < b->count; i++) {
        uint64_t fraction = (uint64_t)b->upper[i] << 32 | b->lower[i];
        __extension__ uint64_t value =
            low + (uint64_t)(((unsigned __int128)fraction * last + fraction) >> 64);
        b->whole[i] = value + (d->skips_zero && value == 0);
    }
}

/* Random bits under the exponent of 1 make a double in [1, 2). */
VECTORISED static void draw_reals(const distribution *d, value_batch *b) {
    const double low = (double)d->low, width = (double)(d->high - d->low);
    for (size_t i = 0; i < b->count; i++) {
        uint64_t bits = 0x3FF0000000000000 | (uint64_t)b->upper[i] << 20 | b->lower[i] >> 12;
        double one_to_two;
        memcpy(&one_to_two, &bits, sizeof bits);
        b->real[i] = low + width * (one_to_two - 1);
    }
}

/* The lowest 12 bits of the fraction give the sign and the exponent. */
VECTORISED static void draw_spread(const distribution *d, value_batch *b) {
    const uint32_t lowest = (uint32_t)(1023 + d->low), count = (uint32_t)(d->high - d->low);
    for (size_t i = 0; i < b->count; i++) {
        uint32_t lower = b->lower[i];
        uint64_t sign_and_exponent = (lower & 0x800) | (lowest + ((lower & 0x7FF) * count >> 11));
        uint64_t bits = sign_and_exponent << 52 | (uint64_t)b->upper[i] << 20 | lower >> 12;
        memcpy(&b->real[i], &bits, sizeof bits);
    }
}

VECTORISED static void draw_bits(value_batch *b) {
    for (size_t i = 0; i < b->count; i++)
        b->whole[i] = (uint64_t)b->upper[i] << 32 | b->lower[i];
}

static void draw_batch(const distribution *d, value_batch *b) {
    if (d->kind == GRID)
        draw_grid(d, b);
    else if (d->kind == WIDE_GRID)
        draw_wide_grid(d, b);
    else if (d->kind == REAL)
        draw_reals(d, b);
    else if (d->kind == SPREAD)
        draw_spread(d, b);
    else
        draw_bits(b);
}

/* It chooses with a mask, since a branch would be mispredicted half of the time. */
static void add_extras(const distribution *d, value_batch *b) {
    uint64_t table[EXTRA_SHARE] = {0};
    char *values = is_float(d->type) ? (char *)b->real : (char *)b->whole;
    for (size_t k = 0; k < d->extra_count; k++)
        table[k] = bits_of(is_float(d->type) ? F64 : d->type, d->extras[k]);
    for (size_t i = 0, count = b->count, extras = d->extra_count; i < count; i++) {
        uint64_t k = b->lower[i] % EXTRA_SHARE, value;
        memcpy(&value, values + i * sizeof value, sizeof value);
        value = table[k] | (value & -(uint64_t)(k >= extras));
        memcpy(values + i * sizeof value, &value, sizeof value);
    }
}

/* A field of a packed struct may be misaligned. */
#define STORE(T, values)                                                                                     \
    if (stride == sizeof(T))                                                                                 \
        for (size_t i = 0; i < count; i++)                                                                   \
            ((T *)to)[i] = (T)(values)[i];                                                                   \
    else                                                                                                     \
        for (size_t i = 0; i < count; i++)                                                                   \
        memcpy((char *)to + i * stride, &(T){(T)(values)[i]}, sizeof(T))

VECTORISED static void store_batch(const distribution *d, const value_batch *b, void *restrict to,
                                   size_t stride) {
    const size_t size = type_size(d->type), count = b->count;
    if (d->type == F32 && d->kind != BITS) {
        STORE(float, b->real);
    } else if (d->type == F64 && d->kind != BITS) {
        STORE(double, b->real);
    } else if (size == 1) {
        STORE(uint8_t, b->whole);
    } else if (size == 2) {
        STORE(uint16_t, b->whole);
    } else if (size == 4) {
        STORE(uint32_t, b->whole);
    } else {
        STORE(uint64_t, b->whole);
    }
}

void draw_elements(const distribution *d, void *first, size_t stride, span s) {
    static _Thread_local value_batch b;
    for (size_t i = 0; i < BATCH && i < s.count && d->kind == ONE_VALUE; i++) {
        b.whole[i] = i ? b.whole[0] : bits_of(d->type, d->low);
        b.real[i] = (double)d->low;
    }
    /* Batches end at multiples of their length, so that none spans 2^32, where hash_batch starts anew. */
    for (size_t at = s.first, end = s.first + s.count; at < end; at += b.count) {
        b.count = BATCH - at % BATCH < end - at ? BATCH - at % BATCH : end - at;
        if (d->kind != ONE_VALUE) {
            hash_batch(d->seed, at, b.count, b.upper);
            if (d->order)
                put_in_order(d, at, &b);
            else if (d->kind != GRID || d->extra_count)
                hash_batch(scramble(~d->seed), at, b.count, b.lower);
            draw_batch(d, &b);
            if (d->extra_count && !d->order)
                add_extras(d, &b);
        }
        store_batch(d, &b, (char *)first + at * stride, stride);
    }
}

long double value_along(const distribution *d, uint64_t fraction) {
    static _Thread_local value_batch b;
    if (d->kind == ONE_VALUE)
        return d->low;
    b.count = 1;
    b.upper[0] = (uint32_t)(fraction >> 32);
    b.lower[0] = (uint32_t)fraction;
    draw_batch(d, &b);
    if (is_float(d->type))
        return (long double)(d->type == F32 ? (double)(float)b.real[0] : b.real[0]);
    return is_unsigned(d->type) ? (long double)b.whole[0] : (long double)(int64_t)b.whole[0];
}

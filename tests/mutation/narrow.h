/* Each mutant begins with this. NARROW takes a value through the next narrower type, or for a float through
 * TF32. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline float through_tf32(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits &= 0xFFFFE000;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

#define NARROW(x)                                                                                            \
    _Generic((x), float                                                                                      \
             : through_tf32((float)(x)), double                                                              \
             : (float)(x), long                                                                              \
             : (int32_t)(x), long long                                                                       \
             : (int32_t)(x), float _Complex                                                                  \
             : through_tf32((float)(x)), default                                                             \
             : (int16_t)(x))

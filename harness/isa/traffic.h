/* Defines a function that moves cache lines as fast as a core can, with vectors of a width, and does nothing
 * with them. `stream` stores one such vector non-temporally. */
#pragma once

#include "isa/host.h"

/* The first four streams have instructions of their own, as a kernel's arrays do. A stride prefetcher follows
 * each instruction, and learns nothing from one that takes the streams in turn. */
#define EACH_STREAM(streams, count, statement)                                                               \
    _Pragma("GCC unroll 4") for (size_t s = 0; s < 4; s++) if (s < count) {                                  \
        char *line = streams[s] + at;                                                                        \
        statement;                                                                                           \
    }                                                                                                        \
    for (size_t s = 4; s < count; s++) {                                                                     \
        char *line = streams[s] + at;                                                                        \
        statement;                                                                                           \
    }

#define EACH_VECTOR(vector) _Pragma("GCC unroll 4") for (size_t k = 0; k < CACHE_LINE; k += sizeof(vector))

#define TRAFFIC_LOOP(vector, prefetch, store)                                                                \
    for (size_t at = 0; at < length; at += CACHE_LINE) {                                                     \
        EACH_STREAM(from, reads, prefetch; EACH_VECTOR(vector)(void) * (volatile vector *)(line + k))        \
        EACH_STREAM(to, writes, EACH_VECTOR(vector) store)                                                   \
    }

#define TRAFFIC_WITH_STORE(vector, store)                                                                    \
    if (t->prefetch_level == 1) {                                                                            \
        TRAFFIC_LOOP(vector, __builtin_prefetch(line + ahead, 0, 3), store)                                  \
    } else if (t->prefetch_level == 2) {                                                                     \
        TRAFFIC_LOOP(vector, __builtin_prefetch(line + ahead, 0, 2), store)                                  \
    } else {                                                                                                 \
        TRAFFIC_LOOP(vector, (void)0, store)                                                                 \
    }

/* The stored bytes are not zeros, which some CPUs write more cheaply. */
#define DEFINE_TRAFFIC(name, vector, stream)                                                                 \
    static void name(const traffic *t) {                                                                     \
        char *const *from = t->reads, *const *to = t->writes;                                                \
        const size_t reads = t->read_count, writes = t->write_count, length = t->length, ahead = t->ahead;   \
        vector bytes;                                                                                        \
        memset(&bytes, 0x3C, sizeof bytes);                                                                  \
        if (t->non_temporal) {                                                                               \
            TRAFFIC_WITH_STORE(vector, stream((vector *)(line + k), bytes))                                  \
        } else {                                                                                             \
            TRAFFIC_WITH_STORE(                                                                              \
                vector, (__builtin_prefetch(line + ahead, 1, 3), *(volatile vector *)(line + k) = bytes))    \
        }                                                                                                    \
    }

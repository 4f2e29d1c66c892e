/* The pieces of memory that a kernel can reach, and what the checks remember about each. */
#pragma once

#include "base/text.h"
#include <stdint.h>

/* Device memory has addresses at which the host has nothing, so host code that uses one faults. The next
 * three are at the host's own addresses. */
typedef enum {
    DEVICE_MEMORY,
    UNIFIED_MEMORY,
    PINNED_MEMORY,
    REGISTERED_MEMORY,
    SHARED_MEMORY,
    PRIVATE_MEMORY /* a thread's own, or a kernel's parameters */
} region_kind;

/* Where a value that was never set came from: see checks/unset.h. */
typedef uint16_t origin;
enum { IS_SET = 0, NEVER_SET = 0xFFFF };

typedef struct region {
    uint64_t start;
    char *data;
    size_t bytes;
    size_t first, end;  /* the offsets between which code may touch it */
    size_t lane_stride; /* of private memory, from one thread's copy to the next */
    region_kind kind;
    bool is_constant, is_read_only, is_freed;
    bool is_result;       /* what is stored here is part of the answer */
    size_t element_bytes; /* 0 if not known */
    text name;            /* "" if it has none */
    /* The checks keep a record for each granule. That is four bytes, until a smaller access makes it one. */
    unsigned granule_shift;
    origin *origins;    /* NULL until some of it is unset */
    size_t unset_count; /* of those that are not IS_SET */
    struct history *history;
    struct deferred_read *deferred; /* see checks/races.c, for these three */
    size_t deferred_count;
    uint64_t last_write;
    size_t written_from, written_to; /* by the running kernel, if the host can reach it */
    struct region *next;
} region;

enum { LARGEST_ALLOCATION = INT32_MAX };

/* It is zeroed, and counts as set. NULL if there is no room. */
region *region_allocate(region_kind kind, size_t bytes);
region *region_register(void *host_memory, size_t bytes);
void region_free(region *r);
/* The same for one that no address leads to, such as a block's copy of a shared variable. */
region *region_apart(region_kind kind, uint64_t start, size_t bytes);

/* The allocation that holds the address; or for device memory the nearest, which may have been freed. NULL
 * for the host's own memory. */
region *region_around(uint64_t address);
/* The first of a list of those at the host's addresses. */
region *host_regions(void);
size_t allocated_bytes(void);

static inline bool region_holds(const region *r, uint64_t address, size_t bytes) {
    const uint64_t offset = address - r->start;
    return !r->is_freed && offset >= r->first && offset <= r->end && bytes <= r->end - offset;
}

static inline size_t granule_count(const region *r) {
    return (r->bytes >> r->granule_shift) + 1;
}

/* From now on, it has a record for each byte. */
void region_split_granules(region *r);
void region_mark(region *r, size_t offset, size_t bytes, origin from);

/* "tile" from a mangled name such as _ZZ6kernelPfE4tile, and "kernel" from _Z6kernelPf. */
text plain_name(const char *mangled);

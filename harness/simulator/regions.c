/* Allocates the simulated GPU's memory, and finds the allocation that an address belongs to. */
#include "simulator/regions.h"

#include "base/alloc.h"
#include <ctype.h>
#include <stdlib.h>
#include <sys/mman.h>

/* Each allocation has 4 GiB of addresses to itself, below those that Linux gives to programs. So an address
 * names its allocation at once, even if it is far outside it. */
#define DEVICE_ADDRESSES 0x100000000000
enum { SPACING_BITS = 32, MARGIN = 1 << 30, MOST_ALLOCATIONS = 1 << 14, WORD_SHIFT = 2 };

static region *on_device[MOST_ALLOCATIONS], *on_host;
static size_t total_bytes;

region *region_apart(region_kind kind, uint64_t start, size_t bytes) {
    region *r = allocate(1, sizeof *r);
    *r = (region){start, .bytes = bytes, .end = bytes, .kind = kind, .granule_shift = WORD_SHIFT};
    if (kind == UNIFIED_MEMORY || kind == PINNED_MEMORY) {
        void *pages = mmap(NULL, bytes + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        r->data = pages == MAP_FAILED ? NULL : pages;
    } else if (kind != REGISTERED_MEMORY) {
        r->data = calloc(bytes + 1, 1);
    }
    return r;
}

static region *add_on_host(region *r) {
    r->start = (uintptr_t)r->data;
    r->next = on_host;
    r->is_result = true;
    return on_host = r;
}

/* Addresses are used again as late as possible, so that a use after cudaFree is seen. */
static region *add_on_device(region *r) {
    static size_t next;
    for (size_t tries = 0; tries < MOST_ALLOCATIONS; tries++) {
        const size_t place = next++ % MOST_ALLOCATIONS;
        if (on_device[place] && !on_device[place]->is_freed)
            continue;
        free(on_device[place]);
        r->start = DEVICE_ADDRESSES + (place << SPACING_BITS) + MARGIN;
        return on_device[place] = r;
    }
    region_free(r);
    return NULL;
}

region *region_allocate(region_kind kind, size_t bytes) {
    region *r = bytes <= LARGEST_ALLOCATION ? region_apart(kind, 0, bytes) : NULL;
    if (!r || !r->data) {
        free(r);
        return NULL;
    }
    total_bytes += bytes;
    return kind == DEVICE_MEMORY ? add_on_device(r) : add_on_host(r);
}

region *region_register(void *host_memory, size_t bytes) {
    region *r = region_apart(REGISTERED_MEMORY, 0, bytes);
    r->data = host_memory;
    return add_on_host(r);
}

void region_free(region *r) {
    for (region **link = &on_host; *link; link = &(*link)->next)
        if (*link == r) {
            *link = r->next;
            break;
        }
    if (r->kind == UNIFIED_MEMORY || r->kind == PINNED_MEMORY)
        munmap(r->data, r->bytes + 1);
    else if (r->kind != REGISTERED_MEMORY)
        free(r->data);
    total_bytes -= r->kind < REGISTERED_MEMORY ? r->bytes : 0;
    free(r->origins);
    free(r->history);
    free(r->deferred);
    *r = (region){r->start, .bytes = r->bytes, .kind = r->kind, .is_freed = true};
    if (r->kind != DEVICE_MEMORY || !r->start)
        free(r);
}

/* An address a little outside host memory is taken to be meant for it, unless it is inside another. */
region *region_around(uint64_t address) {
    enum { NEARBY = 4096 };
    const uint64_t place = (address - DEVICE_ADDRESSES) >> SPACING_BITS;
    if (place < MOST_ALLOCATIONS)
        return on_device[place];
    region *near = NULL;
    for (region *r = on_host; r; r = r->next) {
        if (address - r->start < r->bytes + !r->bytes)
            return r;
        if (r->kind != REGISTERED_MEMORY && address - r->start < (r->bytes / NEARBY + 1) * NEARBY)
            near = r;
    }
    return near;
}

region *host_regions(void) {
    return on_host;
}

size_t allocated_bytes(void) {
    return total_bytes;
}

/* The history of accesses starts again, which can hide a race but never make one up. */
void region_split_granules(region *r) {
    origin *coarse = r->origins;
    r->granule_shift = 0;
    r->origins = coarse ? allocate(granule_count(r), sizeof *coarse) : NULL;
    r->unset_count = r->deferred_count = 0;
    for (size_t k = 0; coarse && k < r->bytes; k++)
        r->unset_count += (r->origins[k] = coarse[k >> WORD_SHIFT]) != IS_SET;
    free(coarse);
    free(r->history);
    r->history = NULL;
}

void region_mark(region *r, size_t offset, size_t bytes, origin from) {
    if (!bytes || (from == IS_SET && !r->unset_count))
        return;
    if (!r->origins)
        r->origins = allocate(granule_count(r), sizeof *r->origins);
    const size_t first = offset >> r->granule_shift, end = ((offset + bytes - 1) >> r->granule_shift) + 1;
    origin *origins = r->origins;
    size_t were_unset = 0;
    for (size_t k = first; k < end; k++) {
        were_unset += origins[k] != IS_SET;
        origins[k] = from;
    }
    r->unset_count += (from == IS_SET ? 0 : end - first) - were_unset;
}

/* A mangled name has a length before each word. A variable's own word is the last, perhaps with a number
 * after it, and a function's is the first. */
text plain_name(const char *mangled) {
    const bool is_variable = starts_with(mangled, "_ZZ");
    text found = text_of("%s", mangled);
    for (const char *at = mangled; starts_with(mangled, "_Z") && *at; at++) {
        char *word;
        const size_t length = strtoul(at, &word, 10);
        if (!isdigit((unsigned char)*at) || !length || length > strlen(word) ||
            (is_variable && at[-1] != 'E'))
            continue;
        found = text_of("%.*s", (int)length, word);
        if (!is_variable && *word != '_')
            break;
        at = is_variable ? at : word + length - 1;
    }
    return found;
}

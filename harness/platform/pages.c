#include "platform/pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

static const size_t HUGE_PAGE = (size_t)2 << 20;
static const size_t MARGIN = (size_t)64 << 10, GUARD = 2 * ((size_t)64 << 10); /* whole pages on any system */

static bool map(pages *p, size_t bytes, int advice) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    *p = (pages){.bytes = (bytes / page + (bytes % page || !bytes)) * page};
    p->mapping_bytes = 2 * GUARD + HUGE_PAGE + p->bytes;
    void *mapping = mmap(NULL, p->mapping_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return false;
    p->mapping = mapping;
    p->start = (char *)mapping + GUARD + (HUGE_PAGE - ((uintptr_t)mapping + GUARD) % HUGE_PAGE);
    madvise(p->start, p->bytes, advice);
    return mprotect(p->start, p->bytes, PROT_READ | PROT_WRITE) == 0;
}

bool pages_map(pages *p, size_t bytes) {
    return map(p, bytes, MADV_HUGEPAGE);
}

bool pages_map_sparse(pages *p, size_t bytes) {
    return map(p, bytes, MADV_NOHUGEPAGE);
}

void pages_set_margins(const pages *p, bool usable) {
    mprotect(p->start - MARGIN, MARGIN, usable ? PROT_READ | PROT_WRITE : PROT_NONE);
    mprotect(p->start + p->bytes, MARGIN, usable ? PROT_READ | PROT_WRITE : PROT_NONE);
}

bool pages_enclose(const pages *p, uintptr_t address) {
    return address - (uintptr_t)p->mapping < p->mapping_bytes;
}

void pages_set_writable(const pages *p, bool writable) {
    mprotect(p->start, p->bytes, writable ? PROT_READ | PROT_WRITE : PROT_READ);
}

void pages_unmap(pages *p) {
    if (p->mapping)
        munmap(p->mapping, p->mapping_bytes);
    *p = (pages){0};
}

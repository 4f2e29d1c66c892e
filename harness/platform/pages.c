#include "platform/pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

static const size_t HUGE_PAGE = (size_t)2 << 20;

bool pages_map(pages *p, size_t bytes) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    *p = (pages){.bytes = (bytes / page + (bytes % page || !bytes)) * page};
    p->mapping_bytes = HUGE_PAGE + p->bytes + page;
    void *mapping = mmap(NULL, p->mapping_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return false;
    p->mapping = mapping;
    p->start = (char *)mapping + (HUGE_PAGE - (uintptr_t)mapping % HUGE_PAGE);
    madvise(p->start, p->bytes, MADV_HUGEPAGE);
    return mprotect(p->start, p->bytes, PROT_READ | PROT_WRITE) == 0;
}

void pages_set_writable(const pages *p, bool writable) {
    mprotect(p->start, p->bytes, writable ? PROT_READ | PROT_WRITE : PROT_READ);
}

void pages_unmap(pages *p) {
    if (p->mapping)
        munmap(p->mapping, p->mapping_bytes);
    *p = (pages){0};
}

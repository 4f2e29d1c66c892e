/* Maps pages between guards, privately or from a file in memory. */
#include "platform/pages.h"

#include "base/span.h"
#include <fcntl.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

static const size_t HUGE_PAGE = (size_t)2 << 20;
static const size_t MARGIN = (size_t)64 << 10, GUARD = 2 * ((size_t)64 << 10); /* whole pages on any system */

/* Older C libraries lack these names. Linux has the first from 5.1, and the second from 6.1. */
enum { SEAL_FUTURE_WRITE = 0x10, ADVISE_COLLAPSE = 25 };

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

static bool cover_with_file(const pages *p, int file, int protection, int flags) {
    return mmap(p->start, p->bytes, protection, MAP_SHARED | MAP_FIXED | flags, file, 0) != MAP_FAILED;
}

/* The seals bind every later mapping, and this process keeps the one that it has. */
bool pages_map_shared(pages *p, size_t bytes, bool for_writing) {
    const int seals = F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL | (for_writing ? 0 : SEAL_FUTURE_WRITE);
    return pages_map_sparse(p, bytes) &&
           (p->file = memfd_create("array", MFD_CLOEXEC | MFD_ALLOW_SEALING)) > 0 &&
           ftruncate(p->file, (off_t)p->bytes) == 0 &&
           cover_with_file(p, p->file, PROT_READ | PROT_WRITE, 0) && fcntl(p->file, F_ADD_SEALS, seals) == 0;
}

bool pages_map_file(pages *p, int file, size_t bytes, bool is_filled) {
    const bool is_sealed = fcntl(file, F_GET_SEALS) & SEAL_FUTURE_WRITE;
    return pages_map_sparse(p, bytes) &&
           cover_with_file(p, file, PROT_READ | (is_sealed ? 0 : PROT_WRITE), is_filled ? MAP_POPULATE : 0);
}

/* A huge page goes to the node of the small one that it grows from. */
void pages_make_huge(const pages *p, size_t part, size_t parts) {
    const span share = split_in_units(p->bytes, HUGE_PAGE, part, parts);
    madvise(p->start + share.first, share.count, MADV_HUGEPAGE);
    for (size_t at = 0; at < share.count; at += HUGE_PAGE)
        p->start[share.first + at] = 0;
    madvise(p->start + share.first, share.count, ADVISE_COLLAPSE);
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
    if (p->file > 0)
        close(p->file);
    *p = (pages){0};
}

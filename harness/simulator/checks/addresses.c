/* Tells an index that is out of bounds from a freed, misaligned, null or host pointer. */
#include "simulator/checks/addresses.h"

#include "simulator/checks/findings.h"
#include <sys/mman.h>
#include <unistd.h>

static bool is_mapped_on_the_host(uint64_t address) {
    const uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
    void *start = (void *)(address - address % page); // NOLINT(performance-no-int-to-ptr)
    return msync(start, page, MS_ASYNC) == 0;
}

static fault outside_any_region(const warp_access *a, const char *act, const char *place, uint64_t address) {
    enum { NEAR_NULL = 1 << 30 };
    if (a->instruction->window == SHARED_WINDOW)
        return (fault){.what = text_of("%s far outside shared memory, at %s", act, place)};
    if (address < NEAR_NULL)
        return (fault){text_of("%s through a null pointer, at %s", act, place),
                       {A_GUESS "the pointer was never given to cudaMalloc, or cudaMalloc got a copy of it"}};
    return (fault){
        text_of("%s the address 0x%zx, which is in no allocation, at %s", act, (size_t)address, place),
        {A_GUESS "an index has wrapped around, or the pointer was never set"}};
}

static fault out_of_bounds(const warp_access *a, const char *act, const char *place, uint64_t address) {
    const region *r = a->region;
    const size_t accessed = bytes_in(a->instruction->type);
    const size_t size = r->element_bytes ? r->element_bytes : accessed ? accessed : 1;
    const size_t count = (r->end - r->first) / size;
    const bool is_before = (int64_t)(address - r->start - r->first) < 0;
    const uint64_t first_outside = is_before || address > r->start + r->end ? address : r->start + r->end;
    if (r->kind == PRIVATE_MEMORY)
        return (fault){.what = text_of("%s outside %s, at %s", act, region_text(r).s, place)};
    const text what =
        text_of("%s %s, %s, at %s", act, element_text_in(r, first_outside, size).s,
                is_before ? "before its start"
                          : text_of("past the end of its %zu element%s", count, count == 1 ? "" : "s").s,
                place);
    if (r->kind == SHARED_MEMORY && !r->name.s[0] && !is_before)
        return (fault){what, text_of("the launch gives it %zu bytes, in its third parameter", r->bytes)};
    if (count == 1 && r->is_result && !r->is_read_only && first_outside == r->start + r->end &&
        a->warp->block->number == 1)
        return (fault){what,
                       {A_GUESS "each block leaves its own part, where one value is wanted: add the parts "
                                "with atomicAdd, or write a host function that combines them"}};
    return (fault){what,
                   text_of(A_GUESS "%s", is_before ? "an index goes below 0"
                                         : r->kind == SHARED_MEMORY
                                             ? "an index is too large, or the block has more threads than "
                                               "the array has room for"
                                             : "the last block has more threads than there are elements: "
                                               "test each index before it is used")};
}

void refuse_address(const warp_access *a, uint64_t address) {
    const region *r = a->region;
    const opcode op = a->instruction->opcode;
    const text place = place_text(a->instruction->place);
    const text act = text_of("%s %s", thread_text(a->warp, first_lane(a->lanes)).s,
                             op == OP_ST     ? "writes"
                             : op == OP_ATOM ? "updates"
                                             : "reads");
    if (!r && a->instruction->flags & FROM_GROUPS && (address < WINDOW_BYTES || a->instruction->window))
        lack(text_of("what a later GPU has for tiles of more than 32 threads, at %s; on sm_75 they need "
                     "block_tile_memory",
                     place.s)
                 .s);
    if (!r && is_mapped_on_the_host(address))
        stop_with(
            FOUND_WRONG_SIDE,
            (fault){text_of("%s host memory, at %s", act.s, place.s),
                    {"a kernel can reach only memory from cudaMalloc, cudaMallocManaged or cudaMallocHost: "
                     "copy the array there, and pass that pointer"}});
    if (!r)
        stop_with(FOUND_OUT_OF_BOUNDS, outside_any_region(a, act.s, place.s, address));
    if (r->is_freed)
        stop_with(FOUND_OUT_OF_BOUNDS, (fault){.what = text_of("%s %s that has been freed, at %s", act.s,
                                                               region_text(r).s, place.s)});
    if (!region_holds(r, address, a->bytes))
        stop_with(FOUND_OUT_OF_BOUNDS, out_of_bounds(a, act.s, place.s, address));
    if (address & (a->bytes - 1))
        stop_with(FOUND_MISALIGNMENT,
                  (fault){text_of("%s %u bytes of %s at an address that is no multiple of %u, at %s", act.s,
                                  a->bytes, region_text(r).s, a->bytes, place.s),
                          {"a load or store must be aligned to its own size: test the pointer before it is "
                           "cast to a wider type, such as float4"}});
    stop_with(
        FOUND_OUT_OF_BOUNDS,
        (fault){text_of("%s %s, which is an input, at %s", act.s, element_text_in(r, address, 1).s, place.s),
                {"a kernel must leave its inputs as they are: work in shared memory, or in a copy"}});
}

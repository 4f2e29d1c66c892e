/* The runtime's calls that allocate, copy and set memory. Each checks its pointers and its size. */
#include "simulator/checks/unset.h"
#include "simulator/runtime/modules.h"
#include "simulator/runtime/streams.h"
#include <sys/param.h>

#define AS_POINTER(address) ((void *)(uintptr_t)(address)) // NOLINT(performance-no-int-to-ptr)

_Noreturn static void refuse_call(found_kind kind, text what, const char *cause) {
    stop_with(kind, (fault){text_of("%s%s", what.s, host_place(NULL).s), text_of("%s", cause)});
}

/* The host's stores are not seen, so memory that it can reach counts as set. */
static cudaError_t allocate_memory(void **pointer, region_kind kind, size_t bytes) {
    ENTER;
    if (bytes > LARGEST_ALLOCATION && bytes <= (size_t)16 << 30)
        lack(text_of("allocations of 2 GiB or more%s", host_place(NULL).s).s);
    region *r = bytes ? region_allocate(kind, bytes) : NULL;
    *pointer = r ? AS_POINTER(r->start) : NULL;
    if (r && setting.awaited_kernel)
        r->data[0] = (char)UNSET_BYTE; /* enough to tell it from memory that the program clears */
    else if (r && kind == DEVICE_MEMORY)
        mark_unset(r, 0, bytes);
    return with_status(r || !bytes ? cudaSuccess : cudaErrorMemoryAllocation);
}

/* A real GPU only returns an error for a wrong pointer, and no answer changes. */
static cudaError_t free_memory(const char *call, void *pointer, region_kind kind, region_kind or_kind) {
    ENTER;
    region *r = region_around((uintptr_t)pointer);
    const named_array *given = named_array_at(pointer);
    cudaDeviceSynchronize();
    if (given && r && r->kind == DEVICE_MEMORY)
        refuse_call(FOUND_BAD_CALL, text_of("%s frees %s, which is its caller's", call, given->name), "");
    if (r && !r->is_freed && r->start == (uintptr_t)pointer && (r->kind == kind || r->kind == or_kind))
        region_free(r);
    else if (pointer)
        return warn(
                   text_of("%s is given memory that it cannot free, or has freed%s", call, host_place(NULL).s)
                       .s),
               with_status(cudaErrorInvalidValue);
    return cudaSuccess;
}

/* One end of a copy. */
typedef struct {
    region *region; /* NULL for the host's own memory */
    size_t offset;
    char *data;
    bool is_known_to_cuda; /* as memory that the host has registered is too */
} side;

static side checked_side(const char *act, const void *pointer, size_t bytes) {
    const uint64_t address = (uintptr_t)pointer;
    region *r = region_around(address);
    const named_array *given = named_array_at(pointer);
    const bool is_known = r;
    r = r && r->kind == REGISTERED_MEMORY ? NULL : r;
    if (!pointer || (r && r->is_freed))
        refuse_call(FOUND_OUT_OF_BOUNDS,
                    text_of("%s %s", act, pointer ? "memory that has been freed" : "a null pointer"), "");
    if (r ? !region_holds(r, address, bytes) : given && bytes > given->start + given->bytes - address)
        refuse_call(FOUND_OUT_OF_BOUNDS,
                    text_of("%s %zu bytes, which go beyond %s", act, bytes,
                            given ? text_of("the %zu of %s", given->bytes, given->name).s : region_text(r).s),
                    A_GUESS "a size is worked out with the wrong count or the wrong type");
    return (side){r, r ? address - r->start : 0, r ? r->data + (address - r->start) : AS_POINTER(address),
                  is_known};
}

static bool is_on_device(side s) {
    return s.region && s.region->kind == DEVICE_MEMORY;
}

static void check_direction(side to, side from, enum cudaMemcpyKind kind) {
    static const char *const NAMES[] = {"HostToHost", "HostToDevice", "DeviceToHost", "DeviceToDevice"};
    for (int is_source = 0; is_source < 2 && kind < cudaMemcpyDefault; is_source++) {
        const side s = is_source ? from : to;
        const bool should_be_on_device = kind & (is_source ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice);
        if (should_be_on_device ? !s.is_known_to_cuda : is_on_device(s))
            refuse_call(
                FOUND_WRONG_SIDE,
                text_of("a copy is cudaMemcpy%s, but its %s is %s memory", NAMES[kind],
                        is_source ? "source" : "destination", should_be_on_device ? "host" : "device"),
                "the destination comes first and then the source, and the last argument must match them");
    }
}

/* A copy to other memory of the host's may be of padding, which is never used. */
static void check_what_leaves(side to, side from, size_t bytes) {
    const region *r = from.region;
    const size_t last = (from.offset + bytes - 1) >> r->granule_shift;
    size_t k = from.offset >> r->granule_shift;
    while (k <= last && r->origins[k] == IS_SET)
        k++;
    if (k > last)
        return;
    const text copy = text_of("byte %zu of a copy to the host%s",
                              MAX(k << r->granule_shift, from.offset) - from.offset, host_place(NULL).s);
    const fault f =
        r->origins[k] == NEVER_SET
            ? (fault){text_of("nothing has set %s", copy.s),
                      {A_GUESS "the grid has too few threads, or the kernel writes to another array"}}
            : unset_fault(text_of("%s, was worked out", copy.s).s, r->origins[k]);
    if (named_array_at(to.data) || (!setting.arrays->name[0] && r->origins[k] != NEVER_SET))
        report(FOUND_UNSET_VALUE, f);
    else
        warn(f.what.s);
}

static void copy_origins(side to, side from, size_t bytes) {
    const region *r = from.region;
    if (to.region != r)
        region_mark(to.region, to.offset, bytes, IS_SET);
    for (size_t at = 0; r && r->unset_count && at < bytes; at += (size_t)1 << r->granule_shift)
        region_mark(to.region, to.offset + at, 1, r->origins[(from.offset + at) >> r->granule_shift]);
}

/* A copy to the host's own memory makes the host wait, even if it was asked not to. */
cudaError_t cudaMemcpyAsync(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind,
                            cudaStream_t stream) {
    ENTER;
    if (!count)
        return cudaSuccess;
    const side to = checked_side("a copy writes", dst, count),
               from = checked_side("a copy reads", src, count);
    check_direction(to, from, kind);
    queue_on(stream);
    if (is_on_device(to))
        copy_origins(to, from, count);
    else if (is_on_device(from) && from.region->unset_count && is_hosted == is_in_hosted_call)
        check_what_leaves(to, from, count);
    set_guards(false);
    memmove(to.data, from.data, count);
    if (to.region)
        guard_until_awaited(to.region, to.offset, to.offset + count);
    set_guards(true);
    return to.is_known_to_cuda ? cudaSuccess : cudaStreamSynchronize(stream);
}

cudaError_t cudaMemcpy(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind) {
    ENTER;
    const region *to = region_around((uintptr_t)dst);
    cudaMemcpyAsync(dst, src, count, kind, NULL);
    return to && to->kind == DEVICE_MEMORY && kind == cudaMemcpyDeviceToDevice ? cudaSuccess
                                                                               : cudaStreamSynchronize(NULL);
}

cudaError_t cudaMemsetAsync(void *devPtr, int value, size_t count, cudaStream_t stream) {
    ENTER;
    if (!count)
        return cudaSuccess;
    const side to = checked_side("cudaMemset writes", devPtr, count);
    if (!to.is_known_to_cuda)
        refuse_call(FOUND_WRONG_SIDE, text_of("cudaMemset is given host memory"), "");
    queue_on(stream);
    set_guards(false);
    memset(to.data, value, count);
    set_guards(true);
    if (to.region)
        region_mark(to.region, to.offset, count, IS_SET);
    return cudaSuccess;
}

cudaError_t cudaMemcpy2DAsync(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                              size_t height, enum cudaMemcpyKind kind, cudaStream_t stream) {
    if (width > dpitch || width > spitch)
        refuse_call(FOUND_BAD_CALL, text_of("cudaMemcpy2D is given a width that is more than a pitch"),
                    "the width and both pitches are in bytes");
    for (size_t row = 0; row < height; row++)
        cudaMemcpyAsync((char *)dst + row * dpitch, (const char *)src + row * spitch, width, kind, stream);
    return cudaSuccess;
}

cudaError_t cudaMemset2DAsync(void *devPtr, size_t pitch, int value, size_t width, size_t height,
                              cudaStream_t stream) {
    for (size_t row = 0; row < height; row++)
        cudaMemsetAsync((char *)devPtr + row * pitch, value, width, stream);
    return cudaSuccess;
}

cudaError_t cudaMallocPitch(void **devPtr, size_t *pitch, size_t width, size_t height) {
    const size_t row_alignment = 512;
    *pitch = roundup(width, row_alignment);
    return allocate_memory(devPtr, DEVICE_MEMORY, *pitch * height);
}

cudaError_t cudaHostRegister(void *ptr, size_t size, unsigned flags) {
    ENTER;
    (void)flags;
    if (size > LARGEST_ALLOCATION)
        lack("allocations of 2 GiB or more");
    region_register(ptr, size);
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *ptr) {
    ENTER;
    static const enum cudaMemoryType TYPES[] = {cudaMemoryTypeDevice, cudaMemoryTypeManaged,
                                                cudaMemoryTypeHost, cudaMemoryTypeHost};
    const region *r = region_around((uintptr_t)ptr);
    *attributes =
        (struct cudaPointerAttributes){.type = r ? TYPES[r->kind] : cudaMemoryTypeUnregistered,
                                       .devicePointer = r ? AS_POINTER(ptr) : NULL,
                                       .hostPointer = r && r->kind == DEVICE_MEMORY ? NULL : AS_POINTER(ptr)};
    return cudaSuccess;
}

/* Advice and prefetches move nothing here, but they must be about unified memory. */
static cudaError_t check_unified(const char *call, const void *pointer, size_t bytes) {
    ENTER;
    const region *r = region_around((uintptr_t)pointer);
    if (!bytes || (r && r->kind == UNIFIED_MEMORY && region_holds(r, (uintptr_t)pointer, bytes)))
        return cudaSuccess;
    warn(text_of("%s is given a range that is not all unified memory%s", call, host_place(NULL).s).s);
    return with_status(cudaErrorInvalidValue);
}

static char *symbol_at(const void *symbol, size_t offset) {
    ENTER;
    return (char *)AS_POINTER(variable_for(symbol)->address) + offset;
}

/* CUDA 13 names a place with a struct, and gives a prefetch flags; CUDA 12 takes a device's number. */
#if CUDART_VERSION >= 13000
#define PLACE struct cudaMemLocation location
#define PREFETCH_PLACE PLACE, unsigned flags
#else
#define PLACE int device
#define PREFETCH_PLACE int dstDevice
#endif

#pragma GCC diagnostic ignored "-Wunused-parameter"
// clang-format off
cudaError_t cudaMalloc(void **devPtr, size_t size) { return allocate_memory(devPtr, DEVICE_MEMORY, size); }
cudaError_t cudaMemPoolCreate(cudaMemPool_t *memPool, const struct cudaMemPoolProps *poolProps) { static char pool; *memPool = (cudaMemPool_t)&pool; return cudaSuccess; }
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t memPool, enum cudaMemPoolAttr attr, void *value) { return cudaSuccess; }
cudaError_t cudaMallocFromPoolAsync(void **ptr, size_t size, cudaMemPool_t memPool, cudaStream_t stream) { return cudaMalloc(ptr, size); }
cudaError_t cudaMallocAsync(void **devPtr, size_t size, cudaStream_t hStream) { return cudaMalloc(devPtr, size); }
cudaError_t cudaMallocManaged(void **devPtr, size_t size, unsigned flags) { return allocate_memory(devPtr, UNIFIED_MEMORY, size); }
cudaError_t cudaMallocHost(void **ptr, size_t size) { return allocate_memory(ptr, PINNED_MEMORY, size); }
cudaError_t cudaHostAlloc(void **pHost, size_t size, unsigned flags) { return cudaMallocHost(pHost, size); }
cudaError_t cudaFree(void *devPtr) { return free_memory("cudaFree", devPtr, DEVICE_MEMORY, UNIFIED_MEMORY); }
cudaError_t cudaFreeAsync(void *devPtr, cudaStream_t hStream) { return cudaFree(devPtr); }
cudaError_t cudaFreeHost(void *ptr) { return free_memory("cudaFreeHost", ptr, PINNED_MEMORY, PINNED_MEMORY); }
cudaError_t cudaHostUnregister(void *ptr) { return free_memory("cudaHostUnregister", ptr, REGISTERED_MEMORY, REGISTERED_MEMORY); }
cudaError_t cudaHostGetDevicePointer(void **pDevice, void *pHost, unsigned flags) { return *pDevice = pHost, cudaSuccess; }
cudaError_t cudaMemset(void *devPtr, int value, size_t count) { return cudaMemsetAsync(devPtr, value, count, NULL); }
cudaError_t cudaMemset2D(void *devPtr, size_t pitch, int value, size_t width, size_t height) { return cudaMemset2DAsync(devPtr, pitch, value, width, height, NULL); }
cudaError_t cudaMemcpy2D(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width, size_t height, enum cudaMemcpyKind kind) { return cudaMemcpy2DAsync(dst, dpitch, src, spitch, width, height, kind, NULL), cudaStreamSynchronize(NULL); }
cudaError_t cudaMemPrefetchAsync(const void *devPtr, size_t count, PREFETCH_PLACE, cudaStream_t stream) { return check_unified("cudaMemPrefetchAsync", devPtr, count); }
cudaError_t cudaMemAdvise(const void *devPtr, size_t count, enum cudaMemoryAdvise advice, PLACE) { return check_unified("cudaMemAdvise", devPtr, count); }
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *devPtr, size_t length, unsigned flags) { return check_unified("cudaStreamAttachMemAsync", devPtr, length); }
cudaError_t cudaGetSymbolAddress(void **devPtr, const void *symbol) { return *devPtr = symbol_at(symbol, 0), cudaSuccess; }
cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol) { ENTER; return *size = variable_for(symbol)->bytes, cudaSuccess; }
cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *src, size_t count, size_t offset, enum cudaMemcpyKind kind) { return cudaMemcpy(symbol_at(symbol, offset), src, count, kind); }
cudaError_t cudaMemcpyFromSymbol(void *dst, const void *symbol, size_t count, size_t offset, enum cudaMemcpyKind kind) { return cudaMemcpy(dst, symbol_at(symbol, offset), count, kind); }
cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *src, size_t count, size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream) { return cudaMemcpyAsync(symbol_at(symbol, offset), src, count, kind, stream); }
cudaError_t cudaMemcpyFromSymbolAsync(void *dst, const void *symbol, size_t count, size_t offset, enum cudaMemcpyKind kind, cudaStream_t stream) { return cudaMemcpyAsync(dst, symbol_at(symbol, offset), count, kind, stream); }
// clang-format on

/* Unified memory. This has run only against tests/stand_in/, never on a GPU. */
#include "platform/gpu_transfer.h"

#include "platform/gpu.h"
#include <cuda_runtime_api.h>

/* CUDA 13 names a place with a struct, and gives a prefetch flags; CUDA 12 takes a device's number. */
#if CUDART_VERSION >= 13000
#define PLACE(on_device)                                                                                     \
    ((struct cudaMemLocation){(on_device) ? cudaMemLocationTypeDevice : cudaMemLocationTypeHost, 0})
#define PREFETCH_FLAGS 0,
#else
#define PLACE(on_device) ((on_device) ? 0 : cudaCpuDeviceId)
#define PREFETCH_FLAGS
#endif

static bool has(enum cudaDeviceAttr ability) {
    int value = 0;
    gpu_note_status((int)cudaDeviceGetAttribute(&value, ability, 0));
    return value;
}

/* The driver would accept more than fits, and page it in and out; on a shared GPU that can hang everyone. */
bool gpu_allows_unified(size_t bytes, bool with_prefetch, text *why) {
    size_t available = gpu_memory_available();
    if (!has(cudaDevAttrManagedMemory))
        *why = text_of("this GPU has no unified memory");
    else if (with_prefetch && !has(cudaDevAttrConcurrentManagedAccess))
        *why = text_of("prefetching needs concurrentManagedAccess, which this system lacks, as WSL does");
    else if (bytes > available)
        *why = text_of("needs %s of unified memory, and the GPU has %s free; it is never oversubscribed",
                       bytes_text((double)bytes).s, bytes_text((double)available).s);
    else
        return true;
    return false;
}

void *gpu_allocate_unified(size_t bytes) {
    void *memory = NULL;
    if (cudaMallocManaged(&memory, bytes, cudaMemAttachGlobal) == cudaSuccess)
        return memory;
    cudaGetLastError(); /* or the next launcher would report it */
    return NULL;
}

void gpu_queue_prefetch(const void *memory, size_t bytes, bool to_device) {
    if (has(cudaDevAttrConcurrentManagedAccess))
        gpu_note_status(
            (int)cudaMemPrefetchAsync(memory, bytes, PLACE(to_device), PREFETCH_FLAGS gpu_context(0).stream));
}

void gpu_set_read_mostly(const void *memory, size_t bytes, bool read_mostly) {
    gpu_note_status((int)cudaMemAdvise(
        memory, bytes, read_mostly ? cudaMemAdviseSetReadMostly : cudaMemAdviseUnsetReadMostly, PLACE(true)));
}

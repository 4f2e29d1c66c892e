/* Guard pages on the GPU. The runtime cannot choose where memory goes, so this asks the driver to reserve a
 * range of addresses and to map only its middle. The driver is looked up, not linked: it may be missing. */
#include "platform/gpu.h"

#include <cuda.h>
#include <dlfcn.h>

#define DRIVER(function) ((__typeof__(function) *)dlsym(driver, #function))

static const CUmemAllocationProp ON_THE_CARD = {.type = CU_MEM_ALLOCATION_TYPE_PINNED,
                                                .location = {.type = CU_MEM_LOCATION_TYPE_DEVICE}};
static void *driver;

/* The unit of mapping, and so the width of each guard; 0 where the driver cannot map. */
static size_t granule(void) {
    static size_t bytes;
    if (!driver && (driver = dlopen("libcuda.so.1", RTLD_NOW)))
        DRIVER(cuMemGetAllocationGranularity)(&bytes, &ON_THE_CARD, CU_MEM_ALLOC_GRANULARITY_MINIMUM);
    return bytes;
}

/* NULL if the driver refuses any step, as it may on a virtual GPU or under ulimit -v. */
static char *map_between_guards(size_t bytes, size_t guard) {
    CUdeviceptr range;
    CUmemGenericAllocationHandle memory;
    if (DRIVER(cuMemAddressReserve)(&range, bytes + 2 * guard, 0, 0, 0) != CUDA_SUCCESS)
        return NULL;
    const CUmemAccessDesc access = {ON_THE_CARD.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    bool created = DRIVER(cuMemCreate)(&memory, bytes, &ON_THE_CARD, 0) == CUDA_SUCCESS;
    bool mapped = created && DRIVER(cuMemMap)(range + guard, bytes, 0, memory, 0) == CUDA_SUCCESS &&
                  DRIVER(cuMemSetAccess)(range + guard, bytes, &access, 1) == CUDA_SUCCESS;
    if (created)
        DRIVER(cuMemRelease)(memory);      /* it lives on until it is unmapped */
    char *start = (char *)(range + guard); // NOLINT(performance-no-int-to-ptr)
    if (!mapped)
        gpu_free_guarded((gpu_guarded){start, bytes, .has_guards = true});
    return mapped ? start : NULL;
}

gpu_guarded gpu_allocate_guarded(size_t bytes) {
    size_t guard = granule(), whole = guard ? (bytes + guard - 1) / guard * guard : 0;
    char *start = guard ? map_between_guards(whole, guard) : NULL;
    return start ? (gpu_guarded){start, whole, .has_guards = true}
                 : (gpu_guarded){gpu_allocate(bytes), bytes, .has_guards = false};
}

void gpu_free_guarded(gpu_guarded memory) {
    if (!memory.has_guards) {
        gpu_free(memory.start);
        return;
    }
    DRIVER(cuMemUnmap)((CUdeviceptr)memory.start, memory.bytes);
    DRIVER(cuMemAddressFree)((CUdeviceptr)memory.start - granule(), memory.bytes + 2 * granule());
}

/* Describes the simulated GPU. Its limits are those of a T4, which has compute capability 7.5. It has no
 * clock and no bus, since nothing that runs on it is timed. */
#include "simulator/machine/grid.h"
#include "simulator/runtime/entry.h"

#include "base/alloc.h"
#include <cuda_profiler_api.h>
#include <stdio.h>

#define MEMORY_BYTES ((size_t)4 << 30)
enum { L2_BYTES = 4 << 20, MOST_THREADS = 1024, BYTES_OF_64_KIB = 65536, USUAL_SHARED_BYTES = 49152 };

static const struct cudaDeviceProp DEVICE = {
    .name = "isalab's simulated GPU",
    .totalGlobalMem = MEMORY_BYTES,
    .sharedMemPerBlock = USUAL_SHARED_BYTES,
    .regsPerBlock = BYTES_OF_64_KIB,
    .warpSize = LANES,
    .memPitch = INT32_MAX,
    .maxThreadsPerBlock = MOST_THREADS,
    .maxThreadsDim = {MOST_THREADS, MOST_THREADS, 64},
    .maxGridSize = {INT32_MAX, UINT16_MAX, UINT16_MAX},
    .totalConstMem = BYTES_OF_64_KIB,
    .major = 7,
    .minor = 5,
    .multiProcessorCount = MULTIPROCESSORS,
    .canMapHostMemory = 1,
    .concurrentKernels = 1,
    .asyncEngineCount = 2,
#if CUDART_VERSION < 13000
    .deviceOverlap = 1,
#endif
    .unifiedAddressing = 1,
    .l2CacheSize = L2_BYTES,
    .maxThreadsPerMultiProcessor = THREADS_A_MULTIPROCESSOR,
    .sharedMemPerMultiprocessor = BYTES_OF_64_KIB,
    .regsPerMultiprocessor = BYTES_OF_64_KIB,
    .managedMemory = 1,
    .concurrentManagedAccess = 1,
    .cooperativeLaunch = 1,
    .sharedMemPerBlockOptin = BYTES_OF_64_KIB,
    .maxBlocksPerMultiProcessor = BLOCKS_A_MULTIPROCESSOR,
    .hostRegisterSupported = 1,
    .memoryPoolsSupported = 1,
};

cudaError_t cudaSetDevice(int device) {
    return with_status(device ? cudaErrorInvalidDevice : cudaSuccess);
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *prop, int device) {
    *prop = DEVICE;
    return cudaSetDevice(device);
}

/* Any other attribute is 0, which for an ability says that the GPU lacks it. */
cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attr, int device) {
    const struct cudaDeviceProp *d = &DEVICE;
    const int values[] = {[cudaDevAttrMaxThreadsPerBlock] = d->maxThreadsPerBlock,
                          [cudaDevAttrMaxBlockDimX] = d->maxThreadsDim[0],
                          [cudaDevAttrMaxBlockDimY] = d->maxThreadsDim[1],
                          [cudaDevAttrMaxBlockDimZ] = d->maxThreadsDim[2],
                          [cudaDevAttrMaxGridDimX] = d->maxGridSize[0],
                          [cudaDevAttrMaxGridDimY] = d->maxGridSize[1],
                          [cudaDevAttrMaxGridDimZ] = d->maxGridSize[2],
                          [cudaDevAttrMaxSharedMemoryPerBlock] = (int)d->sharedMemPerBlock,
                          [cudaDevAttrTotalConstantMemory] = (int)d->totalConstMem,
                          [cudaDevAttrWarpSize] = d->warpSize,
                          [cudaDevAttrMaxPitch] = (int)d->memPitch,
                          [cudaDevAttrMaxRegistersPerBlock] = d->regsPerBlock,
                          [cudaDevAttrGpuOverlap] = d->asyncEngineCount > 0,
                          [cudaDevAttrMultiProcessorCount] = d->multiProcessorCount,
                          [cudaDevAttrCanMapHostMemory] = d->canMapHostMemory,
                          [cudaDevAttrConcurrentKernels] = d->concurrentKernels,
                          [cudaDevAttrL2CacheSize] = d->l2CacheSize,
                          [cudaDevAttrMaxThreadsPerMultiProcessor] = d->maxThreadsPerMultiProcessor,
                          [cudaDevAttrAsyncEngineCount] = d->asyncEngineCount,
                          [cudaDevAttrUnifiedAddressing] = d->unifiedAddressing,
                          [cudaDevAttrComputeCapabilityMajor] = d->major,
                          [cudaDevAttrComputeCapabilityMinor] = d->minor,
                          [cudaDevAttrMaxSharedMemoryPerMultiprocessor] = (int)d->sharedMemPerMultiprocessor,
                          [cudaDevAttrMaxRegistersPerMultiprocessor] = d->regsPerMultiprocessor,
                          [cudaDevAttrManagedMemory] = d->managedMemory,
                          [cudaDevAttrConcurrentManagedAccess] = d->concurrentManagedAccess,
                          [cudaDevAttrCooperativeLaunch] = d->cooperativeLaunch,
                          [cudaDevAttrMaxSharedMemoryPerBlockOptin] = (int)d->sharedMemPerBlockOptin,
                          [cudaDevAttrHostRegisterSupported] = d->hostRegisterSupported,
                          [cudaDevAttrMaxBlocksPerMultiprocessor] = d->maxBlocksPerMultiProcessor,
                          [cudaDevAttrMemoryPoolsSupported] = d->memoryPoolsSupported};
    *value = (size_t)attr < COUNT_OF(values) ? values[attr] : 0;
    return cudaSetDevice(device);
}

cudaError_t cudaMemGetInfo(size_t *free, size_t *total) {
    *free = allocated_bytes() < MEMORY_BYTES ? MEMORY_BYTES - allocated_bytes() : 0;
    *total = MEMORY_BYTES;
    return cudaSuccess;
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
// clang-format off
cudaError_t cudaGetDevice(int *device) { return *device = 0, cudaSuccess; }
cudaError_t cudaGetDeviceCount(int *count) { return *count = 1, cudaSuccess; }
cudaError_t cudaDriverGetVersion(int *driverVersion) { return *driverVersion = CUDART_VERSION, cudaSuccess; }
cudaError_t cudaRuntimeGetVersion(int *runtimeVersion) { return cudaDriverGetVersion(runtimeVersion); }
cudaError_t cudaDeviceGetPCIBusId(char *pciBusId, int len, int device) { return snprintf(pciBusId, (size_t)len, "none"), cudaSuccess; }

/* These change only how fast a real GPU is, or how much it has room for. */
cudaError_t cudaSetDeviceFlags(unsigned flags) { return cudaSuccess; }
cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) { return cudaSuccess; }
cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache cacheConfig) { return cudaSuccess; }
cudaError_t cudaFuncSetCacheConfig(const void *func, enum cudaFuncCache cacheConfig) { return cudaSuccess; }
cudaError_t cudaProfilerStart(void) { return cudaSuccess; }
cudaError_t cudaProfilerStop(void) { return cudaSuccess; }
// clang-format on

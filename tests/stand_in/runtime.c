/* A stand-in for the CUDA runtime. Memory is the host's, work is done at once, and the calls that move data
 * are written down. The environment sets what the GPU is like: FREE_MIB, NO_UNIFIED, NO_CONCURRENT,
 * NO_PINNING, OLD_DRIVER, NO_LAUNCH, STREAMS and ARCHITECTURE. */
#include "platform/clock.h"
#include "platform/gpu_kernels.h"
#include "stand_in.h"
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

enum { PAGE = 4096 };
static _Alignas(PAGE) char pool[64 << 20]; /* all unified memory */
static size_t pool_used;
static const void *unified[2];
static int unified_count;

void note_call(const char *format, ...) {
    FILE *out = fopen("calls", "a");
    va_list arguments;
    va_start(arguments, format);
    vfprintf(out, format, arguments);
    va_end(arguments);
    fputc('\n', out);
    fclose(out);
}

const char *memory_name(const void *memory) {
    return memory == unified[0] ? "unified0" : memory == unified[1] ? "unified1" : "other";
}

static bool is_unified(const void *memory) {
    return (uintptr_t)memory - (uintptr_t)pool < sizeof pool;
}

cudaError_t cudaMallocManaged(void **memory, size_t bytes, unsigned flags) {
    if (bytes > sizeof pool - pool_used)
        return cudaErrorMemoryAllocation;
    unified[unified_count++ % 2] = *memory = pool + pool_used;
    pool_used += (bytes + PAGE - 1) / PAGE * PAGE;
    note_call("allocate %s", memory_name(*memory));
    return cudaSuccess;
}

cudaError_t cudaFree(void *memory) {
    if (!is_unified(memory)) /* that lasts as long as its worker */
        free(memory);
    return cudaSuccess;
}

/* Without concurrent access, the host faults on unified memory until it has waited for the GPU. */
static cudaError_t let_host_touch(int protection) {
    if (getenv("NO_CONCURRENT"))
        mprotect(pool, pool_used, protection);
    return cudaSuccess;
}

#if CUDART_VERSION >= 13000
typedef struct cudaMemLocation place;
#define IS_HOST(where) ((where).type == cudaMemLocationTypeHost)
#define FLAGS unsigned flags,
#else
typedef int place;
#define IS_HOST(where) ((where) == cudaCpuDeviceId)
#define FLAGS
#endif

cudaError_t cudaMemPrefetchAsync(const void *memory, size_t bytes, place where, FLAGS cudaStream_t stream) {
    note_call("%s %s", IS_HOST(where) ? "to_host" : "to_card", memory_name(memory));
    return getenv("NO_CONCURRENT") ? cudaErrorInvalidDevice : cudaSuccess;
}

cudaError_t cudaMemAdvise(const void *memory, size_t bytes, enum cudaMemoryAdvise advice, place where) {
    note_call("%s %s", advice == cudaMemAdviseSetReadMostly ? "advise" : "unadvise", memory_name(memory));
    return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr which, int device) {
    *value = which == cudaDevAttrManagedMemory             ? !getenv("NO_UNIFIED")
             : which == cudaDevAttrConcurrentManagedAccess ? !getenv("NO_CONCURRENT")
                                                           : 1000000;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *card, int device) {
    const char *named = getenv("ARCHITECTURE");
    int architecture = (int)strtol(named ? named : "90", NULL, 10);
    *card = (struct cudaDeviceProp){.name = "Stand-in 1000",
                                    .major = architecture / 10,
                                    .minor = architecture % 10,
                                    .multiProcessorCount = 1,
                                    .totalGlobalMem = (size_t)8 << 30,
                                    .l2CacheSize = 1 << 20,
                                    .memoryBusWidth = 512,
                                    .maxThreadsPerMultiProcessor = 1024};
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total) {
    const char *mebibytes = getenv("FREE_MIB");
    *available = *total = strtoul(mebibytes ? mebibytes : "1024", NULL, 10) << 20;
    return cudaSuccess;
}

/* Since work is done at once, a hold ends at once. With STREAMS it lasts until a launcher waits for it. */
static bool is_held;
static void (*left_running)(void);

void wait_for_the_stream(void) {
    is_held = false;
}

void leave_running(void (*work)(void)) {
    left_running = work;
}

cudaError_t gpu_queue_gate(const volatile int *open, cudaStream_t stream) {
    is_held = !*open && getenv("STREAMS");
    return getenv("NO_LAUNCH") ? cudaErrorUnsupportedPtxVersion : cudaSuccess;
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
    return is_held ? cudaErrorNotReady : cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void) {
    if (left_running)
        left_running();
    left_running = NULL;
    return cudaSuccess;
}

/* An event is the time at which it was recorded. */
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t from, cudaEvent_t to) {
    *milliseconds = (float)(1e3 * (*(double *)to - *(double *)from));
    return cudaSuccess;
}

// clang-format off
cudaError_t cudaEventCreate(cudaEvent_t *event) { double *time = calloc(1, sizeof *time); *event = (cudaEvent_t)time; return 0; }
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) { *(double *)event = clock_now(); return 0; }
cudaError_t cudaMalloc(void **memory, size_t bytes) { *memory = malloc(bytes); return 0; }
cudaError_t cudaHostAlloc(void **memory, size_t bytes, unsigned flags) { *memory = malloc(bytes); return 0; }
cudaError_t cudaFreeHost(void *memory) { free(memory); return 0; }
cudaError_t cudaMemsetAsync(void *memory, int byte, size_t bytes, cudaStream_t stream) { memset(memory, byte, bytes); return 0; }
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind, cudaStream_t stream) { memcpy(to, from, bytes); return 0; }
cudaError_t cudaHostRegister(void *memory, size_t bytes, unsigned flags) { return getenv("NO_PINNING") ? cudaErrorNotSupported : 0; }
cudaError_t cudaHostGetDevicePointer(void **on_device, void *memory, unsigned flags) { *on_device = memory; return 0; }
cudaError_t cudaDriverGetVersion(int *version) { *version = getenv("OLD_DRIVER") ? 11040 : CUDART_VERSION; return 0; }
const char *cudaGetErrorString(cudaError_t status) { return "refused by the stand-in"; }

cudaError_t cudaHostUnregister(void *memory) { return 0; }
cudaError_t cudaSetDevice(int device) { return 0; }
cudaError_t cudaGetLastError(void) { return 0; }
cudaError_t cudaDeviceGetPCIBusId(char *id, int length, int device) { return 0; }
cudaError_t cudaStreamCreate(cudaStream_t *stream) { return 0; }
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) { return 0; }
cudaError_t cudaStreamSynchronize(cudaStream_t stream) { return let_host_touch(PROT_READ | PROT_WRITE); }
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) { return 0; }
cudaError_t cudaEventSynchronize(cudaEvent_t event) { return 0; }
cudaError_t gpu_queue_read(void *zeros, size_t bytes, cudaStream_t stream) { return let_host_touch(PROT_NONE); }
// clang-format on
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

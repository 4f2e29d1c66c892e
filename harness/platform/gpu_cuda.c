/* The GPU interface on the CUDA runtime, for the first visible GPU. */
#include "platform/gpu.h"

#include "platform/gpu_kernels.h"
#include "platform/nvml.h"
#include <nvtx3/nvToolsExt.h>

/* L2 does not replace strictly its oldest line, so reading once its size is not enough. */
enum { EVICTION_FACTOR = 4 };
enum { OLDEST_ARCHITECTURE = 60, OLDEST_OF_CUDA_13 = 75 };

static gpu_facts facts;
static isalab_gpu context;
static cudaError_t first_error;
static cudaEvent_t started, stopped;
static void *result_slot, *eviction_buffer;
static volatile int *gate_open;

static void note(cudaError_t status) {
    if (first_error == cudaSuccess)
        first_error = status;
}

static int attribute(enum cudaDeviceAttr which) {
    int value = 0;
    note(cudaDeviceGetAttribute(&value, which, 0));
    return value;
}

static text cuda_version(int number) {
    return text_of("%d.%d", number / 1000, number / 10 % 100);
}

/* Of one multiprocessor. No call reports it. */
static int f32_lanes(const struct cudaDeviceProp *device) {
    int architecture = 10 * device->major + device->minor;
    return architecture == 60 || (architecture >= 70 && architecture <= 80) ? 64 : 128;
}

static void describe_card(int driver) {
    struct cudaDeviceProp device = {0};
    char bus_id[32] = "";
    note(cudaGetDeviceProperties(&device, 0));
    note(cudaDeviceGetPCIBusId(bus_id, sizeof bus_id, 0));
    nvml_open(bus_id);
    facts = (gpu_facts){
        .model = text_of("%s", device.name),
        .driver = nvml_driver_version(),
        .compute_capability = 10 * device.major + device.minor,
        .multiprocessors = device.multiProcessorCount,
        .memory_bytes = device.totalGlobalMem,
        .l2_bytes = (size_t)device.l2CacheSize,
        /* The clock is in kHz and the width in bits, and data moves on both edges of the clock. */
        .peak_bytes_per_second = 2e3 * attribute(cudaDevAttrMemoryClockRate) * device.memoryBusWidth / 8,
        .peak_operations_per_second =
            2e3 * attribute(cudaDevAttrClockRate) * device.multiProcessorCount * f32_lanes(&device),
        .f32_over_f64 = attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio),
    };
    text_join(&facts.driver, ", ", text_of("for CUDA %s", cuda_version(driver).s).s);
    context.l2_bytes = facts.l2_bytes;
    context.multiprocessors = device.multiProcessorCount;
    context.threads_per_multiprocessor = device.maxThreadsPerMultiProcessor;
}

/* Ends with a launch: that is the only proof that this driver and GPU can run this build's code. */
static void start_card(int driver) {
    void *gate = NULL;
    note(cudaSetDevice(0));
    describe_card(driver);
    note(cudaStreamCreate(&context.stream));
    note(cudaEventCreate(&started));
    note(cudaEventCreate(&stopped));
    note(cudaMalloc(&result_slot, GPU_RESULT_SLOTS * sizeof(double)));
    note(cudaHostAlloc(&gate, sizeof *gate_open, cudaHostAllocMapped));
    if (first_error != cudaSuccess)
        return;
    gate_open = gate;
    *gate_open = 1;
    note(gpu_queue_gate(gate_open, context.stream));
    note(cudaStreamSynchronize(context.stream));
}

static text explain_failure(int driver) {
    const char *cause = cudaGetErrorString(first_error);
    if (driver == 0)
        return text_of("no NVIDIA driver was found");
    if (first_error == cudaErrorNoDevice)
        return text_of("the NVIDIA driver sees no GPU");
    if (facts.compute_capability && facts.compute_capability < OLDEST_ARCHITECTURE)
        return text_of("the %s (sm_%d) is too old: the kernels need sm_%d or later", facts.model.s,
                       facts.compute_capability, OLDEST_ARCHITECTURE);
    if (facts.compute_capability && facts.compute_capability < OLDEST_OF_CUDA_13 && CUDART_VERSION >= 13000)
        return text_of("CUDA %s cannot compile for the %s (sm_%d); build with the nvcc of CUDA 12",
                       cuda_version(CUDART_VERSION).s, facts.model.s, facts.compute_capability);
    if (first_error == cudaErrorNoKernelImageForDevice)
        return text_of("this build has no code for the %s (sm_%d); run make on this machine", facts.model.s,
                       facts.compute_capability);
    if (driver < CUDART_VERSION)
        return text_of(
            "%s: the toolkit is CUDA %s but the driver is for CUDA %s; update the driver, or build with an "
            "older nvcc",
            cause, cuda_version(CUDART_VERSION).s, cuda_version(driver).s);
    return text_of("CUDA did not start: %s", cause);
}

bool gpu_open(text *why) {
    static bool tried;
    static text failure;
    if (!tried) {
        int driver = 0;
        tried = true;
        cudaDriverGetVersion(&driver);
        start_card(driver);
        if (first_error != cudaSuccess)
            failure = explain_failure(driver);
    }
    if (failure.s[0])
        *why = failure;
    return !failure.s[0];
}

const gpu_facts *gpu_describe(void) {
    return &facts;
}

isalab_gpu gpu_context(int block) {
    context.block = block;
    return context;
}

void *gpu_allocate(size_t bytes) {
    void *memory = NULL;
    if (cudaMalloc(&memory, bytes) == cudaSuccess)
        return memory;
    cudaGetLastError(); /* or the next launcher would report it */
    return NULL;
}

void gpu_free(void *memory) {
    note(cudaFree(memory));
}

size_t gpu_memory_available(void) {
    size_t available = 0, total = 0;
    note(cudaMemGetInfo(&available, &total));
    size_t reserved = eviction_buffer ? 0 : EVICTION_FACTOR * facts.l2_bytes;
    return available > reserved ? available - reserved : 0;
}

void *gpu_result_slot(size_t index) {
    return (double *)result_slot + index;
}

void gpu_poison_result(void) {
    gpu_fill(result_slot, 0xFF, sizeof(double));
}

void gpu_fill(void *memory, int byte, size_t bytes) {
    if (bytes)
        note(cudaMemsetAsync(memory, byte, bytes, context.stream));
}

void gpu_copy(void *to, const void *from, size_t bytes) {
    note(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, context.stream));
    note(cudaStreamSynchronize(context.stream));
}

void gpu_note_status(int status) {
    note((cudaError_t)status);
}

bool gpu_wait(text *why) {
    note(cudaStreamSynchronize(context.stream));
    if (first_error != cudaSuccess)
        *why = text_of("failed in CUDA (%s)", cudaGetErrorString(first_error));
    return first_error == cudaSuccess;
}

bool gpu_met_bad_address(void) {
    return first_error == cudaErrorIllegalAddress;
}

void gpu_evict(void) {
    size_t bytes = EVICTION_FACTOR * facts.l2_bytes;
    if (!eviction_buffer) {
        note(cudaMalloc(&eviction_buffer, bytes));
        gpu_fill(eviction_buffer, 0, bytes);
    }
    if (eviction_buffer)
        note(gpu_queue_read(eviction_buffer, bytes, context.stream));
}

int gpu_launch_nothing(void *unused) {
    return (int)gpu_queue_read(unused, 0, context.stream);
}

void gpu_hold(void) {
    *gate_open = 0;
    note(gpu_queue_gate(gate_open, context.stream));
    note(cudaEventRecord(started, context.stream));
}

void gpu_release(void) {
    *gate_open = 1;
}

bool gpu_is_held(void) {
    bool is_held = cudaEventQuery(started) == cudaErrorNotReady;
    cudaGetLastError(); /* or the next launcher might report it */
    return is_held;
}

void gpu_wait_for_every_stream(void) {
    note(cudaDeviceSynchronize());
}

/* Without the hold, the first event would fire at once, and the GPU would then sit idle, on the clock,
 * while the host was still preparing the launch. */
void gpu_queue_timed(int (*launch)(void *), void *argument) {
    gpu_hold();
    gpu_note_status(launch(argument));
    note(cudaEventRecord(stopped, context.stream));
}

double gpu_finish_timed(void) {
    float milliseconds = 0;
    gpu_release();
    note(cudaEventSynchronize(stopped));
    note(cudaEventElapsedTime(&milliseconds, started, stopped));
    return 1e-3 * (double)milliseconds;
}

bool gpu_is_throttled(void) {
    return nvml_is_throttled();
}

void gpu_begin_range(const char *name) {
    nvtxRangePushA(name);
}

void gpu_end_range(void) {
    nvtxRangePop();
}

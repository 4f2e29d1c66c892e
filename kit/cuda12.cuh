// Comes before every user's CUDA file. Most courses and textbooks use names that CUDA 13 has dropped or
// changed, and a verdict should not depend on the toolkit's age.
#pragma once

#if defined __CUDACC__ && CUDART_VERSION >= 13000
static inline cudaError_t cudaThreadSynchronize() {
    return cudaDeviceSynchronize();
}

static inline cudaError_t cudaThreadExit() {
    return cudaDeviceReset();
}

static inline cudaMemLocation isalab_location(int device) {
    return device == cudaCpuDeviceId ? cudaMemLocation{cudaMemLocationTypeHost, 0}
                                     : cudaMemLocation{cudaMemLocationTypeDevice, device};
}

static inline cudaError_t cudaMemPrefetchAsync(const void *memory, size_t bytes, int device,
                                               cudaStream_t stream = nullptr) {
    return cudaMemPrefetchAsync(memory, bytes, isalab_location(device), 0, stream);
}

static inline cudaError_t cudaMemAdvise(const void *memory, size_t bytes, cudaMemoryAdvise advice,
                                        int device) {
    return cudaMemAdvise(memory, bytes, advice, isalab_location(device));
}

struct isalab_device_properties : cudaDeviceProp {
    int clockRate, memoryClockRate, deviceOverlap, kernelExecTimeoutEnabled, computeMode;
};

static inline cudaError_t cudaGetDeviceProperties(isalab_device_properties *properties, int device) {
    cudaDeviceGetAttribute(&properties->clockRate, cudaDevAttrClockRate, device);
    cudaDeviceGetAttribute(&properties->memoryClockRate, cudaDevAttrMemoryClockRate, device);
    cudaDeviceGetAttribute(&properties->deviceOverlap, cudaDevAttrGpuOverlap, device);
    cudaDeviceGetAttribute(&properties->kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout, device);
    cudaDeviceGetAttribute(&properties->computeMode, cudaDevAttrComputeMode, device);
    return cudaGetDeviceProperties(static_cast<cudaDeviceProp *>(properties), device);
}
#define cudaDeviceProp isalab_device_properties
#endif

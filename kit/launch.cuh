// kit/compile-file adds this to CUDA coursework. It is how the runner reaches the file's own copy of the CUDA
// runtime: see harness/runner/gpu_forms.c. The file may have defined any plain name as a macro.
#include <isalab_given_launch.h>

// `isalab_sides` has the grid and then the block. A grid that must run all at once is cut to what the GPU
// holds.
extern "C" int isalab_launch(const void *isalab_kernel, const unsigned *isalab_sides, size_t isalab_shared,
                             bool isalab_is_cooperative, const size_t *isalab_dimensions,
                             void **isalab_arguments, cudaStream_t isalab_stream) {
    dim3 isalab_grid(isalab_sides[0], isalab_sides[1], isalab_sides[2]);
    dim3 isalab_block(isalab_sides[3], isalab_sides[4], isalab_sides[5]);
    const bool isalab_is_given =
        isalab_given_launch(isalab_dimensions, isalab_grid, isalab_block, isalab_shared);
    if (!isalab_grid.x || !isalab_grid.y || !isalab_grid.z)
        return cudaSuccess;
    if (!isalab_is_cooperative)
        return cudaLaunchKernel(isalab_kernel, isalab_grid, isalab_block, isalab_arguments, isalab_shared,
                                isalab_stream);
    int isalab_each = 0, isalab_count = 0;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(
        &isalab_each, isalab_kernel, isalab_block.x * isalab_block.y * isalab_block.z, isalab_shared);
    cudaDeviceGetAttribute(&isalab_count, cudaDevAttrMultiProcessorCount, 0);
    if (!isalab_is_given && isalab_grid.x > unsigned(isalab_each * isalab_count))
        isalab_grid.x = isalab_each * isalab_count;
    return cudaLaunchCooperativeKernel(isalab_kernel, isalab_grid, isalab_block, isalab_arguments,
                                       isalab_shared, isalab_stream);
}

// Waits for all that a host function has left running. A launch of an empty grid, as for n = 0, does no harm.
extern "C" int isalab_finish() {
    const cudaError_t isalab_status = cudaDeviceSynchronize(), isalab_last = cudaGetLastError();
    return isalab_status || isalab_last == cudaErrorInvalidConfiguration ? isalab_status : isalab_last;
}

// While a host function is timed, the runner sets this. Each launch then goes through it, on the stream that
// it chooses. The linker's --wrap brings the launches here.
extern "C" {
int (*isalab_time_launch)(int (*)(void *, cudaStream_t), void *);
}

template <typename isalab_launcher>
static cudaError_t isalab_timed(isalab_launcher isalab_go, cudaStream_t isalab_stream) {
    if (!isalab_time_launch)
        return isalab_go(isalab_stream);
    return cudaError_t(isalab_time_launch(
        [](void *isalab_it, cudaStream_t isalab_on) {
            return int((*static_cast<isalab_launcher *>(isalab_it))(isalab_on));
        },
        &isalab_go));
}

#define ISALAB_WRAP(isalab_name)                                                                             \
    extern "C" cudaError_t __real_##isalab_name(const void *, dim3, dim3, void **, size_t, cudaStream_t);    \
    extern "C" cudaError_t __wrap_##isalab_name(const void *isalab_kernel, dim3 isalab_grid,                 \
                                                dim3 isalab_block, void **isalab_arguments,                  \
                                                size_t isalab_shared, cudaStream_t isalab_stream) {          \
        return isalab_timed(                                                                                 \
            [&](cudaStream_t isalab_on) {                                                                    \
                return __real_##isalab_name(isalab_kernel, isalab_grid, isalab_block, isalab_arguments,      \
                                            isalab_shared, isalab_on);                                       \
            },                                                                                               \
            isalab_stream);                                                                                  \
    }
ISALAB_WRAP(cudaLaunchKernel)
ISALAB_WRAP(cudaLaunchCooperativeKernel)
#if CUDART_VERSION >= 13000
ISALAB_WRAP(__cudaLaunchKernel)
#endif

extern "C" cudaError_t __real_cudaLaunchKernelExC(const cudaLaunchConfig_t *, const void *, void **);
extern "C" cudaError_t __wrap_cudaLaunchKernelExC(const cudaLaunchConfig_t *isalab_given,
                                                  const void *isalab_kernel, void **isalab_arguments) {
    cudaLaunchConfig_t isalab_config = *isalab_given;
    return isalab_timed(
        [&](cudaStream_t isalab_on) {
            isalab_config.stream = isalab_on;
            return __real_cudaLaunchKernelExC(&isalab_config, isalab_kernel, isalab_arguments);
        },
        isalab_given->stream);
}

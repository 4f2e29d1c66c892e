// From ndcopy_divide.cu: the extents are constants, so the compiler turns each division into a multiply and a
// shift, in 32 bits where n allows. The price is a compilation for every new shape, here by NVRTC while the
// program runs. That is the `prepare` step, and so is timed apart from the kernel.
#include "grid.cuh"
#include "library.cuh"
#include <cuda.h>
#include <isalab/ndcopy.h>
#include <map>
#include <string>
#include <vector>

// N, RANK and EXTENTS come before this text. Shape has the layout of isalab_shape.
static const char SOURCE[] = R"(
struct Shape { size_t rank, extent[5], src_stride[5], dst_stride[5]; const unsigned *index[5]; };

extern "C" __global__ void ndcopy_fixed(const float *src, float *dst, Shape shape) {
    constexpr size_t extent[] = {EXTENTS};
    size_t number = size_t{blockIdx.x} * blockDim.x + threadIdx.x, from = 0, to = 0;
    if (number >= N)
        return;
#pragma unroll
    for (int d = 0; d < RANK; d++) {
        size_t rest = d + 1 < RANK ? number / extent[d] : 0, coordinate = number - rest * extent[d];
        number = rest;
        from += (shape.index[d] ? shape.index[d][coordinate] : coordinate) * shape.src_stride[d];
        to += coordinate * shape.dst_stride[d];
    }
    dst[to] = src[from];
})";

using Program = struct nvrtcProgramState *;
static int (*create_program)(Program *, const char *source, const char *name, int, const void *,
                             const void *);
static int (*compile_program)(Program, int count, const char *const options[]);
static int (*get_size)(Program, size_t *);
static int (*get_code)(Program, char *);
static int (*destroy_program)(Program *);
static int (*get_version)(int *major, int *minor);
static decltype(cuModuleLoadData) *load_module;
static decltype(cuModuleGetFunction) *get_function;
static decltype(cuLaunchKernel) *launch_kernel;

// From CUDA 12.9. The library that was loaded decides, and may be newer than the toolkit that built this.
static bool has_cache() {
    int major = 0, minor = 0;
    get_version(&major, &minor);
    return 100 * major + minor >= 1209;
}

// NULL if it fails. NVRTC's cache on disk is off, so that the time is a compilation's.
static CUfunction compile(const std::string &source) {
    int major = 0, minor = 0;
    cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
    cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0);
    std::string card = "--gpu-architecture=sm_" + std::to_string(10 * major + minor);
    const char *const options[] = {card.c_str(), "--no-cache"};

    Program program = nullptr;
    size_t bytes = 0;
    if (create_program(&program, source.c_str(), "ndcopy_fixed.cu", 0, nullptr, nullptr) == 0 &&
        compile_program(program, has_cache() ? 2 : 1, options) == 0)
        get_size(program, &bytes);
    std::vector<char> code(bytes);
    CUmodule module;
    CUfunction kernel = nullptr;
    if (bytes && get_code(program, code.data()) == 0 && load_module(&module, code.data()) == CUDA_SUCCESS)
        get_function(&kernel, module, "ndcopy_fixed");
    destroy_program(&program);
    return kernel;
}

static CUfunction kernel_for(const isalab_shape &shape) {
    static std::map<std::string, CUfunction> compiled;
    std::string constants = "#define N " + std::to_string(isalab_elements(&shape)) + "\n#define RANK " +
                            std::to_string(shape.rank) + "\n#define EXTENTS ";
    for (size_t d = 0; d < shape.rank; d++)
        constants += std::to_string(std::max<size_t>(1, shape.extent[d])) + ",";
    CUfunction &kernel = compiled[constants];
    return kernel ? kernel : kernel = compile(constants + SOURCE);
}

// A first compilation shows that NVRTC knows this GPU, and keeps its start out of the shapes' times.
static bool load_nvrtc(char *text, size_t size) {
    void *driver = dlopen("libcuda.so.1", RTLD_NOW), *nvrtc = open_toolkit_library("nvrtc");
    if (!driver) {
        snprintf(text, size, "code from NVRTC needs NVIDIA's driver");
        return false;
    }
    if (!find(nvrtc, "nvrtcCreateProgram", create_program) ||
        !find(nvrtc, "nvrtcCompileProgram", compile_program) || !find(nvrtc, "nvrtcGetCUBINSize", get_size) ||
        !find(nvrtc, "nvrtcGetCUBIN", get_code) || !find(nvrtc, "nvrtcDestroyProgram", destroy_program) ||
        !find(nvrtc, "nvrtcVersion", get_version) || !find(driver, "cuModuleLoadData", load_module) ||
        !find(driver, "cuModuleGetFunction", get_function) ||
        !find(driver, "cuLaunchKernel", launch_kernel)) {
        snprintf(text, size, "NVRTC is missing (%s)", dlerror());
        return false;
    }
    bool works = kernel_for({1, {1}});
    snprintf(text, size, "NVRTC of CUDA %d%s", CUDART_VERSION / 1000,
             works ? "" : " cannot compile for this GPU");
    return works;
}

static int prepare(size_t, const float *, float *, const isalab_shape *shape, const isalab_gpu *) {
    return kernel_for(*shape) ? cudaSuccess : cudaErrorInvalidSource;
}

static int ndcopy(size_t n, const float *src, float *dst, const isalab_shape *shape, const isalab_gpu *gpu) {
    isalab_shape by_value = *shape;
    void *arguments[] = {static_cast<void *>(&src), static_cast<void *>(&dst), &by_value};
    return launch_kernel(kernel_for(*shape), blocks_for(n, gpu->block), 1, 1, gpu->block, 1, 1, 0,
                         gpu->stream, arguments, nullptr) == CUDA_SUCCESS
               ? cudaSuccess
               : cudaErrorLaunchFailure;
}

VARIANT(ndcopy, f32, cuda_fixed, "", ndcopy, .role = "step",
        .about = "The slow form, compiled anew for each shape with its extents as constants.", .rung = 30,
        .library = load_nvrtc, .prepare = prepare);

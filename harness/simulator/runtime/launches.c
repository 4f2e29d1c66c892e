/* Launches kernels, after the tests that CUDA makes of a launch. */
#include "simulator/runtime/launches.h"

#include "simulator/machine/compute.h"
#include "simulator/machine/grid.h"
#include "simulator/runtime/modules.h"
#include "simulator/runtime/streams.h"
#include <sys/param.h>

enum { MOST_THREADS = 1024, DEEPEST_BLOCK = 64, LONGEST_OTHER_SIDE = 65535, MOST_SHARED_BYTES = 227 << 10 };

simulator_report launches_seen;

/* <<<...>>> pushes these, and the kernel's stub pops them. An argument may itself launch a kernel. */
enum { MOST_PENDING = 8 };
static _Thread_local struct {
    cudaLaunchConfig_t launches[MOST_PENDING];
    const void *places[MOST_PENDING], *last_place;
    size_t count;
} pending;

static text sides_text(dim3 d) {
    return d.z != 1   ? text_of("%u by %u by %u", d.x, d.y, d.z)
           : d.y != 1 ? text_of("%u by %u", d.x, d.y)
                      : text_of("%u", d.x);
}

/* "" if CUDA takes the launch. */
static text objection_to(const kernel *k, const cudaLaunchConfig_t *c, bool is_cooperative) {
    const dim3 g = c->gridDim, b = c->blockDim;
    const double threads = (double)b.x * b.y * b.z, blocks = (double)g.x * g.y * g.z;
    if (threads < 1 || threads > MOST_THREADS || b.z > DEEPEST_BLOCK)
        return text_of("a block must have from 1 to %d threads, and at most %d along z", MOST_THREADS,
                       DEEPEST_BLOCK);
    if (k->function->most_threads && threads > (double)k->function->most_threads)
        return text_of("its __launch_bounds__ allow %zu threads a block", (size_t)k->function->most_threads);
    if (g.x > INT32_MAX || g.y > LONGEST_OTHER_SIDE || g.z > LONGEST_OTHER_SIDE)
        return text_of("a grid may have %d blocks along x, and %d along y and z", INT32_MAX,
                       LONGEST_OTHER_SIDE);
    if (c->dynamicSmemBytes > k->most_shared_bytes)
        return text_of("it asks for %zu bytes of shared memory, and may have %zu unless cudaFuncSetAttribute "
                       "allows more",
                       c->dynamicSmemBytes, k->most_shared_bytes);
    if (is_cooperative && blocks > MULTIPROCESSORS * blocks_a_multiprocessor((unsigned)threads))
        lack(text_of("room for a cooperative grid of %.0f blocks, which must all run at once; it holds %u",
                     blocks, MULTIPROCESSORS * blocks_a_multiprocessor((unsigned)threads))
                 .s);
    return (text){""};
}

static bool points_to_zeros(const void *argument) {
    uint64_t address;
    memcpy(&address, argument, sizeof address);
    const region *r = region_around(address);
    return r && !r->is_freed && r->start == address && !r->data[0] &&
           !memcmp(r->data, r->data + 1, r->bytes - 1);
}

static void note_what_it_reads(const kernel *k, void **arguments) {
    prepare_function(k->module, k->function);
    for (size_t i = 0; i < MIN(k->function->parameters.count, 8 * sizeof launches_seen.may_need_zeros); i++)
        if (k->function->parameters.items[i].bytes == sizeof(uint64_t) && points_to_zeros(arguments[i]))
            launches_seen.may_need_zeros |= 1u << i;
    for (const instruction *i = k->function->code; i < k->function->code + k->function->length; i++) {
        if (i->opcode == OP_SPECIAL && i->offset < S_NTID)
            (i->offset < S_CTAID ? launches_seen.uses_thread_axis
                                 : launches_seen.uses_block_axis)[i->offset % 3] = true;
        launches_seen.needs_cooperation |= i->opcode == OP_SPECIAL && i->offset == S_WORKSPACE_LOW;
        launches_seen.may_need_zeros |= i->opcode == OP_ATOM && !i->window ? UINT32_MAX : 0;
    }
}

static void run_kernel(const kernel *k, const cudaLaunchConfig_t *c, void **arguments, bool is_cooperative) {
    queue_on(c->stream);
    set_guards(false);
    run_grid(k->module, k->function, launches_seen.last_launch, arguments, is_cooperative,
             setting.most_steps);
    for (region *r = host_regions(); r; r = r->next) {
        guard_until_awaited(r, r->written_from, r->written_to);
        r->written_to = 0;
    }
    set_guards(true);
}

/* A grid with no blocks is what n = 0 gives. CUDA refuses it, but that changes no answer. */
static cudaError_t launch(const void *host_address, cudaLaunchConfig_t c, void **arguments,
                          bool is_cooperative) {
    ENTER;
    const void *place = pending.last_place;
    pending.last_place = NULL;
    const kernel *k = kernel_for(host_address);
    const dim3 g = c.gridDim, b = c.blockDim;
    if (setting.awaited_kernel && setting.awaited_kernel != host_address)
        return cudaSuccess;
    launches_seen.last_launch = (launch_shape){{g.x, g.y, g.z}, {b.x, b.y, b.z}, c.dynamicSmemBytes};
    launches_seen.launches++;
    if (setting.awaited_kernel) {
        note_what_it_reads(k, arguments);
        stop_quietly();
    }
    if (!g.x || !g.y || !g.z) {
        launches_seen.empty_launch =
            text_of("the grid of %s has no blocks, so CUDA refuses the launch%s",
                    plain_name(k->function->name).s, is_hosted ? "" : host_place(place).s);
        if (!is_hosted)
            warn(launches_seen.empty_launch.s);
        return with_status(cudaErrorInvalidConfiguration);
    }
    const text objection = objection_to(k, &c, is_cooperative);
    if (objection.s[0])
        stop_with(FOUND_BAD_CALL,
                  (fault){text_of("CUDA refuses to launch %s with a grid of %s and blocks of %s%s",
                                  plain_name(k->function->name).s, sides_text(g).s, sides_text(b).s,
                                  host_place(place).s),
                          objection});
    run_kernel(k, &c, arguments, is_cooperative);
    return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void *func, dim3 gridDim, dim3 blockDim, void **args, size_t sharedMem,
                             cudaStream_t stream) {
    return launch(func, (cudaLaunchConfig_t){gridDim, blockDim, sharedMem, .stream = stream}, args, false);
}

cudaError_t cudaLaunchCooperativeKernel(const void *func, dim3 gridDim, dim3 blockDim, void **args,
                                        size_t sharedMem, cudaStream_t stream) {
    return launch(func, (cudaLaunchConfig_t){gridDim, blockDim, sharedMem, .stream = stream}, args, true);
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *func, void **args) {
    bool is_cooperative = false;
    for (const cudaLaunchAttribute *a = config->attrs; a < config->attrs + config->numAttrs; a++) {
        if (a->id == cudaLaunchAttributeClusterDimension)
            lack("clusters of blocks");
        is_cooperative = is_cooperative || (a->id == cudaLaunchAttributeCooperative && a->val.cooperative);
    }
    return launch(func, *config, args, is_cooperative);
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attr, const void *func) {
    ENTER;
    enum { ARCHITECTURE = 75 };
    const kernel *k = kernel_for(func);
    *attr = (struct cudaFuncAttributes){
        .maxThreadsPerBlock = k->function->most_threads ? (int)k->function->most_threads : MOST_THREADS,
        .ptxVersion = ARCHITECTURE,
        .binaryVersion = ARCHITECTURE,
        .maxDynamicSharedSizeBytes = (int)k->most_shared_bytes};
    return cudaSuccess;
}

/* It allows as much shared memory as an H100 does, since code that is right there should pass here. */
cudaError_t cudaFuncSetAttribute(const void *func, enum cudaFuncAttribute attr, int value) {
    ENTER;
    if (attr != cudaFuncAttributeMaxDynamicSharedMemorySize)
        return cudaSuccess;
    if (value < 0 || value > MOST_SHARED_BYTES)
        return with_status(cudaErrorInvalidValue);
    kernel_for(func)->most_shared_bytes = (size_t)value;
    return cudaSuccess;
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *numBlocks, const void *func,
                                                                   int blockSize, size_t dynamicSMemSize,
                                                                   unsigned flags) {
    *numBlocks = (int)blocks_a_multiprocessor((unsigned)blockSize);
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, const void *func, int blockSize,
                                                          size_t dynamicSMemSize) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(numBlocks, func, blockSize, dynamicSMemSize,
                                                                  0);
}

// NOLINTBEGIN(bugprone-reserved-identifier): nvcc chooses these names
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 threads, size_t shared_bytes, cudaStream_t stream) {
    const size_t k = pending.count++ % MOST_PENDING;
    pending.launches[k] = (cudaLaunchConfig_t){grid, threads, shared_bytes, .stream = stream};
    pending.places[k] = __builtin_return_address(0);
    return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *threads, size_t *shared_bytes,
                                       cudaStream_t *stream) {
    const size_t k = --pending.count % MOST_PENDING;
    *grid = pending.launches[k].gridDim;
    *threads = pending.launches[k].blockDim;
    *shared_bytes = pending.launches[k].dynamicSmemBytes;
    *stream = pending.launches[k].stream;
    pending.last_place = pending.places[k];
    return cudaSuccess;
}

/* CUDA 13 launches through these two. */
cudaError_t __cudaGetKernel(const void **handle, const void *host_address) {
    *handle = host_address;
    return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void *handle, dim3 grid, dim3 threads, void **arguments,
                               size_t shared_bytes, cudaStream_t stream) {
    return cudaLaunchKernel(handle, grid, threads, arguments, shared_bytes, stream);
}
// NOLINTEND(bugprone-reserved-identifier)

// The instructions of sm_90a that cuda_wgmma and cuda_tuned use, and CUDA C++ has no words for. The PTX
// manual describes each.
#pragma once

#include "tensor_tiles.cuh"
#include <cuda.h>

// An mbarrier: it opens when so many threads have arrived, and then starts to count again. Those that wait do
// not count, and say whether they wait for an even or an odd opening.
struct Barrier {
    uint32_t address;

    __device__ void expect(int arrivals) const {
        asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(address), "r"(arrivals) : "memory");
    }
    __device__ void arrive() const {
        asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(address) : "memory");
    }
    // It then also stays shut until bulk copies have brought so many bytes.
    __device__ void arrive_expecting(uint32_t bytes) const {
        asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(address), "r"(bytes)
                     : "memory");
    }
    __device__ void arrive_after_copies() const {
        asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" ::"r"(address) : "memory");
    }
    __device__ void wait(int parity) const {
        asm volatile("{.reg .pred is_open;\n"
                     "again: mbarrier.try_wait.parity.shared.b64 is_open, [%0], %1;\n"
                     "@!is_open bra again;}" ::"r"(address),
                     "r"(parity)
                     : "memory");
    }
};

// Bulk copies. One thread asks, and the tensor memory accelerator (TMA) does the rest: for a run of bytes, or
// for a box of a matrix, which it swizzles and fills out with zeros.
__device__ inline void start_bulk_copy(uint32_t to, const void *from, uint32_t bytes, Barrier done) {
    asm volatile(
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::"r"(to),
        "l"(from), "r"(bytes), "r"(done.address)
        : "memory");
}
__device__ inline void start_box_copy(uint32_t to, const CUtensorMap &from, int row, int column,
                                      Barrier done) {
    asm volatile("cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, "
                 "{%2, %3}], [%4];" ::"r"(to),
                 "l"(&from), "r"(column), "r"(row), "r"(done.address)
                 : "memory");
}

// __syncthreads for only the multipliers, on a barrier of another number.
__device__ inline void sync_multipliers() {
    asm volatile("bar.sync 1, %0;" ::"n"(MULTIPLIERS) : "memory");
}

// A barrier for a cluster's threads that does not wait for their stores.
__device__ inline void meet_cluster() {
    asm volatile("barrier.cluster.arrive.relaxed; barrier.cluster.wait;" ::: "memory");
}

// A warpgroup, which is four warps, gives registers back to its block, or takes more from it.
template <int REGISTERS>
__device__ void shrink_to() {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(REGISTERS));
}
template <int REGISTERS>
__device__ void grow_to() {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(REGISTERS));
}

// `wgmma` and the TMA reach shared memory by a path of their own, which sees a thread's stores only after
// this.
__device__ inline void publish_stores() {
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

// How `wgmma` finds a slice of a panel that begins at a multiple of 1024 bytes: its address, the 1024 bytes
// from one 8 rows to the next, both in chunks, and the 128-byte swizzle.
__device__ inline uint64_t descriptor_of(uint32_t panel, int slice) {
    return (panel % (1 << 18) / 16 + 2 * slice) | uint64_t{1024 / 16} << 32 | uint64_t{1} << 62;
}

// clang-format off
#define EIGHT(i) "+f"(sums[i]), "+f"(sums[(i) + 1]), "+f"(sums[(i) + 2]), "+f"(sums[(i) + 3]), \
                 "+f"(sums[(i) + 4]), "+f"(sums[(i) + 5]), "+f"(sums[(i) + 6]), "+f"(sums[(i) + 7])
#define SUMS_16 EIGHT(0), EIGHT(8)
#define SUMS_32 SUMS_16, EIGHT(16), EIGHT(24)
#define SUMS_64 SUMS_32, EIGHT(32), EIGHT(40), EIGHT(48), EIGHT(56)
#define NUMBERS_16            "%0,  %1,  %2,  %3,  %4,  %5,  %6,  %7,  %8,  %9,  %10, %11, %12, %13, %14, %15"
#define NUMBERS_32 NUMBERS_16 ",%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31"
#define NUMBERS_64 NUMBERS_32 ",%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47" \
                              ",%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"

// Starts a warpgroup's product of 64 by 8 of A with 8 by so many columns of B, which replaces the sums or adds to them.
#define DEFINE_WGMMA_TF32(COLUMNS, SUMS, A_AND_B, ADDS)                                                      \
    __device__ inline void wgmma_tf32(float (&sums)[SUMS], const uint32_t (&a)[4], uint64_t b, bool adds) {  \
        asm volatile("{.reg .pred adds; setp.ne.b32 adds, " ADDS ", 0;\n"                                    \
                     "wgmma.mma_async.sync.aligned.m64n" #COLUMNS "k8.f32.tf32.tf32 {" NUMBERS_##SUMS "}, "  \
                     A_AND_B ", adds, 1, 1;}"                                                                \
                     : SUMS_##SUMS                                                                           \
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "l"(b), "r"(int{adds})                    \
                     : "memory");                                                                            \
    }
DEFINE_WGMMA_TF32(32,  16, "{%16, %17, %18, %19}, %20", "%21")
DEFINE_WGMMA_TF32(64,  32, "{%32, %33, %34, %35}, %36", "%37")
DEFINE_WGMMA_TF32(128, 64, "{%64, %65, %66, %67}, %68", "%69")

// The same in FP16, where a slice is 16 deep, and with A in shared memory too.
__device__ inline void wgmma_fp16(float (&sums)[Strip::SUMS], uint64_t a, uint64_t b, bool adds) {
    asm volatile("{.reg .pred adds; setp.ne.b32 adds, %66, 0;\n"
                 "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {" NUMBERS_64 "}, "
                 "%64, %65, adds, 1, 1, 0, 0;}"
                 : SUMS_64
                 : "l"(a), "l"(b), "r"(int{adds})
                 : "memory");
}
// clang-format on

// Keeps the compiler from moving its own work on these registers across this point.
template <int COUNT>
__device__ void pin(float (&sums)[COUNT]) {
    for (float &sum : sums)
        asm volatile("" : "+f"(sum)::"memory");
}
__device__ inline void pin(Fragment &f) {
    for (int i = 0; i < 4; i++)
        asm volatile("" : "+r"(f.high[i]), "+r"(f.low[i]));
}

// Runs the products that `start` starts, whose registers nothing else may touch until they are done.
template <int COUNT, typename Start>
__device__ void run_products(float (&sums)[COUNT], Start start) {
    pin(sums);
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
    start();
    asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;" ::: "memory");
    pin(sums);
}

// The short sums of a stage in TF32, with the small terms first. B's parts are two panels.
template <int COUNT>
__device__ void multiply_stage(Fragment (&a)[SLICES], uint32_t b_high, uint32_t b_low, float (&sums)[COUNT]) {
    for (Fragment &f : a)
        pin(f);
    run_products(sums, [&] {
        for (int s = 0; s < SLICES; s++) {
            wgmma_tf32(sums, a[s].low, descriptor_of(b_high, s), s > 0);
            wgmma_tf32(sums, a[s].high, descriptor_of(b_low, s), true);
        }
        for (int s = 0; s < SLICES; s++)
            wgmma_tf32(sums, a[s].high, descriptor_of(b_high, s), true);
    });
}

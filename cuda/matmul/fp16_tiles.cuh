// cuda_tuned's kernel for large products: three FP16 products, of factors that fp16_split.cuh has prepared.
//
// From cuda_wgmma: both operands come straight from shared memory, so the multipliers only add up short sums.
// One thread fills the stages by bulk copies. And a block takes two tiles at once, one above the other, since
// L2 could not feed the tensor cores at this rate if each panel of B served only one.
#pragma once

#include "fp16_split.cuh"
#include "grid.cuh"
#include "scratch.cuh"
#include "stage_ring.cuh"
#include "store_strip.cuh"

constexpr uint32_t UPPER_A = 0, LOWER_A = PANEL_BYTES, HALVES_OF_B = 2 * PANEL_BYTES;
constexpr int HIGH = 0, LOW = 2; // the first of their two slices in a panel
// Sums of 64 terms are 4% faster than sums of 32, and from side 2048 have less error too.
constexpr int STEPS_IN_A_SUM = 2;

// The first `whole` pieces of work are pairs of tiles. If the last round would leave half of the blocks idle,
// its pairs are parted.
struct Pairs {
    unsigned whole, pieces;

    Pairs(const Product &p, unsigned blocks) {
        unsigned pairs = blocks_for(p.m, 2 * TILE) * blocks_for(p.n, TILE), left_over = pairs % blocks;
        whole = 2 * left_over <= blocks ? pairs - left_over : pairs;
        pieces = 2 * pairs - whole;
    }

    // Its corner, and how many tiles high it is: none, where the lower of a parted pair is outside C.
    __device__ int piece(const Product &p, unsigned number, int &top, int &left) const {
        bool is_whole = number < whole;
        uint2 place = place_in_bands(is_whole ? number : whole + (number - whole) / 2,
                                     (p.m - 1) / (2 * TILE) + 1, (p.n - 1) / TILE + 1);
        top = (2 * place.y + (is_whole ? 0 : (number - whole) % 2)) * TILE, left = place.x * TILE;
        return (top < p.m) + (is_whole && top + TILE < p.m);
    }
};

#ifdef __CUDA_ARCH_FEAT_SM90_ALL
__device__ inline void load_piece(const SplitWork &w, int top, int left, int tiles, Ring &ring) {
    for (int step = 0; step < w.a.steps && tiles; step++, ring.advance()) {
        ring.await_empty();
        ring.full().arrive_expecting((tiles + 1) * PANEL_BYTES);
        start_bulk_copy(ring.stage() + HALVES_OF_B, w.b.panel(left, step), PANEL_BYTES, ring.full());
        for (int i = 0; i < tiles; i++)
            start_bulk_copy(ring.stage() + i * LOWER_A, w.a.panel(top + i * TILE, step), PANEL_BYTES,
                            ring.full());
    }
}

// The short sums of a warpgroup's 64 rows of one tile, with the small terms first.
__device__ inline void multiply_stages(const Ring (&stages)[STEPS_IN_A_SUM], uint32_t panel_of_a,
                                       float (&sums)[Strip::SUMS]) {
    uint32_t rows = panel_of_a + __shfl_sync(~0u, threadIdx.x / 128, 0) * 64 * ROW_BYTES;
    auto multiply = [&](int of_a, int of_b, bool begins) {
        for (int i = 0; i < 2 * STEPS_IN_A_SUM; i++)
            wgmma_fp16(sums, descriptor_of(stages[i / 2].stage() + rows, of_a + i % 2),
                       descriptor_of(stages[i / 2].stage() + HALVES_OF_B, of_b + i % 2), !begins || i > 0);
    };
    run_products(sums, [&] {
        multiply(LOW, HIGH, true);
        multiply(HIGH, LOW, false);
        multiply(HIGH, HIGH, false);
    });
}

__device__ inline void multiply_piece(int steps, bool is_pair, Ring &ring, Strip &upper, Strip &lower) {
    float sums[Strip::SUMS];
    for (int step = 0; step < steps; step += STEPS_IN_A_SUM) {
        Ring stages[STEPS_IN_A_SUM];
        for (Ring &stage : stages) {
            ring.await_full();
            stage = ring;
            ring.advance();
        }
        if (is_pair) {
            multiply_stages(stages, LOWER_A, sums);
            lower.add(sums);
        }
        multiply_stages(stages, UPPER_A, sums);
        for (Ring &stage : stages)
            if (threadIdx.x % 32 == 0)
                stage.empty().arrive();
        upper.add(sums);
    }
}

// Nothing else passes through L1, so they are still there when the sums are done.
__device__ inline void prefetch_scales(const SplitWork &w, int top, int left, int tiles) {
    if (threadIdx.x < tiles * TILE)
        asm volatile("prefetch.global.L1 [%0]; prefetch.global.L1 [%1];" ::"l"(&w.a.lines[top + threadIdx.x]),
                     "l"(&w.b.lines[left + threadIdx.x % TILE]));
}

// Whether, in the whole warp, no loss can matter and no row has an extreme scale.
__device__ inline bool is_plain(const Strip &strip, const Line *rows, const Line *columns) {
    float upper = rows[Strip::row(0)].harmless_from, lower = rows[Strip::row(2)].harmless_from;
    bool is_so = true;
#pragma unroll
    for (int i = 0; i < Strip::SUMS; i++)
        is_so &= fabsf(strip.sums[i]) >= (i & 2 ? lower : upper) + columns[Strip::column(i)].harmless_from;
    return __all_sync(~0u, is_so);
}

// In two steps that go the same way, since the product of two scales may be beyond a float's range.
__device__ inline float unscaled(float sum, Line row, Line column) {
    int exponent = -row.exponent() - column.exponent();
    return sum * power_of_two(exponent >> 1) * power_of_two((exponent + 1) >> 1);
}

// With a = kept + lost, and b likewise, the halves gave kept a times kept b. That lacks lost a times b, and
// kept a times lost b. An infinity or a NaN must meet all of the other element, and not a part of it.
__device__ inline void add_losses(Tray &tray, const Product &p, const SplitWork &w, int top, int left) {
    auto row = [&](int i) { return min(top + i, p.m - 1); };
    auto column = [&](int j) { return min(left + 32 * j + static_cast<int>(threadIdx.x % 32), p.n - 1); };
    for (int number = 0; number < MOST_LOSSES; number++) {
        Loss of_b[TILE / 32];
        bool is_any = w.a.read_loss(row(threadIdx.x % 8), number).value != 0;
        for (int j = 0; j < TILE / 32; j++) {
            of_b[j] = w.b.read_loss(column(j), number);
            is_any |= of_b[j].value != 0;
        }
        if (!__any_sync(~0u, is_any))
            return;
#pragma unroll 4
        for (int i = 0; i < 8; i++) {
            int exponent = Line{0, __ldg(&w.a.lines[row(i)].unscale)}.exponent();
            Loss of_a = w.a.read_loss(row(i), number);
#pragma unroll
            for (int j = 0; j < TILE / 32; j++) {
                float a = __ldg(p.a.at(row(i), of_b[j].depth)), b = __ldg(p.b.at(column(j), of_a.depth)),
                      kept = kept_of(a, exponent);
                tray.at(i, 32 * j + threadIdx.x % 32) +=
                    of_a.value * (isfinite(b) || !isfinite(of_a.value) ? b : 0) +
                    of_b[j].value * (isfinite(of_b[j].value) ? kept : a);
            }
        }
    }
}

__device__ inline void finish_tile(Strip &strip, const Product &p, const SplitWork &w, int top, int left,
                                   Tray &tray) {
    const Line *rows = static_cast<Line *>(__builtin_assume_aligned(w.a.lines + top, 16));
    const Line *columns = static_cast<Line *>(__builtin_assume_aligned(w.b.lines + left, 16));
    if (__builtin_expect(is_plain(strip, rows, columns), 1)) {
#pragma unroll
        for (int i = 0; i < Strip::SUMS; i++)
            strip.sums[i] =
                __fmul_rn(strip.sums[i], rows[Strip::row(i)].unscale) * columns[Strip::column(i)].unscale;
    } else {
#pragma unroll
        for (int i = 0; i < Strip::SUMS; i++)
            strip.sums[i] = unscaled(strip.sums[i], rows[Strip::row(i)], columns[Strip::column(i)]);
#pragma unroll
        for (int half = 0; half < 2; half++) {
            tray.take(strip, half);
            add_losses(tray, p, w, top + threadIdx.x / 32 * 16 + 8 * half, left);
            tray.give_back(strip, half);
        }
    }
    store_strip(strip, p, p.c, {top, left}, tray);
}
#endif

static __global__ void __launch_bounds__(MULTIPLIERS + LOADERS, 1)
    matmul_fp16([[maybe_unused]] Product p, [[maybe_unused]] SplitWork w, [[maybe_unused]] Pairs pairs) {
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    __shared__ Tray trays[MULTIPLIERS / 32];
    Ring ring = new_ring(1, MULTIPLIERS / 32);
    await_last_kernel();
    bool is_beyond_fp16 = __ldcg(&w.verdict->alarm) == Verdict::RAISED;
    if (blockIdx.x == 0) {
        if (threadIdx.x == 0) {
            w.verdict->is_beyond_fp16 = is_beyond_fp16;
            __threadfence();
        }
        __syncthreads(); // the next kernel will see the verdict as soon as it begins
    }
    let_next_kernel_begin();
    if (is_beyond_fp16)
        return;

    int top, left;
    if (threadIdx.x >= MULTIPLIERS) {
        shrink_to<40>();
        for (unsigned number = blockIdx.x; number < pairs.pieces && threadIdx.x == MULTIPLIERS;
             number += gridDim.x) {
            int tiles = pairs.piece(p, number, top, left);
            load_piece(w, top, left, tiles, ring);
        }
    } else {
        grow_to<232>();
        for (unsigned number = blockIdx.x; number < pairs.pieces; number += gridDim.x) {
            int tiles = pairs.piece(p, number, top, left);
            Strip strip, lower;
            prefetch_scales(w, top, left, tiles);
            multiply_piece(tiles ? w.a.steps : 0, tiles == 2, ring, strip, lower);
#pragma unroll 1
            for (; tiles > 0; tiles--, top += TILE, strip = lower)
                finish_tile(strip, p, w, top, left, trays[threadIdx.x / 32]);
        }
    }
#endif
}

// Lays out the scratch, and queues the split and the product.
struct Fp16Product {
    SplitWork work;
    size_t scratch_bytes;

    static constexpr size_t VERDICT_BYTES = 128; // at the start. The rest may then serve another product

    Fp16Product(const Product &p, void *scratch, unsigned multiprocessors) {
        isalab_gpu gpu = {nullptr, scratch};
        Scratch room{&gpu};
        int steps = blocks_for(p.k, DEPTH * STEPS_IN_A_SUM) * STEPS_IN_A_SUM;
        auto take = [&](int lines) {
            size_t count = size_t{blocks_for(lines, TILE)} * TILE;
            return SplitFactor{room.take<uint4>(count * steps * ROW_BYTES / sizeof(uint4)),
                               room.take<Line>(count), room.take<Loss>(count * MOST_LOSSES), steps};
        };
        work.verdict = reinterpret_cast<Verdict *>(room.take<char>(VERDICT_BYTES));
        work.a = take(p.m), work.b = take(p.n);
        work.groups_of_a = blocks_for(p.m, TILE) * (TILE / SPLIT_LINES);
        work.first_to_start = RESIDENT_SPLITS * multiprocessors;
        // Adding one loss of every line takes about as long as FP16 saves on 256 of k.
        work.longest_list = std::clamp(p.k / 256, 4, MOST_LOSSES);
        scratch_bytes = room.used;
    }

    void queue(const Product &p, unsigned multiprocessors, Queue &queue) const {
        unsigned groups = work.groups_of_a + blocks_for(p.n, TILE) * (TILE / SPLIT_LINES);
        unsigned blocks = std::min<unsigned>(blocks_for(p.k, SPLIT_DEPTH), MOST_SPLIT_BLOCKS);
        queue.launch(split_lines, {groups * blocks, SPLITTERS, sizeof(float) * SplitBox::FLOATS, blocks}, p,
                     work);
        Pairs pairs(p, multiprocessors);
        queue.launch(matmul_fp16,
                     {std::min(pairs.pieces, multiprocessors), MULTIPLIERS + LOADERS, RING_BYTES}, p, work,
                     pairs);
    }
};

// f32's accuracy from tensor cores that multiply in FP16, which are twice as fast as those for TF32.
//
// FP16 has TF32's 11 significant bits, so the same three products serve (tf32_split.cuh). What it lacks is
// range. So each line, which is a row of A or a column of B, is scaled by a power of two that brings its
// largest finite element to between 2^14 and 2^15. Every element from 2^-3 up then splits as it does in TF32.
//
// A smaller one may lose bits, and an infinity or a NaN is left out altogether. Each line keeps a list of
// these losses. A loss is multiplied by at most 2^15, so it cannot matter to an element of C that is far
// larger than that, as nearly all are. For the others, fp16_tiles.cuh adds the lost terms in f32. If a list
// would grow too long, the whole product is left to TF32.
#pragma once

#include "box.cuh"
#include "grid.cuh"
#include "hopper.cuh"
#include <cooperative_groups.h>
#include <cuda_fp16.h>

constexpr int TOP_EXPONENT = 14, MOST_LOSSES = 15;
constexpr float SPLITS_FULLY = 0x1p-3f, LEAST_NORMAL_HALF = 0x1p-14f;
// What the split may lose of any element, as a share of it, and what all the losses of a row and a column
// may be, as a share of their element of C. `check` allows 32 times 2^-24 of each term, and these take 20.
constexpr float USUAL_LOSS = 0x1p-22f, HARMLESS_LOSS = 0x1p-21f;

// A sum that is multiplied by a row's scale within this, and then by any column's, leaves a float's range
// only if its result does.
constexpr int MODERATE_EXPONENT = 64;

struct alignas(8) Line {
    float harmless_from; // the scaled size of an element of C from which this line needs no special care
    float unscale;       // a power of two

    __device__ int exponent() const { // of the scale
        return 127 - (__float_as_int(unscale) >> 23);
    }
};

struct alignas(8) Loss {
    int depth;
    float value; // not scaled
};

// A factor after the split. Its panels are laid out as in shared memory, each of TILE lines by DEPTH. A row
// of a panel has a line's 32 high halves, and then their low halves.
struct SplitFactor {
    uint4 *panels;
    Line *lines;
    Loss *losses; // MOST_LOSSES for each line, filled out with zeros
    int steps;    // panels for each band of lines

    __device__ uint4 *panel(int line, int step) const {
        return panels + (ptrdiff_t{line / TILE} * steps + step) * (PANEL_BYTES / sizeof(uint4));
    }
    __device__ Loss &loss(int line, int number) const {
        return losses[ptrdiff_t{line} * MOST_LOSSES + number];
    }
    // A load through the read-only path may go ahead of earlier stores.
    __device__ Loss read_loss(int line, int number) const {
        int2 bits = __ldg(reinterpret_cast<int2 *>(&loss(line, number)));
        return {bits.x, __int_as_float(bits.y)};
    }
};

// For exponents from -126 to 127.
__device__ inline float power_of_two(int exponent) {
    return __int_as_float((exponent + 127) << 23);
}

// What the two halves keep of an element. They keep none of one whose high half would be subnormal, since
// tensor cores line their terms up as if it were normal, and so would cut the others short.
__device__ inline float kept_of(float x, int exponent) {
    float scaled = x * power_of_two(exponent), high = __half2float(__float2half_rn(scaled));
    float halves = high + __half2float(__float2half_rn(scaled - high));
    float kept = fabsf(scaled - halves) > USUAL_LOSS * fabsf(scaled) ? halves * power_of_two(-exponent) : x;
    return (fabsf(scaled) >= LEAST_NORMAL_HALF) & isfinite(x) ? kept : 0;
}

// A block holds a box of so many lines. A cluster holds their whole length if it can, so that the factor is
// read from memory only once.
// On an H100, larger or smaller boxes take 5 to 20% longer.
constexpr int SPLIT_LINES = 8, SPLIT_DEPTH = 1024, SPLITTERS = 256, RESIDENT_SPLITS = 5,
              MOST_SPLIT_BLOCKS = 8;
using SplitBox = Box<SPLIT_LINES, SPLIT_DEPTH, SPLITTERS>;

struct SplitWork {
    SplitFactor a, b;
    unsigned groups_of_a;    // of SPLIT_LINES lines
    unsigned first_to_start; // blocks
    int longest_list;
    Verdict *verdict;
};

#if __CUDA_ARCH__ >= 900
// What a block finds out about its lines. The lists of a cluster are in its first block.
struct Findings {
    unsigned largest[SPLIT_LINES]; // as bits
    int counts[SPLIT_LINES];
    Loss losses[SPLIT_LINES][MOST_LOSSES];
};

// A lane has every fourth of a line's elements in a step. Both factors have k in that order, so it is as
// good as any.
struct EightElements {
    float values[1][8];

    __device__ float largest_finite(float so_far) const {
        for (float x : values[0])
            so_far = isfinite(x) ? fmaxf(so_far, fabsf(x)) : so_far;
        return so_far;
    }

    __device__ bool may_lose(float scale) const {
        bool may = false;
        for (float x : values[0])
            may |= x != 0 && !(fabsf(x * scale) >= SPLITS_FULLY && isfinite(x));
        return may;
    }

    // Leaves of each element what the halves can keep. Returns the last place that it took in the list.
    __device__ int list_losses(int exponent, int depth, int &count, Loss *list) {
        int number = -1;
#pragma unroll
        for (int i = 0; i < 8; i++) {
            float x = values[0][i], kept = values[0][i] = kept_of(x, exponent);
            if (kept != x && number < MOST_LOSSES && (number = atomicAdd(&count, 1)) < MOST_LOSSES)
                list[number] = {depth + 4 * i, x - kept};
        }
        return number;
    }

    __device__ void store_halves(float scale, uint4 *panel, int row, int chunk) const {
        alignas(uint4) __half2 high[4], low[4];
        for (int i = 0; i < 4; i++) {
            float x = values[0][2 * i] * scale, y = values[0][2 * i + 1] * scale;
            high[i] = __floats2half2_rn(x, y);
            low[i] = __floats2half2_rn(x - __low2float(high[i]), y - __high2float(high[i]));
        }
        panel[chunk_at(row, chunk) / sizeof(uint4)] = *reinterpret_cast<uint4 *>(high);
        panel[chunk_at(row, chunk + 4) / sizeof(uint4)] = *reinterpret_cast<uint4 *>(low);
    }
};

// A line's 32 threads record it. The list is put in order of depth, so that the result is the same in every
// call. A line of zeros makes its elements of C exact, whatever finite losses they meet.
__device__ inline void record_line(const SplitFactor &to, int line, int exponent, bool is_zero, bool is_row,
                                   const Loss *list, int count) {
    int number = threadIdx.x % 32, rank = number < count ? 0 : number;
    Loss own = number < count ? list[number] : Loss{};
    for (int i = 0; i < count && number < count; i++)
        rank += list[i].depth < own.depth;
    if (number < MOST_LOSSES)
        to.loss(line, rank) = own;
    float worst = __uint_as_float(
        __reduce_max_sync(~0u, __float_as_uint(isfinite(own.value) ? fabsf(own.value) : INFINITY)));
    float harm = count * fmaxf(worst * power_of_two(exponent), 0x1p-100f) * (2 << TOP_EXPONENT); // never 0
    if (number == 0)
        to.lines[line] = {is_zero && !count                             ? -INFINITY
                          : is_row && abs(exponent) > MODERATE_EXPONENT ? INFINITY
                                                                        : harm / HARMLESS_LOSS,
                          power_of_two(-exponent)};
}
#endif

static __global__ void __launch_bounds__(SPLITTERS, RESIDENT_BLOCKS > 1 ? RESIDENT_SPLITS : 1)
    split_lines([[maybe_unused]] Product p, [[maybe_unused]] SplitWork w) {
#if __CUDA_ARCH__ >= 900
    constexpr int BOX_STEPS = SPLIT_DEPTH / DEPTH;
    extern __shared__ __align__(16) float room[];
    __shared__ Findings own;
    auto cluster = cooperative_groups::this_cluster();
    int blocks = cluster.num_blocks(), rank = cluster.block_rank();
    unsigned group = blockIdx.x / blocks;
    bool is_a = group < w.groups_of_a;
    const Factor from = is_a ? p.a : p.b;
    const SplitFactor to = is_a ? w.a : w.b;
    int top = (is_a ? group : group - w.groups_of_a) * SPLIT_LINES;
    int line = threadIdx.x % 32 / 4, chunk = threadIdx.x % 4;
    int first = to.steps * rank / blocks, end = to.steps * (rank + 1) / blocks;

    let_next_kernel_begin();
    if (threadIdx.x < SPLIT_LINES)
        own.largest[threadIdx.x] = own.counts[threadIdx.x] = 0;
    // After the alarm, a block only keeps its cluster company. The first blocks to start need not look. The
    // barrier also publishes those zeros.
    if (__syncthreads_or(threadIdx.x == 0 && blockIdx.x >= w.first_to_start &&
                         __ldcg(&w.verdict->alarm) == Verdict::RAISED))
        end = first;

    auto visit_box = [&](int step, bool is_there, auto visit) {
        if (!is_there) {
            __syncthreads(); // all have finished with the last box
            SplitBox::start_filling(room, from, top, step * DEPTH, min(p.k, end * DEPTH));
            end_group_of_copies();
            await_copies_but<0>();
            __syncthreads(); // this one is whole
        }
        for (int i = threadIdx.x / 32; i < min(BOX_STEPS, end - step); i += SPLITTERS / 32) {
            EightElements x;
            SplitBox{room, from.is_along_k}.from(line, i * DEPTH + chunk).read(x.values);
            visit(x, step + i);
        }
    };

    float largest = 0;
    int step = first;
    for (; step < end; step += BOX_STEPS)
        visit_box(step, false, [&](const EightElements &x, int) { largest = x.largest_finite(largest); });
    atomicMax(&own.largest[line], __float_as_uint(largest));
    cluster.sync(); // every block has its lines' largest
    unsigned bits = 0;
    for (int other = chunk; other < blocks; other += 4)
        bits = max(bits, cluster.map_shared_rank(&own, other)->largest[line]);
    bits = max(bits, __shfl_xor_sync(~0u, bits, 1));
    bits = max(bits, __shfl_xor_sync(~0u, bits, 2));
    int exponent = bits ? min(TOP_EXPONENT + 127 - static_cast<int>(bits >> 23), 126) : 0;
    float scale = power_of_two(exponent);

    // Backwards, since the last box is still there.
    Findings *lists = cluster.map_shared_rank(&own, 0);
    bool is_hopeless = false;
    for (bool is_there = true; (step -= BOX_STEPS) >= first; is_there = false)
        visit_box(step, is_there, [&](EightElements &x, int at) {
            if (x.may_lose(scale) && !is_hopeless) {
                is_hopeless = x.list_losses(exponent, at * DEPTH + chunk, lists->counts[line],
                                            lists->losses[line]) >= w.longest_list;
                if (is_hopeless)
                    w.verdict->alarm = Verdict::RAISED;
                __threadfence(); // for the barrier below, which has no fence of its own
            }
            if (!is_hopeless)
                x.store_halves(scale, to.panel(top, at), top % TILE + line, chunk);
        });
    // The lists are whole, and no block ends while another reads it. cluster.sync() would also wait for the
    // halves to be stored.
    __syncthreads();
    meet_cluster();
    static_assert(SPLITTERS == 32 * SPLIT_LINES);
    line = threadIdx.x / 32;
    exponent = __shfl_sync(~0u, exponent, 4 * line), bits = __shfl_sync(~0u, bits, 4 * line);
    if (rank == 0 && own.counts[line] <= w.longest_list)
        record_line(to, top + line, exponent, bits == 0, is_a, own.losses[line], own.counts[line]);
#endif
}

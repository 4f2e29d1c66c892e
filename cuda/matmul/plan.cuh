// Chooses how cuda_tuned makes a product, by the time that estimates.cuh foresees for each way.
#pragma once

#include "abilities.cuh"
#include <array>
#include <tuple>

namespace {

struct Plan {
    enum Way { FP16, TF32, BOXES, SHALLOW, VECTOR, LADDER } way;
    float microseconds;
    size_t scratch_bytes = 0;
    unsigned kernel = 0; // its number among those of its way; or for VECTOR, the threads of a block
    unsigned parts = 1, team = 1;
    bool is_turned = false;
};

// Rounding the inputs to TF32's parts would add to the error of a sum of fewer terms.
constexpr int LEAST_DEPTH_FOR_TF32 = 16;

class Planner {
    const Abilities &can;
    const Product &p;
    size_t room; // for scratch
    Plan best = {Plan::SHALLOW, INFINITY};

    void consider(const Plan &plan) {
        if (plan.microseconds < best.microseconds && plan.scratch_bytes <= room)
            best = plan;
    }

    // So many parts of k that the blocks fill the GPU by a half, once, or a few times.
    template <typename Visit>
    void for_each_cut(unsigned tiles, unsigned steps, int resident, Visit visit) const {
        unsigned last = 0;
        for (unsigned halves : {0, 1, 2, 4, 2 * resident, 4 * resident, 8 * resident}) {
            unsigned wanted = std::max(halves * can.multiprocessors / 2 / tiles, 1u);
            unsigned steps_each = blocks_for(steps, wanted), parts = blocks_for(steps, steps_each);
            if (parts != last)
                visit(last = parts, steps_each);
        }
    }

    void consider_boxes(unsigned number, bool is_turned) {
        const auto &[kernel, costs, resident] = can.boxes[number];
        const Factor &long_side = is_turned ? p.b : p.a, &short_side = is_turned ? p.a : p.b;
        size_t tiles =
            size_t{blocks_for(long_side.lines, kernel.rows)} * blocks_for(short_side.lines, kernel.columns);
        if (!resident || tiles > INT32_MAX || long_side.lines < std::min(short_side.lines, 128))
            return;
        for_each_cut(tiles, blocks_for(p.k, kernel.depth), resident, [&](unsigned parts, float steps) {
            const auto &[kernel, costs, resident] = can.boxes[number];
            steps = p.k < LEAST_DEPTH_FOR_TF32 ? p.k / 8.0f : can.uses_tensor_cores ? steps : 2 * steps;
            Workload w = workload_of(tiles * parts, can.multiprocessors, resident, steps);
            if (long_side.pitch % 4) { // its copies are of single floats, and waste the ends of their sectors
                w.steps *= UNALIGNED_STEP;
                w.memory += UNALIGNED_RUN / (long_side.is_along_k ? kernel.depth : kernel.rows);
            }
            w.parts = parts;
            consider({Plan::BOXES, microseconds(p, costs, w), bytes_of_parts(p, parts), number, parts, 1,
                      is_turned});
        });
    }

    // Its sums are made term by term, so a long one has more error than by any other way.
    void consider_shallow(unsigned number) {
        const auto &[kernel, costs, resident] = can.shallow[number];
        if (p.k > (can.uses_tensor_cores || std::min(p.m, p.n) < 64 ? 48 : 1024))
            return;
        Workload w = workload_of(kernel.blocks(p), can.multiprocessors, resident, blocks_for(p.k, 4) / 8.0f);
        if (p.c.pitch % 8) {
            w.steps *= UNALIGNED_STEP;
            w.memory += UNALIGNED_RUN / kernel.columns;
        }
        consider({Plan::SHALLOW, microseconds(p, costs, w), 0, number});
    }

    void consider_vector(unsigned threads, unsigned team, const Costs &costs) {
        const Factor matrix = vector_work(p).matrix;
        unsigned teams = threads / team, tiles = blocks_for(matrix.lines, teams * vectors_of(p)),
                 run = matrix.is_along_k ? team : teams;
        int resident = static_cast<int>((vectors_of(p) == 1   ? 2048
                                         : vectors_of(p) == 2 ? 1024
                                                              : 768) /
                                        threads); // by registers
        if (run < std::min<size_t>(8, blocks_for(matrix.is_along_k ? p.k : matrix.lines, 8)) ||
            team >= 2u * p.k)
            return;
        for_each_cut(tiles, blocks_for(p.k, team * LOADS_AT_ONCE), resident, [&](unsigned parts, unsigned) {
            float steps = std::max(blocks_for(blocks_for(p.k, parts), team) / float{LOADS_AT_ONCE}, 1.0f);
            Workload w = workload_of(size_t{tiles} * parts, can.multiprocessors, resident, steps);
            w.memory += VECTOR_RUN / run;
            w.parts = parts;
            float warps_to_add = matrix.is_along_k ? team / 32.0f : std::min(team, threads / 32);
            consider({Plan::VECTOR, microseconds(p, costs, w) + A_WARP_TO_ADD * warps_to_add,
                      bytes_of_parts(p, parts), threads, parts, team});
        });
    }

    void consider_tf32() {
        Cut cut = can.tf32.cut_for(p);
        bool has_clusters = cut.parts > 1 && !cut.scratch_bytes;
        size_t tiles = size_t{blocks_for(p.m, TILE)} * blocks_for(p.n, TILE);
        float steps = blocks_for(blocks_for(p.k, DEPTH), cut.parts) + 3.0f * has_clusters;
        Workload w = has_clusters ? workload_of(tiles, can.tf32.clusters[cut.parts], 1, steps)
                                  : workload_of(tiles * cut.parts, can.multiprocessors, 1, steps);
        w.steps *= p.a.pitch % 4 ? UNALIGNED_STEP : 1;
        w.parts = has_clusters ? 1 : cut.parts;
        size_t wanted = can.tf32.scratch_bytes(p);
        consider({Plan::TF32, microseconds(p, TF32_COSTS, w), wanted <= room ? wanted : cut.scratch_bytes});
    }

    // The best plan so far is its fallback, and uses the same scratch. Since the split may be wasted, this
    // way must be a tenth quicker.
    void consider_fp16() {
        const Pairs pairs(p, can.multiprocessors);
        float rounds = blocks_for(pairs.whole + 1, can.multiprocessors) - 1.0f;
        rounds += pairs.pieces > pairs.whole ? 0.5f : pairs.whole % can.multiprocessors > 0;
        const Workload w = {rounds, rounds, 2.0f * blocks_for(p.k, 2 * DEPTH), 0};
        float split = FP16_LAUNCHES + 2.4f * microseconds_to_move((1.0 * p.m + p.n) * p.k);
        consider({Plan::FP16, 1.1f * (split + microseconds(p, FP16_COSTS, w)),
                  std::max(Fp16Product(p, nullptr, can.multiprocessors).scratch_bytes,
                           Fp16Product::VERDICT_BYTES + best.scratch_bytes)});
    }

    // Without `wgmma`, a step of the ladder is the fastest way to a large product that it can take.
    bool suits_the_ladder() const {
        return p.a.pitch == p.k && p.b.pitch == p.n && p.c.pitch == p.n && p.c.alpha == 1 && p.c.beta == 0 &&
               suits_tf32_tiles(p) && int64_t{p.m} * p.n <= INT32_MAX &&
               blocks_for(p.m, TILE) * blocks_for(p.n, TILE) >= can.multiprocessors;
    }

  public:
    Planner(const Abilities &abilities, const Product &product, size_t most_scratch)
        : can(abilities), p(product), room(most_scratch) {}

    Plan choose() {
        bool has_wgmma = can.uses_tensor_cores && can.tf32.is_compiled;
        if (!has_wgmma && suits_the_ladder())
            return {Plan::LADDER};
        for (unsigned number = 0; number < can.shallow.size(); number++)
            consider_shallow(number);
        for (unsigned number = 0; number < 2 * can.boxes.size(); number++)
            consider_boxes(number / 2, number % 2);
        for (const auto &[vectors, threads, costs] : VECTOR_KERNELS)
            for (unsigned team = 1; team <= threads && vectors == vectors_of(p); team *= 2)
                consider_vector(threads, team, costs);
        if (has_wgmma && can.tf32.takes(p))
            consider_tf32();
        if (has_wgmma && !p.condition.verdict && std::min(p.m, p.n) >= 2 * TILE && p.k >= 2 * DEPTH)
            consider_fp16();
        return best;
    }
};

// Choosing takes longer than launching a small product does, so each thread remembers its plans.
Plan plan_for(const Abilities &can, const Product &p, size_t most_scratch) {
    constexpr size_t MOST_PLANS = 1000;
    thread_local std::map<std::tuple<const Abilities *, size_t, std::array<int, 7>>, Plan> made;
    if (made.size() > MOST_PLANS)
        made.clear();
    int flags = p.a.is_along_k | p.b.is_along_k << 1 | (p.c.alpha == 1 && p.c.beta == 0) << 2 |
                !p.condition.verdict << 3;
    auto [place, is_new] =
        made.try_emplace({&can, most_scratch, {p.m, p.n, p.k, p.a.pitch, p.b.pitch, p.c.pitch, flags}});
    if (is_new)
        place->second = Planner(can, p, most_scratch).choose();
    return place->second;
}

} // namespace

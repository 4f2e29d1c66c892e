#include "findings/crossover.h"

#include "statistics/compare.h"

const series *best_cpu(const section *in, size_t n) {
    return fastest_at(in, n, ONE_THREAD, THREADS);
}

const series *best_gpu(const section *in, size_t n, memory_mode mode) {
    return mode == ANY_TRANSFER ? fastest_at(in, n, GPU_END_TO_END, GPU_END_TO_END) : fastest_in(in, n, mode);
}

winner winner_at(const section *in, size_t n, memory_mode mode) {
    const point *cpu = timed_point(best_cpu(in, n), n), *gpu = timed_point(best_gpu(in, n, mode), n);
    if (!cpu || !gpu)
        return UNMEASURED;
    ratio r = speedup_over(cpu, gpu);
    if (r.disturbed)
        return UNDECIDED;
    return within_noise(r) || r.value == 1 ? TIE : r.value > 1 ? GPU_WINS : CPU_WINS;
}

crossover crossover_of(const section *in, memory_mode mode) {
    crossover c = {0};
    for (const size_t *n = in->sizes; n < in->sizes + in->size_count; n++) {
        winner w = winner_at(in, *n, mode);
        c.count[w]++;
        if (w == UNMEASURED || w == UNDECIDED)
            continue;
        if (w == GPU_WINS && c.count[w] == 1)
            c.overtakes_at = *n;
        c.overtakes_at = w == GPU_WINS ? c.overtakes_at : 0;
        c.smallest = c.smallest ? c.smallest : *n;
        c.largest = *n;
    }
    return c;
}

/* k calls take in_full + (k - 1) * alone on the GPU, and k * cpu on the host. */
double calls_to_repay(const section *in, size_t n) {
    const point *cpu = steady_point(best_cpu(in, n), n), *alone = steady_point(best_gpu(in, n, DEVICE), n),
                *in_full = steady_point(best_gpu(in, n, ANY_TRANSFER), n);
    if (!cpu || !alone || !in_full)
        return (double)NAN;
    if (in_full->time.mean < cpu->time.mean)
        return 1;
    if (winner_at(in, n, DEVICE) != GPU_WINS)
        return 0;
    return floor((in_full->time.mean - alone->time.mean) / (cpu->time.mean - alone->time.mean)) + 1;
}

bool has_both_sides(const section *in) {
    return crossover_of(in, DEVICE).count[UNMEASURED] < in->size_count ||
           crossover_of(in, ANY_TRANSFER).count[UNMEASURED] < in->size_count;
}

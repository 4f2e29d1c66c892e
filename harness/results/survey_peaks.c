/* Peaks of arithmetic, as facts: the CPU's, measured, and the rated one of a GPU's tensor cores. */
#include "results/survey.h"

#include "base/alloc.h"
#include "platform/clock.h"
#include "platform/cpu.h"
#include "platform/team.h"
#include "platform/worker.h"
#include <math.h>
#include <sys/param.h>

typedef struct {
    int threads;
    arithmetic_type type;
    double operations, a_second;
} peak;

static void compute_share(void *argument, size_t thread, size_t threads) {
    double done = isa_do_arithmetic(((peak *)argument)->type);
    if (thread == 0)
        ((peak *)argument)->operations = done * (double)threads;
}

/* A try takes about a millisecond, and counts as its slowest thread. So on a shared machine it takes many to
 * find one in which no core was disturbed. The first tries also wake the cores. Under an emulator a try takes
 * hundreds of times longer, so there is a deadline too. */
static void find_peak(void *argument) {
    peak *p = argument;
    int tries = team_start(p->threads) ? 20 * MIN(p->threads + 1, 25) : 0;
    const double most_seconds_a_try = 0.02, deadline = clock_now() + tries * most_seconds_a_try;
    for (int i = 0; i < tries && clock_now() < deadline; i++) {
        double seconds = team_time(NULL, compute_share, p, 0, 1).seconds;
        p->a_second = fmax(p->a_second, p->operations / seconds);
    }
}

/* Every roofline without stated flops has the f32 peak. */
static bool plan_uses(const plan *p, int threads, element_type type) {
    for (const group *g = p->groups; g < p->groups + p->count; g++)
        for (size_t i = 0; i < g->cell_count; i++)
            if (g->cells[i].threads == threads &&
                type == (cost_of(&g->problem).flops > 0 ? flop_type(&g->problem) : F32))
                return true;
    return false;
}

void survey_peaks(facts *f, const plan *p) {
    static const element_type types[ARITHMETIC_TYPES] = {F32, F64, I32};
    peak *found = shared_allocate(sizeof *found);
    for (int threads = 1; threads <= cpu_cores(); threads++)
        for (arithmetic_type in = IN_F32; in < ARITHMETIC_TYPES; in++) {
            *found = (peak){threads, .type = in};
            if (plan_uses(p, threads, types[in]) && worker_run(find_peak, found, NULL).finished &&
                found->a_second > 0)
                facts_add_rate(f, peak_key(type_names[types[in]], (size_t)threads).s, found->a_second);
        }
    shared_free(found, sizeof *found);
}

/* No call reports it, and it differs between the GPUs of one architecture. For these, NVIDIA's "Hopper
 * Architecture In-Depth" gives dense TF32 as 8 times f32 in each cycle; an H200 has the H100's chip. */
void survey_tensor_peak(facts *f, const gpu_facts *gpu) {
    static const struct {
        int compute_capability;
        const char *model;
        double times_f32;
    } known[] = {{80, "A100", 8}, {90, "H100", 8}, {90, "H200", 8}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (gpu->compute_capability == known[i].compute_capability && strstr(gpu->model.s, known[i].model))
            facts_add_rate(f, peak_key("tf32", 0).s, known[i].times_f32 * gpu->peak_operations_per_second);
}

/* The measured ceilings of the CPU and the link, as facts. */
#include "results/survey.h"

#include "measure/bandwidth.h"
#include "platform/cpu.h"
#include "platform/gpu.h"
#include "platform/gpu_link.h"
#include "platform/worker.h"

text bandwidth_key(bool copying, int threads) {
    return text_of("cpu_%s_gb_per_s_threads_%d", copying ? "copy" : "read", threads);
}

text arithmetic_key(int threads) {
    return text_of("cpu_gop_per_s_threads_%d", threads);
}

typedef struct {
    int threads;
    bandwidth found;
} bandwidth_survey;

static void find_bandwidth(void *argument) {
    bandwidth_survey *s = argument;
    s->found = measure_bandwidth(s->threads);
}

/* 0 threads asks for a trip. */
static bool plan_uses(const plan *p, int threads) {
    for (const group *g = p->groups; g < p->groups + p->count; g++)
        for (size_t i = 0; i < g->cell_count; i++)
            if (g->cells[i].threads == threads && g->cells[i].memory != DEVICE)
                return true;
    return false;
}

static void find_link(void *argument) {
    double *rates = argument;
    for (int i = 0; i < 2 && gpu_open(&(text){""}); i++)
        rates[i] = gpu_measure_link(i == 0);
}

static void survey_link(facts *f) {
    double *rates = shared_allocate(2 * sizeof *rates);
    if (worker_run(find_link, rates, NULL).finished && rates[0] > 0 && rates[1] > 0) {
        facts_add_rate(f, "gpu_h2d_gb_per_s", rates[0]);
        facts_add_rate(f, "gpu_d2h_gb_per_s", rates[1]);
    }
    shared_free(rates, 2 * sizeof *rates);
}

void survey_bandwidth(facts *f, const plan *p) {
    bandwidth_survey *s = shared_allocate(sizeof *s);
    for (s->threads = 1; s->threads <= cpu_cores(); s->threads++)
        if (plan_uses(p, s->threads) && worker_run(find_bandwidth, s, NULL).finished && s->found.read > 0) {
            facts_add_rate(f, bandwidth_key(false, s->threads).s, s->found.read);
            facts_add_rate(f, bandwidth_key(true, s->threads).s, s->found.copy);
            facts_add_rate(f, arithmetic_key(s->threads).s, s->found.arithmetic);
        }
    if (plan_uses(p, 0) && *facts_get(f, "gpu"))
        survey_link(f);
    shared_free(s, sizeof *s);
}

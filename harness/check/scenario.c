/* From a scenario to its problem and back, and the limits on a call's time. */
#include "check/scenario.h"

#include "registry/library.h"
#include "workload/shape.h"

/* Far slower than a debug build on any machine with the memory for the problem. */
static const double BASE_SECONDS = 10, SLOWEST_BYTES_PER_SECOND = 20e6;

double call_limit(const call_options *options, const problem *p) {
    return options->call_limit > 0 ? options->call_limit
                                   : BASE_SECONDS + (double)footprint(p) / SLOWEST_BYTES_PER_SECOND;
}

/* A kernel that walks down columns can be tens of times slower once they no longer fit in cache. */
double foreseen_call_limit(const call_options *options, const problem *p, double expected_seconds) {
    const double most_slowdown = 50;
    return call_limit(options, p) + most_slowdown * expected_seconds;
}

bool has_scalable_vectors(const variant *v) {
    return v->file && is_emulated(v->isa) && v->isa->vector_lengths[0] && v->file->has_wide_registers;
}

size_t block_size_count(const variant *v, const call_options *options) {
    return v->block && options->block_count ? options->block_count : 1;
}

int block_size_at(const variant *v, const call_options *options, size_t index) {
    return v->block && options->block_count ? options->blocks[index] : v->block;
}

problem problem_of(const variant *v, const scenario *s, const call_options *options) {
    problem p = {v->workload,
                 s->case_name,
                 v->type,
                 s->n,
                 s->data,
                 .seed = options->seed,
                 .draw = s->draw,
                 .tolerance = options->trying.tolerance,
                 .on_gpu = v->on_gpu,
                 .in_place = s->in_place,
                 .hinted = s->hinted};
    problem_choice choice = {s->shape, s->draw, options->file};
    if (!s->shape.rank && v->workload->rank == 1) {
        choice.shape = shape_of_rank(1);
        choice.shape.extent[0] = s->n;
    }
    problem_choose(&p, &choice);
    return p;
}

scenario scenario_of(const problem *p) {
    scenario s = {p->n, p->case_name, .data = p->data, .in_place = p->in_place, .shape = p->shape};
    s.draw = p->data == DATA_DRAWN ? p->draw : 0;
    if (p->workload->rank)
        s.n = isalab_elements(&p->shape);
    if (p->workload->rank == 1)
        s.shape = (isalab_shape){0};
    return s;
}

scenario plain_scenario(const variant *v) {
    const workload *w = v->workload;
    return (scenario){w->plain.rank ? isalab_elements(&w->plain) : WHOLE,
                      .shape = w->rank > 1 ? w->plain : (isalab_shape){0}};
}

text scenario_size_text(const scenario *s, const variant *v) {
    problem p = v->workload->rank ? problem_of(v, s, &(call_options){0}) : (problem){v->workload, .n = s->n};
    return problem_size_text(&p);
}

bool is_at_edge(const scenario *s) {
    for (size_t i = 0; i < MAX_ARRAYS; i++)
        if (s->place[i] < 0)
            return true;
    return false;
}

/* An array that ends at a page starts on a cache line only if it fills whole lines. */
bool is_misaligned(const scenario *s, const problem *p) {
    for (size_t i = 0; i < MAX_ARRAYS; i++)
        if (s->place[i] > 0 || (s->place[i] == AT_END && bytes_of(p, i) % CACHE_LINE))
            return true;
    return false;
}

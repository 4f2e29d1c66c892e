#include "check/scenario.h"

#include "check/draws.h"
#include "workloads/submatrix.h"
#include "workloads/view.h"

/* Far slower than a debug build on any machine with the memory for the problem. */
static const double BASE_SECONDS = 10, SLOWEST_BYTES_PER_SECOND = 20e6;

double call_limit(const call_options *options, const problem *p) {
    return options->call_limit > 0 ? options->call_limit
                                   : BASE_SECONDS + (double)footprint(p) / SLOWEST_BYTES_PER_SECOND;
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
                 .on_gpu = v->on_gpu,
                 .in_place = s->in_place,
                 .hinted = s->hinted};
    view_choose(&p, &s->shape);
    if (s->case_name) {
        tasks_choose(&p, &options->tasks);
    } else if (v->workload->recipes) {
        task_recipe recipe = draw_at(s->draw, s->n, options->seed);
        tasks_set(&p, tasks_from(&recipe));
    }
    return p;
}

bool is_at_edge(const scenario *s) {
    for (size_t i = 0; i < MAX_ARRAYS; i++)
        if (s->place[i] < 0)
            return true;
    return false;
}

bool is_misaligned(const scenario *s, const variant *v) {
    for (size_t i = 0; i < MAX_ARRAYS; i++)
        if (s->place[i] > 0 ||
            (s->place[i] == AT_END && (s->n * type_size(v->type) % CACHE_LINE || v->workload->recipes)))
            return true;
    return false;
}

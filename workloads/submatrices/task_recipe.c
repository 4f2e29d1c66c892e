#include "task_recipe.h"

#include "base/alloc.h"
#include "base/hash.h"
#include <string.h>

/* By tossing coins and not by a logarithm, so that every machine draws the same tasks. */
static size_t draw_geometric(uint32_t *state, size_t mean) {
    size_t length = mean > 0;
    while (mean && draw_below(state, mean))
        length++;
    return length;
}

static void draw_cuts(task_set *set, const task_recipe *r, uint32_t state) {
    size_t expected = r->mean_cut ? r->cuts * (r->mean_cut + r->mean_gap) : r->order;
    size_t at = expected < r->order ? draw_below(&state, r->order - expected + 1) : 0;
    for (size_t cut = 0; cut < r->cuts && at < r->order; cut++) {
        size_t length = r->mean_cut ? draw_geometric(&state, r->mean_cut) : r->order;
        task_set_add_cut(set, at, length < r->order - at ? length : r->order - at);
        at += length + draw_geometric(&state, r->mean_gap);
    }
}

static task_set draw_tasks(const task_recipe *r) {
    task_set set = {.tasks.order = r->order};
    for (size_t t = 0; t < r->tasks; t++) {
        task_set_add_task(&set);
        if (!r->empty_every || t % r->empty_every)
            draw_cuts(&set, r, hash_index(scramble((uint32_t)r->seed), r->alike ? 0 : t));
        if (t > 0 && r->most_elements && set.tasks.element_count > r->most_elements) {
            task_set_drop_task(&set);
            break;
        }
    }
    size_t border = r->some_columns ? r->order / 3 : 0;
    task_set_finish(&set, border, r->order - border);
    return set;
}

typedef struct made_set {
    task_recipe recipe;
    task_set set;
    const struct made_set *earlier;
} made_set;

const task_set *tasks_from(const task_recipe *recipe) {
    static const made_set *latest;
    for (const made_set *made = latest; made; made = made->earlier)
        if (memcmp(&made->recipe, recipe, sizeof *recipe) == 0)
            return &made->set;
    made_set *made = allocate(1, sizeof *made);
    *made = (made_set){*recipe, draw_tasks(recipe), latest};
    latest = made;
    return &made->set;
}

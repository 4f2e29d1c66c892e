#include "task_set.h"

#include "base/alloc.h"
#include <stdlib.h>

void task_set_add_task(task_set *set) {
    isalab_tasks *all = &set->tasks;
    *APPEND(set->task, all->count) =
        (isalab_task){set->tasks.element_count, .first_index = (uint32_t)all->index_count,
                      .first_cut = (uint32_t)all->cut_count};
}

void task_set_add_cut(task_set *set, size_t big, size_t length) {
    isalab_task *t = &set->task[set->tasks.count - 1];
    *APPEND(set->cut, set->tasks.cut_count) = (isalab_cut){(uint32_t)big, (uint32_t)length, t->size};
    t->cuts++;
    t->size += (uint32_t)length;
    set->tasks.index_count += length;
    set->tasks.element_count = t->first_element + (size_t)t->size * t->size;
}

void task_set_drop_task(task_set *set) {
    const isalab_task *t = &set->task[--set->tasks.count];
    set->tasks.element_count = t->first_element;
    set->tasks.index_count = t->first_index;
    set->tasks.cut_count = t->first_cut;
}

/* A cut raises the elements a column by its task's size where it begins, and lowers them where it ends. */
void task_set_finish(task_set *set, size_t first_column, size_t end_column) {
    isalab_tasks *all = &set->tasks;
    size_t *change = allocate(all->order + 1, sizeof *change), in_column = 0;
    all->task = set->task;
    all->cut = set->cut;
    all->first_column = first_column;
    all->end_column = end_column;
    for (size_t t = 0; t < all->count; t++)
        for (size_t k = 0; k < set->task[t].cuts; k++) {
            isalab_cut cut = set->cut[set->task[t].first_cut + k];
            change[cut.big] += set->task[t].size;
            change[cut.big + cut.length] -= set->task[t].size;
        }
    set->before = allocate(all->order + 1, sizeof *set->before);
    for (size_t c = 0; c < all->order; c++) {
        in_column += change[c];
        set->before[c + 1] = set->before[c] + (c >= first_column && c < end_column ? in_column : 0);
    }
    free(change);
}

void task_set_free(task_set *set) {
    free(set->task);
    free(set->cut);
    free(set->before);
}

size_t column_after(const task_set *set, size_t elements) {
    size_t low = 0, high = set->tasks.order;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (set->before[middle] < elements)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool visit_task(const task_set *set, size_t task, size_t first_column, size_t end_column,
                       bool (*visit)(const task_column *, void *), void *context) {
    const isalab_task *t = &set->task[task];
    const isalab_cut *cuts = set->cut + t->first_cut, *end = cuts + t->cuts;
    for (const isalab_cut *cut = cuts; cut < end && cut->big < end_column; cut++)
        for (size_t c = cut->big > first_column ? cut->big : first_column;
             c < cut->big + cut->length && c < end_column; c++) {
            size_t j = cut->small + c - cut->big;
            if (!visit(&(task_column){task, j, c, t->first_element + j * t->size, cuts, end}, context))
                return false;
        }
    return true;
}

bool each_task_column(const task_set *set, size_t first_column, size_t end_column,
                      bool (*visit)(const task_column *, void *), void *context) {
    for (size_t task = 0; task < set->tasks.count; task++)
        if (set->task[task].cuts && !visit_task(set, task, first_column, end_column, visit, context))
            return false;
    return true;
}

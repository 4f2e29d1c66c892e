#include "task_file.h"

#include "base/alloc.h"
#include "base/fields.h"
#include "base/hash.h"
#include "base/number.h"
#include "base/text.h"
#include <assert.h>
#include <stdlib.h>

static_assert((long)MOST_ROWS <= MOST_TASKS, "a file could hold too many tasks");

#define BAD_ROW(t, row, format, ...)                                                                         \
    BAD_INPUT(e, "%s, line %zu: " format, (t)->path, (t)->lines[row], __VA_ARGS__)

static const char *task_at(const table *t, size_t row) {
    return table_get(t, row, "task");
}

static bool begins_task(const table *t, size_t row) {
    return row == 0 || !same(task_at(t, row), task_at(t, row - 1));
}

/* The first row must give it, and the others may. */
static bool read_order(task_set *set, const table *t, size_t row, error *e) {
    field_place at = field_named(t, row, "nbf");
    size_t order;
    if (row > 0 && !*table_get(t, row, "nbf"))
        return true;
    if (!read_whole(at, &order, e))
        return false;
    if (order == 0 || order > LARGEST_ORDER)
        return refuse_field(at, text_of("from 1 to %d", LARGEST_ORDER).s, e);
    if (row == 0)
        set->tasks.order = order;
    return order == set->tasks.order ||
           BAD_ROW(t, row, "nbf is %zu, but was %zu on line %zu; a file has one big matrix", order,
                   set->tasks.order, t->lines[0]);
}

static bool follows_on(const task_set *set, const table *t, size_t row, size_t start, error *e) {
    if (!set->task[set->tasks.count - 1].cuts)
        return true;
    isalab_cut last = set->cut[set->tasks.cut_count - 1];
    if (start < last.big)
        return BAD_ROW(t, row, "the cuts are unsorted: this one starts at %zu, and the one before at %u",
                       start, last.big);
    return start >= last.big + last.length ||
           BAD_ROW(t, row, "the cuts overlap: this one starts at %zu, and the one before covers %u to %u",
                   start, last.big, last.big + last.length - 1);
}

static bool read_cut(task_set *set, const table *t, size_t row, error *e) {
    size_t start, length, order = set->tasks.order;
    if (!*table_get(t, row, "start") && !*table_get(t, row, "length"))
        return true;
    if (!read_whole(field_named(t, row, "start"), &start, e) ||
        !read_whole(field_named(t, row, "length"), &length, e))
        return false;
    if (length == 0)
        return BAD_ROW(t, row, "the cut at %zu has length 0; for a task without cuts, leave both empty",
                       start);
    if (start + length > order)
        return BAD_ROW(t, row, "the cut is out of range: it covers %zu to %zu, and indices go from 0 to %zu",
                       start, start + length - 1, order - 1);
    if (!follows_on(set, t, row, start, e))
        return false;
    task_set_add_cut(set, start, length);
    return set->tasks.element_count <= (size_t)1 << LARGEST_POWER ||
           BAD_ROW(t, row, "the small matrices come to more than 2^%d elements", LARGEST_POWER);
}

static bool read_row(task_set *set, const table *t, size_t row, error *e) {
    if (!*task_at(t, row))
        return refuse_field(field_named(t, row, "task"), "a name or number: every row needs one", e);
    if (begins_task(t, row))
        task_set_add_task(set);
    return read_order(set, t, row, e) && read_cut(set, t, row, e);
}

static int compare_first_rows(const void *left, const void *right, void *t) {
    size_t a = *(const size_t *)left, b = *(const size_t *)right;
    int names = strcmp(task_at(t, a), task_at(t, b));
    return names ? names : (a > b) - (a < b);
}

/* A name that comes back could mean more cuts of that task, or another task. */
static bool tasks_are_together(table *t, error *e) {
    size_t *firsts = allocate(t->rows, sizeof *firsts), count = 0, i = 1;
    for (size_t row = 0; row < t->rows; row++)
        if (begins_task(t, row))
            firsts[count++] = row;
    qsort_r(firsts, count, sizeof *firsts, compare_first_rows, t);
    while (i < count && !same(task_at(t, firsts[i - 1]), task_at(t, firsts[i])))
        i++;
    bool ok = i >= count || BAD_ROW(t, firsts[i], "task '%s' began on line %zu; keep a task's rows together",
                                    excerpt(task_at(t, firsts[i])).s, t->lines[firsts[i - 1]]);
    free(firsts);
    return ok;
}

uint32_t tasks_digest(const task_set *set) {
    uint32_t digest = scramble((uint32_t)set->tasks.order);
    for (size_t t = 0; t < set->tasks.count; t++)
        digest = scramble(digest + set->task[t].cuts + 1);
    for (size_t k = 0; k < set->tasks.cut_count; k++)
        digest = scramble(scramble(digest + set->cut[k].big) + set->cut[k].length);
    return digest ? digest : 1;
}

bool task_file_read(task_set *set, const char *path, error *e) {
    table t;
    *set = (task_set){0};
    bool ok = table_read_path(&t, path, "nbf,task,start,length", e) &&
              (t.rows || BAD_INPUT(e, "%s has a header but no tasks", path));
    for (size_t row = 0; ok && row < t.rows; row++)
        ok = read_row(set, &t, row, e);
    ok = ok && tasks_are_together(&t, e);
    table_free(&t);
    if (ok)
        task_set_finish(set, 0, set->tasks.order);
    return ok;
}

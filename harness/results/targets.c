#include "results/targets.h"

#include "base/alloc.h"
#include "base/fields.h"
#include "base/files.h"
#include "results/format.h"

#define TARGET_COLUMNS "machine,workload,case,type,n,shape,variant,place,measure,against,threshold"

static const char *const PLACE_NAMES[TARGET_PLACES] = {"", "one_thread", "threads", "gpu", "streamed"};
static const char *const MEASURE_NAMES[TARGET_MEASURES] = {"",
                                                           "speedup",
                                                           "gb_per_s",
                                                           "share_of_peak",
                                                           "share_of_rate",
                                                           "rounding_gain",
                                                           "error_ratio",
                                                           "time_per_element",
                                                           "scratch_share"};

bool targets_store(const target_list *list, const char *folder, const char *machine, error *e) {
    draft d;
    if (!is_absent_or_ours(folder, "targets.csv", TARGET_COLUMNS, e) ||
        !draft_open(&d, folder, "targets.csv", e))
        return false;
    fputs(TARGET_COLUMNS "\n", d.stream);
    EACH_TARGET (t, list) {
        const text n = text_of("%zu", t->n);
        const char *const fields[] = {
            machine,  t->workload, t->case_name,          type_names[t->type],       n.s,
            t->shape, t->variant,  PLACE_NAMES[t->place], MEASURE_NAMES[t->measure], t->against};
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            csv_field(d.stream, fields[i] ? fields[i] : "");
        fprintf(d.stream, t->measure ? "%g\n" : "\n", t->threshold);
    }
    return draft_commit(&d, e);
}

static const char *field_or_null(const table *rows, size_t row, const char *column) {
    return *table_get(rows, row, column) ? table_get(rows, row, column) : NULL;
}

/* Returns `count` if the name is not among them. */
static unsigned index_among(const char *const names[], unsigned count, const char *name) {
    unsigned i = 0;
    while (i < count && !same(names[i], name))
        i++;
    return i;
}

static bool read_target(target *t, const table *rows, size_t row, error *e) {
    *t = (target){.type = type_named(table_get(rows, row, "type")),
                  .place = index_among(PLACE_NAMES, TARGET_PLACES, table_get(rows, row, "place")),
                  .measure = index_among(MEASURE_NAMES, TARGET_MEASURES, table_get(rows, row, "measure")),
                  .against = field_or_null(rows, row, "against"),
                  .variant = field_or_null(rows, row, "variant"),
                  .case_name = field_or_null(rows, row, "case"),
                  .shape = field_or_null(rows, row, "shape"),
                  .workload = table_get(rows, row, "workload")};
    bool compares = t->measure == SPEEDUP || t->measure == SHARE_OF_RATE || t->measure == TIME_PER_ELEMENT;
    const char *unknown = t->type == TYPE_COUNT           ? "type"
                          : t->place == TARGET_PLACES     ? "place"
                          : t->measure == TARGET_MEASURES ? "measure"
                                                          : NULL;
    if (unknown)
        return refuse_field(field_named(rows, row, unknown), text_of("a known %s", unknown).s, e);
    if (compares && !t->against)
        return refuse_field(field_named(rows, row, "against"), "the name of what the measure compares with",
                            e);
    return read_whole(field_named(rows, row, "n"), &t->n, e) &&
           (!t->measure || read_real(field_named(rows, row, "threshold"), &t->threshold, e));
}

bool targets_read(target_list *list, table *rows, const char *folder, error *e) {
    bool ok =
        !file_exists(folder, "targets.csv") || table_read(rows, folder, "targets.csv", TARGET_COLUMNS, e);
    for (size_t row = 0; ok && row < rows->rows; row++)
        ok = read_target(APPEND(list->items, list->count), rows, row, e);
    return ok;
}

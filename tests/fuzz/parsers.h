/* What must hold for any input at all, right or wrong. tests/unit/properties.c tries seeded inputs, and
 * tests/fuzz/parsers.c lets libFuzzer find them. Each returns the property that is broken, or NULL. */
#pragma once

#include "../../workloads/submatrices/task_file.h"
#include "base/alloc.h"
#include "base/number.h"
#include "base/program.h"
#include "base/table.h"
#include "cli/values.h"
#include "prototype/generate.h"
#include "workload/shape.h"
#include <stdlib.h>

static inline const char *refusal_flaw(const error *e, const char *naming) {
    return e->status == EXIT_USAGE && strstr(e->text, naming) ? NULL
                                                              : "a refusal is bad input, and says of what";
}

static inline const char *sizes_flaw(const char *input) {
    size_t *sizes, count, again;
    error e;
    bool taken = parse_sizes(input, &sizes, &count, &e);
    const char *flaw = !taken ? refusal_flaw(&e, "--sizes") : count ? NULL : "there is a size";
    for (size_t i = 0; taken && i < count; i++)
        if (sizes[i] <= (i ? sizes[i - 1] : 0) || sizes[i] > (size_t)1 << LARGEST_POWER)
            flaw = "sizes rise, from 1 to the limit";
        else if (!parse_size(size_text(sizes[i]).s, &again) || again != sizes[i])
            flaw = "a printed size reads back";
    free(sizes);
    return flaw;
}

static inline const char *shape_flaw(const char *input) {
    isalab_shape s, again;
    error e;
    if (!shape_parse(&s, input, &e))
        return refusal_flaw(&e, "--shape");
    if (s.rank < 1 || s.rank > ISALAB_MAX_RANK || isalab_elements(&s) > (size_t)1 << LARGEST_POWER)
        return "a shape is within the limits";
    if (has_strides(&s) && shape_reach(&s, s.dst_stride) < isalab_elements(&s))
        return "dst has room for every element";
    return shape_parse(&again, shape_text(&s).s, &e) && memcmp(&s, &again, sizeof s) == 0
               ? NULL
               : "a printed shape reads back";
}

/* The caller writes to the stream, and closes it. */
static inline FILE *new_input(const char **path) {
    static char *only;
    *path = only = only ? only : new_text("%s", memory_path(memory_file()).s);
    return fopen(only, "w");
}

static inline const char *as_file(const void *bytes, size_t length) {
    const char *path;
    FILE *out = new_input(&path);
    fwrite(bytes, 1, length, out);
    fclose(out);
    return path;
}

static inline bool reads_back(const table *t) {
    const char *path;
    size_t fields = (t->rows + 1) * t->columns;
    FILE *out = new_input(&path);
    for (size_t i = 0; i < fields; i++)
        ((i + 1) % t->columns ? csv_field : csv_last_field)(out, t->fields[i]);
    fclose(out);
    table again;
    bool alike = table_read_path(&again, path, "a,b", &(error){0}) && again.rows == t->rows &&
                 again.columns == t->columns;
    for (size_t i = 0; alike && i < fields; i++)
        alike = same(again.fields[i], t->fields[i]);
    table_free(&again);
    return alike;
}

static inline const char *table_flaw(const void *bytes, size_t length) {
    const char *path = as_file(bytes, length), *flaw = NULL;
    table t;
    error e;
    if (!table_read_path(&t, path, "a,b", &e))
        flaw = refusal_flaw(&e, path);
    else if (t.rows && t.lines[0] <= t.header_line)
        flaw = "rows come after the header";
    else if (!reads_back(&t))
        flaw = "a table that is written again reads the same";
    table_free(&t);
    return flaw;
}

static inline const char *tasks_flaw(const void *bytes, size_t length) {
    const char *path = as_file(bytes, length), *flaw = NULL;
    task_set set = {0};
    error e;
    bool taken = task_file_read(&set, path, &e);
    for (const isalab_task *t = set.task; taken && t < set.task + set.tasks.count; t++)
        for (size_t k = t->first_cut, end = 0; k < t->first_cut + t->cuts; k++) {
            size_t start = set.cut[k].big, before = end;
            end = start + set.cut[k].length;
            if (start < before || end == start || end > set.tasks.order)
                flaw = "cuts rise, and lie within the matrix";
        }
    task_set_free(&set);
    return taken ? flaw : refusal_flaw(&e, path);
}

static inline const char *prototype_flaw(const char *input) {
    static prototype p;
    error e = {0};
    if (!prototype_parse(&p, input, NULL, &e))
        return e.status == EXIT_USAGE && e.text[0] ? NULL : "a refusal is bad input, and says why";
    if (p.count < 1 || p.count > MAX_PARAMETERS || !p.function.name.s[0] || !p.function.spelling.s[0])
        return "a reference has a name, a result and parameters";
    for (const declared_parameter *x = p.parameters; x < p.parameters + p.count; x++)
        if (!x->name.s[0] || !x->spelling.s[0] || (!is_array(x) && x->facts[ISALAB_LENGTH].spelling.s[0]))
            return "a parameter has a name and a type, and only an array a length";
    FILE *nowhere = fopen("/dev/null", "we");
    if (!nowhere)
        return "/dev/null opens";
    write_types(nowhere, &p);
    write_description(nowhere, &p);
    write_header(nowhere, &p);
    fclose(nowhere);
    return NULL;
}

static inline const char *any_flaw(const char *bytes, size_t length) {
    char *word = strndup(bytes, length);
    const char *flaws[] = {sizes_flaw(word), shape_flaw(word), table_flaw(bytes, length),
                           tasks_flaw(bytes, length), prototype_flaw(word)};
    free(word);
    for (size_t i = 0; i < COUNT_OF(flaws); i++)
        if (flaws[i])
            return flaws[i];
    return NULL;
}

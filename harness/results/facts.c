#include "results/facts.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/table.h"
#include "base/text.h"
#include <stdlib.h>

#define COLUMNS "machine,key,value"

void facts_add(facts *f, const char *key, const char *value) {
    *APPEND(f->items, f->count) = (struct fact){new_text("%s", key), new_text("%s", value)};
}

const char *facts_get(const facts *f, const char *key) {
    for (size_t i = 0; i < f->count; i++)
        if (same(f->items[i].key, key))
            return f->items[i].value;
    return "";
}

double facts_number(const facts *f, const char *key) {
    return strtod(facts_get(f, key), NULL);
}

void facts_free(facts *f) {
    for (size_t i = 0; i < f->count; i++) {
        free(f->items[i].key);
        free(f->items[i].value);
    }
    free(f->items);
    free(f->machine);
    *f = (facts){0};
}

bool facts_write(const facts *f, const char *folder, error *e) {
    draft d;
    if (!draft_open(&d, folder, "machine.csv", e))
        return false;
    fputs(COLUMNS "\n", d.stream);
    for (size_t i = 0; i < f->count; i++) {
        csv_field(d.stream, f->machine);
        csv_field(d.stream, f->items[i].key);
        csv_last_field(d.stream, f->items[i].value);
    }
    return draft_commit(&d, e);
}

bool facts_read(facts *f, const char *folder, error *e) {
    *f = (facts){0};
    if (!file_exists(folder, "machine.csv"))
        return BAD_INPUT(e, "%s is not a results folder: there is no machine.csv in it", folder);
    table t;
    bool ok = table_read(&t, folder, "machine.csv", COLUMNS, e);
    for (size_t row = 0; ok && row < t.rows; row++)
        facts_add(f, table_get(&t, row, "key"), table_get(&t, row, "value"));
    if (ok && facts_number(f, "format") != RESULTS_FORMAT)
        ok = BAD_INPUT(e, "%s has format '%s', and this isalab reads format %d", t.path,
                       facts_get(f, "format"), RESULTS_FORMAT);
    if (ok)
        f->machine = new_text("%s", table_get(&t, 0, "machine"));
    table_free(&t);
    return ok;
}

#include "results/store.h"

#include "base/files.h"
#include "base/number.h"
#include "base/table.h"
#include "results/rows.h"
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

/* A worker would inherit the lock, and after kill -9 hold it for as long as its arrays take to free. */
static int held_lock = -1;

static void drop_lock(void) {
    close(held_lock);
    held_lock = -1;
}

bool lock_folder(const char *folder, bool is_shared, error *e) {
    drop_lock();
    held_lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (held_lock < 0)
        return FAILED(e, "cannot open the folder %s: %s", folder, strerror(errno));
    pthread_atfork(NULL, NULL, drop_lock);
    return flock(held_lock, (is_shared ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           BAD_INPUT(e, "another run is writing to %s", folder);
}

/* Without machine.csv they are of no use to a report, but they may be somebody's only copy. */
static bool has_no_samples(const char *folder, error *e) {
    char *samples = read_file(folder, "samples.csv", NULL);
    bool none = !samples || same(samples, SAMPLE_COLUMNS MORE_SAMPLE_COLUMNS "\n");
    free(samples);
    return none || BAD_INPUT(e, "%s has a samples.csv but no machine.csv; choose another folder", folder);
}

/* What the folder holds is asked under the lock, since another run may end at any moment before. */
bool store_open(store *s, const char *folder, bool resume, error *e) {
    if (resume && !file_exists(folder, "."))
        return BAD_INPUT(e, "cannot resume %s: there is no such folder; to start, leave out --resume",
                         folder);
    if (!make_folders(folder, e) || !lock_folder(folder, false, e))
        return false;
    *s = (store){.folder = folder, .has_begun = holds_run(folder)};
    if (!s->has_begun)
        return has_no_samples(folder, e) && is_absent_or_ours(folder, "checks.csv", CHECK_COLUMNS, e) &&
               is_absent_or_ours(folder, "variants.csv", VARIANT_COLUMNS, e) &&
               is_absent_or_ours(folder, "code.csv", CODE_COLUMNS, e) &&
               is_absent_or_ours(folder, "profiles.csv", PROFILE_KEYS, e) &&
               is_absent_or_ours(folder, "lines.csv", LINE_KEYS, e) &&
               is_absent_or_ours(folder, "observations.csv", OBSERVATION_KEYS, e) &&
               is_absent_or_ours(folder, "listings.csv", LISTING_COLUMNS, e);
    return resume || BAD_INPUT(e,
                               "%s already holds a run; choose another folder, or continue that run with "
                               "--resume (make: RESUME=1)",
                               folder);
}

/* machine.csv comes last: a folder holds a run only once it has all four files. */
bool store_begin(store *s, const facts *f, const check_result checks[], error *e) {
    draft d;
    s->machine = f->machine;
    if (!draft_open(&d, s->folder, "variants.csv", e))
        return false;
    fputs(VARIANT_COLUMNS MORE_VARIANT_COLUMNS "\n", d.stream);
    for (size_t i = 0; i < variant_count(); i++)
        write_variant_row(d.stream, s->machine, variant_at(i), &checks[i]);
    if (!draft_commit(&d, e) || !draft_open(&d, s->folder, "checks.csv", e))
        return false;
    fputs(CHECK_COLUMNS MORE_CHECK_COLUMNS "\n", d.stream);
    for (size_t i = 0; i < variant_count(); i++)
        if (checks[i].verdict != PENDING)
            write_sweep_row(d.stream, s->machine, variant_at(i), &checks[i]);
    if (!draft_commit(&d, e) || !draft_open(&d, s->folder, "samples.csv", e))
        return false;
    fputs(SAMPLE_COLUMNS MORE_SAMPLE_COLUMNS "\n", d.stream);
    return draft_commit(&d, e) && facts_write(f, s->folder, e);
}

static size_t group_of(const table *t, size_t row, size_t group_count) {
    size_t number;
    return parse_count(table_get(t, row, "group"), group_count, &number) ? number : 0;
}

/* New rows are appended as they are, so they would be misread under any header but our own. */
static bool has_own_header(const table *t, const char *columns, error *e) {
    text header = {""};
    for (size_t i = 0; i < t->columns; i++)
        text_join(&header, ",", t->fields[i]);
    return (same(header.s, columns) && t->separator == ',' && t->header_line == 1) ||
           BAD_INPUT(e, "cannot resume: the columns or the layout of %s have been changed", t->path);
}

/* A group is stored once it is in samples.csv. Its checks are written first, and may be there without it. */
static bool drop_stray_checks(const store *s, const bool done[], size_t group_count, error *e) {
    table t;
    draft d;
    bool ok = table_read(&t, s->folder, "checks.csv", CHECK_COLUMNS, e) &&
              has_own_header(&t, CHECK_COLUMNS MORE_CHECK_COLUMNS, e) &&
              draft_open(&d, s->folder, "checks.csv", e);
    for (size_t line = 0; ok && line <= t.rows; line++) {
        size_t number = line ? group_of(&t, line - 1, group_count) : 0;
        for (size_t i = 0; i < t.columns && (!number || done[number]); i++)
            (i + 1 < t.columns ? csv_field : csv_last_field)(d.stream, t.fields[line * t.columns + i]);
    }
    table_free(&t);
    return ok && draft_commit(&d, e);
}

bool store_resume(store *s, const facts *f, bool done[], size_t group_count, bool *any_failed, error *e) {
    table t;
    s->machine = f->machine;
    bool ok = table_read(&t, s->folder, "samples.csv", SAMPLE_COLUMNS, e) &&
              has_own_header(&t, SAMPLE_COLUMNS MORE_SAMPLE_COLUMNS, e);
    for (size_t row = 0; ok && row < t.rows; row++) {
        done[group_of(&t, row, group_count)] = true;
        *any_failed = *any_failed || same(table_get(&t, row, "status"), "fail");
    }
    table_free(&t);
    return ok && drop_stray_checks(s, done, group_count, e);
}

/* A draft that starts as a copy of the file. Appending in place could leave half a group after a crash. */
static bool draft_extend(draft *d, const char *folder, const char *name, error *e) {
    size_t length;
    char *old = read_file(folder, name, &length);
    bool ok = old ? draft_open(d, folder, name, e)
                  : FAILED(e, "cannot read %s/%s: %s", folder, name, strerror(errno));
    if (ok)
        fwrite(old, 1, length, d->stream);
    if (ok && length && old[length - 1] != '\n')
        fputc('\n', d->stream);
    free(old);
    return ok;
}

bool store_group(const store *s, const group *g, const outcome outcomes[], size_t runs, error *e) {
    draft d;
    if (!draft_extend(&d, s->folder, "checks.csv", e))
        return false;
    for (size_t i = 0; i < g->cell_count; i++)
        write_check_row(d.stream, s->machine, g, &g->cells[i], &outcomes[i]);
    if (!draft_commit(&d, e) || !draft_extend(&d, s->folder, "samples.csv", e))
        return false;
    for (size_t i = 0; i < g->cell_count; i++)
        write_sample_rows(d.stream, s->machine, g, &g->cells[i], &outcomes[i], runs);
    return draft_commit(&d, e);
}

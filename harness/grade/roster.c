#include "grade/roster.h"

#include "base/alloc.h"
#include "base/stats.h"
#include "base/table.h"
#include "load/command.h"
#include "report/output.h"
#include "results/check_row.h"
#include <stdlib.h>

#define FIRST_COLUMNS "student,function,abi,args," CHECK_ROW_COLUMNS

/* After the first columns come these, for each size. */
enum { TIME, SPEEDUP, RANK, COLUMNS_A_SIZE };

static void write_header(FILE *out, const grading *g) {
    fputs(FIRST_COLUMNS, out);
    for (const size_t *n = g->run.sizes; n < g->run.sizes + g->run.size_count; n++)
        fprintf(out, ",time_s_%s,speedup_%s,rank_%s", size_text(*n).s, size_text(*n).s, size_text(*n).s);
    fputc('\n', out);
}

static void write_row(FILE *out, const char *student, const grade *x, const grading *g) {
    const variant *v = x->variant;
    text name = text_of("%s", function_of(x));
    if (v && build_text(v->file).s[0])
        text_join(&name, " ", build_text(v->file).s);
    csv_field(out, student);
    csv_field(out, function_of(x));
    csv_field(out, v && !v->on_gpu ? v->abi->name : "");
    csv_field(out, v ? order_text(&v->order, v->workload).s : "");
    write_check_row_fields(
        out, (const char *[]){x->path, g->load.workload->name, type_names[g->load.type], name.s}, v,
        &x->check, !g->run.size_count);
    for (size_t i = 0; i < g->run.size_count; i++) {
        const timing_result t = x->times ? x->times[i] : (timing_result){0};
        csv_field(out, t.seconds > 0 ? text_of("%.6e", t.seconds).s : "");
        csv_field(out, t.speedup > 0 ? text_of("%.4g", t.speedup).s : "");
        (i + 1 < g->run.size_count ? csv_field : csv_last_field)(out, "");
    }
}

bool write_rows(const report_card *card, const grading *g, const char *folder, error *e) {
    draft d;
    if (!draft_open(&d, folder, ROWS_FILE, e))
        return false;
    write_header(d.stream, g);
    for (const grade *x = card->grades; x < card->grades + card->count; x++)
        write_row(d.stream, card->student, x, g);
    return draft_commit(&d, e);
}

/* It has no rows if the student is not done. */
static table read_rows(const grading *g, const char *student) {
    char *folder = folder_of_student(g, student);
    table t;
    if (!table_read(&t, folder, ROWS_FILE, FIRST_COLUMNS, &(error){0}))
        t.rows = 0;
    free(folder);
    return t;
}

bool has_passed(const grading *g, const char *student) {
    table t = read_rows(g, student);
    bool any = false;
    for (size_t row = 0; row < t.rows; row++)
        any = any || same(table_get(&t, row, "verdict"), verdict_names[PASS]);
    table_free(&t);
    return any;
}

/* One size's rows that can be ranked. */
typedef struct {
    struct entry {
        double seconds, speedup; /* this is 0 on the GPU */
    } * items;
    size_t count;
    double usual_c_seconds;
} time_list;

static size_t column_of(const table *t, size_t size, size_t which) {
    return table_column(t, "reason") + 1 + size * COLUMNS_A_SIZE + which;
}

/* Its seconds are 0 if it has no rank. */
static struct entry entry_at(const table *t, size_t row, size_t size) {
    double seconds = strtod(table_at(t, row, column_of(t, size, TIME)), NULL);
    double speedup = strtod(table_at(t, row, column_of(t, size, SPEEDUP)), NULL);
    if (!*table_get(t, row, "abi"))
        return (struct entry){seconds, 0};
    return (struct entry){speedup > 0 ? seconds : 0, speedup};
}

static void gather_times(const table *t, time_list times[], size_t sizes) {
    for (size_t row = 0; row < t->rows; row++)
        for (size_t i = 0; i < sizes; i++)
            if (entry_at(t, row, i).seconds > 0)
                *APPEND(times[i].items, times[i].count) = entry_at(t, row, i);
}

static void find_usual_c(time_list *times) {
    double *seconds = allocate(times->count, sizeof *seconds);
    size_t count = 0;
    for (const struct entry *x = times->items; x < times->items + times->count; x++)
        if (x->speedup > 0)
            seconds[count++] = x->seconds * x->speedup;
    times->usual_c_seconds = count ? summarise(seconds, count).median : 0;
    free(seconds);
}

/* A CPU's speed drifts between one student and the next. So a CPU row counts by its speedup over the C of its
 * own rounds, as if that had taken its usual time. */
static double ranked_seconds(const time_list *times, struct entry x) {
    return x.speedup > 0 ? times->usual_c_seconds / x.speedup : x.seconds;
}

static text rank_among(const time_list *times, struct entry own) {
    size_t rank = 1;
    for (size_t i = 0; i < times->count; i++)
        rank += ranked_seconds(times, times->items[i]) < ranked_seconds(times, own);
    return own.seconds > 0 ? text_of("%zu", rank) : (text){""};
}

static void copy_with_ranks(FILE *out, const table *t, const time_list times[], size_t sizes) {
    size_t columns = column_of(t, sizes, TIME);
    for (size_t row = 0; row < t->rows; row++)
        for (size_t column = 0, size = 0; column < columns; column++) {
            bool is_rank = size < sizes && column == column_of(t, size, RANK);
            text rank = is_rank ? rank_among(&times[size], entry_at(t, row, size)) : (text){""};
            (column + 1 < columns ? csv_field : csv_last_field)(out,
                                                                is_rank ? rank.s : table_at(t, row, column));
            size += is_rank;
        }
}

bool write_roster(const grading *g, const word_list *students, error *e) {
    size_t sizes = g->run.size_count;
    draft d;
    if (!outputs_are_ours(g->out, "grades.csv", e) || !draft_open(&d, g->out, "grades.csv", e))
        return false;
    time_list *times = allocate(sizes, sizeof *times);
    for (size_t i = 0; i < students->count && sizes; i++) {
        table t = read_rows(g, students->items[i]);
        gather_times(&t, times, sizes);
        table_free(&t);
    }
    for (size_t i = 0; i < sizes; i++)
        find_usual_c(&times[i]);
    write_header(d.stream, g);
    for (size_t i = 0; i < students->count; i++) {
        table t = read_rows(g, students->items[i]);
        copy_with_ranks(d.stream, &t, times, sizes);
        table_free(&t);
    }
    for (size_t i = 0; i < sizes; i++)
        free(times[i].items);
    free(times);
    return output_commit(&d, e);
}

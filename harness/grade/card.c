/* Writes and reads a student's rows.csv, findings.csv and stamp. */
#include "grade/card.h"

#include "base/alloc.h"
#include "base/files.h"
#include "grade/submission.h"
#include "load/command.h"
#include "results/check_row.h"
#include <stdlib.h>
#include <unistd.h>

#define FIRST_COLUMNS "student,function,abi,args," CHECK_ROW_COLUMNS
#define LAST_COLUMNS "language,vector_bits,machine"
#define FINDING_COLUMNS "row,kind,what,data,cause,command"

char *folder_of_student(const grading *g, const student *who) {
    return new_text("%s/" STUDENTS_FOLDER "/%s", g->out, who->name);
}

grade *add_bare_row(report_card *card, const char *path, verdict outcome, text reason) {
    grade *x = APPEND(card->grades, card->count);
    *x = (grade){path, "", .vector_bits = -1, .check = {outcome, .reason = reason}};
    if (outcome == SKIP)
        x->check.reason = text_of("was not graded, through no fault of the student's: %s", reason.s);
    return x;
}

text size_column(const char *kind, size_t n) {
    return text_of("%s_%s", kind, size_text(n).s);
}

void write_rows_header(FILE *out, const grading *g) {
    fputs(FIRST_COLUMNS, out);
    for (const size_t *n = g->run.sizes; n < g->run.sizes + g->run.size_count; n++)
        fprintf(out, ",%s,%s,%s", size_column("time_s", *n).s, size_column("speedup", *n).s,
                size_column("rank", *n).s);
    fputs("," LAST_COLUMNS "\n", out);
}

static const char *function_of(const kernel_file *file, const variant *v) {
    return file && file->function ? file->function : v ? v->declared->name : "";
}

text kernel_name(const kernel_file *file, const variant *v) {
    text name = text_of("%s", function_of(file, v));
    if (file && build_text(file).s[0])
        text_join(&name, " ", build_text(file).s);
    return name;
}

static void write_row(FILE *out, const student *who, const grade *x, const grading *g) {
    const variant *v = x->variant;
    const text name = kernel_name(x->file, v);
    csv_field(out, who->name);
    csv_field(out, function_of(x->file, v));
    csv_field(out, v && !v->on_gpu ? v->abi->name : "");
    csv_field(out, v ? order_text(&v->order, v->workload).s : "");
    write_check_row_fields(
        out, (const char *[]){x->path, g->load.workload->name, type_names[g->load.type], name.s}, v,
        &x->check, false);
    for (size_t i = 0; i < g->run.size_count; i++)
        fputs(",,,", out);
    csv_field(out, x->language);
    csv_field(out, x->vector_bits < 0 ? "" : text_of("%d", x->vector_bits).s);
    csv_last_field(out, "");
}

/* As it would be typed in the student's folder, with the course's files there. For the caller to free. */
static char *command_for(const grade *x, const grading *g, const scenario *s) {
    load_options load = g->load;
    char *command = NULL;
    size_t length;
    FILE *line = open_memstream(&command, &length);
    load.reference.given = load.reference.given ? file_name(load.reference.given) : NULL;
    load.include = load.include ? strrchr(load.include, '/') + 1 : NULL;
    write_check_command(line,
                        &(check_command){"isalab", &load, &g->run, x->variant, s, .path_of = path_as_known});
    fclose(line);
    command[length - 1] = '\0';
    return command;
}

static void write_finding(FILE *out, size_t row, const char *kind, const char *what, const finding *f,
                          const char *command) {
    fprintf(out, "%zu,%s,", row, kind);
    csv_field(out, what);
    csv_field(out, f ? f->data.s : "");
    csv_field(out, f ? f->fault.cause.s : "");
    csv_last_field(out, command);
}

static void write_findings(FILE *out, size_t row, const grade *x, const grading *g) {
    for (const finding *f = x->check.findings; f < x->check.findings + x->check.finding_count; f++) {
        char *command = command_for(x, g, &f->where);
        write_finding(out, row, aspect_names[f->aspect], f->fault.what.s, f, command + 1);
        free(command);
    }
}

/* A file of a card, in memory until it is whole. */
typedef struct {
    FILE *out;
    char *contents;
    size_t length;
} card_file;

static FILE *begin(card_file *f) {
    return f->out = open_memstream(&f->contents, &f->length);
}

/* A compiler's message may quote any bytes. */
static bool store(const card_file *f, const char *folder, const char *name, error *e) {
    draft d;
    if (!draft_open(&d, folder, name, e))
        return false;
    char *valid = as_utf8(f->contents);
    fputs(valid, d.stream);
    free(valid);
    return draft_commit(&d, e);
}

/* The stamp goes first and comes back last, so it never vouches for half a card. */
static bool store_all(card_file *rows, card_file *findings, const grading *g, const student *who,
                      const card_stamp *stamp, error *e) {
    char *folder = folder_of_student(g, who), *stamp_path = new_text("%s/stamp", folder);
    text words =
        stamp ? text_of("%08x %s\n", stamp->digest, stamp->is_timed ? "timed" : "checked") : (text){""};
    fclose(rows->out);
    fclose(findings->out);
    unlink(stamp_path);
    const bool ok = make_folders(folder, e) && store(findings, folder, "findings.csv", e) &&
                    store(rows, folder, "rows.csv", e) &&
                    (!stamp || store(&(card_file){.contents = words.s}, folder, "stamp", e));
    free(rows->contents);
    free(findings->contents);
    free(stamp_path);
    free(folder);
    return ok;
}

bool card_write(const report_card *card, const grading *g, const student *who, const card_stamp *stamp,
                error *e) {
    card_file rows, findings;
    write_rows_header(begin(&rows), g);
    fputs(FINDING_COLUMNS "\n", begin(&findings));
    for (size_t i = 0; i < card->count; i++) {
        write_row(rows.out, who, &card->grades[i], g);
        write_findings(findings.out, i + 1, &card->grades[i], g);
    }
    for (size_t i = 0; i < card->notes.count; i++)
        write_finding(findings.out, 0, A_NOTE, card->notes.items[i], NULL, "");
    for (size_t i = 0; i < card->ungraded.count; i++)
        write_finding(findings.out, 0, AN_UNGRADED_FILE, card->ungraded.items[i], NULL, "");
    return store_all(&rows, &findings, g, who, stamp, e);
}

static void write_table(FILE *out, const table *t) {
    for (size_t i = 0; i < (t->rows + 1) * t->columns; i++)
        ((i + 1) % t->columns ? csv_field : csv_last_field)(out, t->fields[i]);
}

bool card_store(const stored_card *card, const grading *g, error *e) {
    card_file rows, findings;
    write_table(begin(&rows), &card->rows);
    write_table(begin(&findings), &card->findings);
    return store_all(&rows, &findings, g, card->student, card->has_stamp ? &card->stamp : NULL, e);
}

void card_set(stored_card *card, size_t row, const char *column, const char *value) {
    table *t = &card->rows;
    if (table_column(t, column) == t->columns)
        return;
    char **field = &t->fields[(row + 1) * t->columns + table_column(t, column)];
    free(*field);
    *field = new_text("%s", value);
}

void card_add_time(stored_card *card, size_t row, const char *words) {
    table *t = &card->findings;
    const text number = text_of("%zu", row + 1);
    const char *const fields[] = {number.s, A_TIME, words};
    char **longer = allocate((t->rows + 2) * t->columns, sizeof *longer);
    memcpy(longer, t->fields, (t->rows + 1) * t->columns * sizeof *longer);
    for (size_t i = 0; i < t->columns; i++)
        longer[(t->rows + 1) * t->columns + i] = new_text("%s", i < COUNT_OF(fields) ? fields[i] : "");
    free(t->fields);
    t->fields = longer;
    t->rows++;
}

void card_drop_findings(stored_card *card, size_t row, bool calls) {
    table *t = &card->findings;
    for (size_t i = t->rows; i-- > 0;) {
        if (!is_finding_of(card, i, row) || !(calls || same(table_get(t, i, "kind"), A_TIME)))
            continue;
        char **fields = t->fields + (i + 1) * t->columns;
        for (size_t k = 0; k < t->columns; k++)
            free(fields[k]);
        memmove(fields, fields + t->columns, (--t->rows - i) * t->columns * sizeof *fields);
    }
}

stored_card card_read(const grading *g, const student *who) {
    char *folder = folder_of_student(g, who), *stamp = read_file(folder, "stamp", NULL);
    stored_card card = {.student = who};
    if (!table_read(&card.rows, folder, "rows.csv",
                    "student,function,abi,args,path,variant,verdict,answer," LAST_COLUMNS, &(error){0}) ||
        !table_read(&card.findings, folder, "findings.csv", FINDING_COLUMNS, &(error){0}))
        card_free(&card);
    card.has_stamp = card.rows.rows && stamp && sscanf(stamp, "%x", &card.stamp.digest) == 1;
    card.stamp.is_timed = card.has_stamp && strstr(stamp, "timed");
    free(stamp);
    free(folder);
    return card;
}

void card_free(stored_card *card) {
    table_free(&card->rows);
    table_free(&card->findings);
}

bool is_finding_of(const stored_card *card, size_t finding_number, size_t row) {
    return strtoul(table_get(&card->findings, finding_number, "row"), NULL, 10) == row + 1;
}

text row_title(const stored_card *card, size_t row) {
    const char *path = card_get(card, row, "path"), *name = card_get(card, row, "variant");
    return text_of("%s%s%s", *path ? path : "The submission", *name ? ": " : "", name);
}

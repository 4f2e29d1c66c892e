/* All that is stored of one student. Marks, feedback and the class's files are made from it alone, so they
 * can be made again under other points, or from what several machines have graded. */
#pragma once

#include "base/table.h"
#include "check/check.h"
#include "grade/grading.h"

/* One function of one student; or what keeps a file, or the student, from having any. */
typedef struct {
    const char *path, *language;    /* "" for the whole submission */
    const struct kernel_file *file; /* NULL unless it was loaded */
    const variant *variant;         /* NULL if there is no kernel to call */
    check_result check;
    int vector_bits; /* negative if they are not known */
} grade;

/* A card as the grader fills it in. */
typedef struct {
    grade *grades;
    size_t count;
    word_list notes;    /* whole sentences, about what has no row */
    word_list ungraded; /* about the files that may hold a kernel, and were not graded */
} report_card;

/* Adds a row without a kernel: with FAIL for the student's fault, or with SKIP for the grader's trouble. The
 * reason follows the path. */
grade *add_bare_row(report_card *card, const char *path, verdict outcome, text reason);

typedef struct {
    uint32_t digest; /* of the files that were graded */
    bool is_timed;
} card_stamp;

/* With no stamp, the student is graded again by --resume. */
bool card_write(const report_card *card, const grading *g, const student *who, const card_stamp *stamp,
                error *e);

/* A card as it is read back. */
typedef struct {
    const student *student;
    table rows;     /* as in grades.csv, but without ranks. There are none if the student is not done. */
    table findings; /* row (from 1, or 0 for none), kind, what, data, cause and command */
    bool has_stamp;
    card_stamp stamp;
} stored_card;
/* The kind of a finding is an aspect's name, or one of these. */
#define A_TIME "time"
#define A_NOTE "note"
#define AN_UNGRADED_FILE "ungraded"

stored_card card_read(const grading *g, const student *who);
void card_free(stored_card *card);

/* These change a card that was read, for its times. */
void card_set(stored_card *card, size_t row, const char *column, const char *value);
void card_add_time(stored_card *card, size_t row, const char *words);
/* Its times, and with `calls` its failed calls too. */
void card_drop_findings(stored_card *card, size_t row, bool calls);
bool card_store(const stored_card *card, const grading *g, error *e);

static inline const char *card_get(const stored_card *card, size_t row, const char *column) {
    return table_get(&card->rows, row, column);
}

static inline bool card_says(const stored_card *card, size_t row, const char *column, verdict wanted) {
    return same(card_get(card, row, column), verdict_names[wanted]);
}

/* Whether the finding with this number is about the row. */
bool is_finding_of(const stored_card *card, size_t finding_number, size_t row);
/* The name of a column of a size, such as "speedup_2^20". */
text size_column(const char *kind, size_t n);
void write_rows_header(FILE *out, const grading *g);
/* What the column `variant` has. Either may be NULL. */
text kernel_name(const struct kernel_file *file, const variant *v);
/* "hw.asm: myDot" */
text row_title(const stored_card *card, size_t row);

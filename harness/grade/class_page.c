/* One page for the instructor: the scores, the commonest mistakes, and a leaderboard. */
#include "base/alloc.h"
#include "base/stats.h"
#include "grade/feedback.h"
#include "grade/roster.h"
#include "report/html/html.h"
#include <stdlib.h>

/* A mistake is of the first kind whose patterns match "ASPECT: what; cause", or for a row with no failed call
 * ": reason". */
static const struct {
    const char *patterns, *title;
} MISTAKES[] = {
    {": did not build*,: did not load*,: uses *", "It does not build"},
    {": has another interface*", "It has another interface"},
    {": is the reference*,: calls *", "It is not the student's own kernel"},
    {": it prints*", "It prints too much"},
    {"*did not return*,: it is too slow*,: ran out*", "It hangs, or is too slow"},
    {": at the size*", "It is wrong at a timed size"},
    {": has no *,: has * in a data section*", "No kernel was found"},
    {": *", "A file could not be read"},
    {"races: a race*", "It has a race"},
    {"races: *", "Only some threads reach a barrier or a shuffle"},
    {"*nothing had set*,*never given a value*", "It uses memory that was never set"},
    {"convention: *garbage*", "It reads the upper half of an int"},
    {"convention: *says to preserve*", "It changes a register that it must preserve"},
    {"convention: *", "It breaks the calling convention in another way"},
    {"n_zero: *", "It is wrong when n is 0"},
    {"bounds: *", "It goes outside its arrays"},
    {"alignment: *", "It needs aligned arrays"},
    {"tails: *", "It is wrong in the tail, after the last whole step"},
    {"*crashed*", "It crashes"},
    {"*", "Its answer is wrong"},
};

typedef struct {
    size_t kind, students;
    const roster_entry *last; /* so that a student counts once */
    char *example;
} tally;

static void count_mistake(tally tallies[], const roster_entry *x, size_t row, const char *aspect_name,
                          const char *what, const char *why) {
    char *words = new_text("%s: %s; %s", aspect_name, what, why);
    size_t kind = 0;
    while (!list_matches(MISTAKES[kind].patterns, words))
        kind++;
    free(words);
    tally *t = &tallies[kind];
    t->kind = kind;
    t->students += t->last != x;
    t->last = x;
    if (!t->example)
        t->example = new_text("%s, %s: %s%s%s", x->card.student->name, row_title(&x->card, row).s, what,
                              *why && !starts_with(why, "not known") ? ". Likely cause: " : "",
                              starts_with(why, "not known") ? "" : why);
}

static void count_mistakes(tally tallies[], const roster_entry *x, size_t row) {
    const table *findings = &x->card.findings;
    size_t calls = 0;
    for (size_t i = 0; i < findings->rows; i++)
        if (is_finding_of(&x->card, i, row) && *table_get(findings, i, "command")) {
            count_mistake(tallies, x, row, table_get(findings, i, "kind"), table_get(findings, i, "what"),
                          table_get(findings, i, "cause"));
            calls++;
        }
    if (!calls && card_says(&x->card, row, "verdict", FAIL))
        count_mistake(tallies, x, row, "", card_get(&x->card, row, "reason"), "");
}

static int by_students(const void *a, const void *b) {
    const tally *left = a, *right = b;
    return left->students != right->students
               ? (left->students < right->students) - (left->students > right->students)
               : (left->kind > right->kind) - (left->kind < right->kind);
}

static void write_mistakes(const page *out, const roster *r) {
    tally tallies[COUNT_OF(MISTAKES)] = {{0}};
    EACH_STUDENT (x, r)
        for (size_t row = 0; row < x->card.rows.rows; row++)
            count_mistakes(tallies, x, row);
    qsort(tallies, COUNT_OF(tallies), sizeof *tallies, by_students);
    page_heading(out, 2, "The commonest mistakes");
    page_paragraph(out, tallies->students
                            ? "A student counts once for each kind of mistake, in any of their kernels."
                            : "No kernel failed.");
    grid sheet = grid_with_header(3, "Students,Mistake,An example");
    for (const tally *t = tallies; t < tallies + COUNT_OF(tallies) && t->students; t++) {
        grid_add(&sheet, text_of("%zu", t->students).s);
        grid_add(&sheet, MISTAKES[t->kind].title);
        grid_add(&sheet, t->example);
        free(t->example);
    }
    page_grid(out, &sheet);
}

static void write_parts(const page *out, const roster *r, const assignment *a) {
    grid sheet = grid_with_header(1, "Part,Out of,Mean,Full points,Some,None,Nothing that fits");
    for (size_t i = 0; i < a->part_count; i++) {
        size_t counts[4] = {0}, known = 0;
        double sum = 0;
        EACH_STUDENT (x, r) {
            const part_mark *p = &x->mark.parts[i];
            known += p->is_known;
            sum += p->is_known ? p->earned : 0;
            counts[p->row == NO_ROW ? 3 : p->earned >= p->most ? 0 : p->earned > 0 ? 1 : 2] += p->is_known;
        }
        grid_add(&sheet, a->parts[i].name.s);
        grid_add(&sheet, points_text(r->entries->mark.parts[i].most).s);
        grid_add(&sheet, known ? text_of("%.1f", sum / (double)known).s : "-");
        for (size_t k = 0; k < COUNT_OF(counts); k++)
            grid_add(&sheet, text_of("%zu", counts[k]).s);
    }
    page_grid(out, &sheet);
}

static void write_overview(const page *out, const roster *r, const grading *g) {
    double *scores = allocate(r->count, sizeof *scores);
    size_t graded = 0, full = 0;
    EACH_STUDENT (x, r)
        if (x->mark.is_known) {
            scores[graded++] = x->mark.score;
            full += x->mark.score >= x->mark.most;
        }
    text words = text_of("Students graded: %zu of %zu.", graded, r->count);
    if (!g->assignment)
        text_append(&words, " Those who passed: %zu.", full);
    else if (graded)
        text_append(&words, " The median score is %s of %s, and %zu had full points.",
                    points_text(summarise(scores, graded).median).s, points_text(r->entries->mark.most).s,
                    full);
    if (graded < r->count)
        text_append(&words,
                    " The others have no score: mend what their remarks name, and run again with --resume.");
    page_paragraph(out, "%s", words.s);
    if (g->assignment)
        write_parts(out, r, g->assignment);
    free(scores);
}

/* Without an assignment, it also says which kind of kernel failed. */
static text remark_for(const roster_entry *x, const grading *g) {
    text remark = remark_on(&x->card, &x->mark);
    for (const part_mark *p = x->mark.parts; p < x->mark.parts + x->mark.part_count && !g->assignment; p++)
        if (p->is_known && p->earned == 0)
            text_join(&remark, "; ", text_of("no kernel in %s passes", p->part->name.s).s);
    for (size_t i = 0; i < x->card.findings.rows; i++)
        if (same(table_get(&x->card.findings, i, "kind"), AN_UNGRADED_FILE))
            text_join(&remark, "; ", table_get(&x->card.findings, i, "what"));
    return remark;
}

static void write_students(const page *out, const roster *r, const grading *g) {
    const size_t parts = g->assignment ? g->assignment->part_count : 0;
    grid sheet = {.text_columns = parts + 3};
    page_heading(out, 2, "Scores");
    grid_add(&sheet, "Student");
    grid_add(&sheet, g->assignment ? "Score" : "Verdict");
    for (size_t i = 0; i < parts; i++)
        grid_add(&sheet, g->assignment->parts[i].name.s);
    grid_add(&sheet, "Remark");
    grid_end_header(&sheet);
    EACH_STUDENT (x, r) {
        grid_add(&sheet, x->card.student->name);
        grid_add(&sheet, !x->mark.is_known ? "-"
                         : g->assignment   ? points_text(x->mark.score).s
                                           : verdict_names[x->mark.score > 0 ? PASS : FAIL]);
        for (const part_mark *p = x->mark.parts; p < x->mark.parts + parts; p++)
            grid_add(&sheet, p->is_known ? points_text(p->earned).s : "-");
        grid_add(&sheet, remark_for(x, g).s);
    }
    page_grid(out, &sheet);
}

static void write_leaders(const page *out, const roster *r, const grading *g, const char *machine) {
    const size_t size = g->run.size_count - 1, n = g->run.sizes[size];
    grid sheet = grid_with_header(3, "Rank,Student,Kernel,Mean time,Speedup");
    page_heading(out, 3, "On %s", machine);
    for (size_t rank = 1; rank <= r->count; rank++)
        EACH_STUDENT (x, r) {
            const size_t row = x->standings[size].row;
            if (x->standings[size].rank != rank || !same(card_get(&x->card, row, "machine"), machine))
                continue;
            const double speedup = speedup_of(&x->card, row, g);
            const text cells[] = {
                text_of("%zu", rank), text_of("%s", x->card.student->name), row_title(&x->card, row),
                seconds_text(strtod(card_get(&x->card, row, size_column("time_s", n).s), NULL)),
                speedup > 0 ? number_text(speedup) : text_of("-")};
            grid_add_texts(&sheet, cells, COUNT_OF(cells));
        }
    page_grid(out, &sheet);
}

static void write_leaderboard(const page *out, const roster *r, const grading *g) {
    const size_t size = g->run.size_count - 1;
    word_list machines = {0};
    page_heading(out, 2, "Leaderboard");
    EACH_STUDENT (x, r)
        if (g->run.size_count && x->standings[size].rank)
            add_word(&machines, card_get(&x->card, x->standings[size].row, "machine"));
    if (machines.count)
        page_paragraph(
            out,
            "Each student's fastest kernel that passed and counts, at %s. A speedup is over optimised C, "
            "timed in the same rounds, and CPU kernels are ranked by it. Neighbours may be within noise.",
            size_text(g->run.sizes[size]).s);
    else
        page_paragraph(out, g->run.size_count ? "No kernel that counts has a time."
                                              : "Nothing was timed, since no sizes were given.");
    for (size_t i = 0; i < machines.count; i++)
        write_leaders(out, r, g, machines.items[i]);
    free(machines.items);
}

bool write_class_page(const roster *r, const grading *g, error *e) {
    const page out = {.html = html_open(g->out)};
    page_heading(&out, 1, "Results of %s", title_of(g).s);
    write_overview(&out, r, g);
    write_mistakes(&out, r);
    write_students(&out, r, g);
    write_leaderboard(&out, r, g);
    const bool ok = html_save(out.html, "class.html", e);
    html_free(out.html);
    return ok;
}

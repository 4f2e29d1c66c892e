/* Each part is a test, with its score. Each other function is a test with only a status. */
#include "grade/gradescope.h"

#include "base/alloc.h"
#include "base/files.h"
#include "grade/feedback.h"
#include <jansson.h>
#include <stdlib.h>

/* Plain text that is being written. */
typedef struct {
    page page;
    char *contents;
    size_t length;
} output;

static void output_open(output *o) {
    o->page = (page){.out = open_memstream(&o->contents, &o->length)};
}

static json_t *string_of(const char *bytes) {
    char *valid = as_utf8(bytes);
    json_t *string = json_string(valid);
    free(valid);
    return string;
}

static json_t *output_close(output *o) {
    fclose(o->page.out);
    json_t *string = string_of(o->contents);
    free(o->contents);
    return string;
}

static json_t *test_of(const char *name, bool has_passed, output *o) {
    return json_pack("{so ss ss so}", "name", string_of(name), "status", has_passed ? "passed" : "failed",
                     "output_format", "text", "output", output_close(o));
}

static json_t *points_of(double points) {
    return points == (double)(json_int_t)points ? json_integer((json_int_t)points)
                                                : json_real(strtod(points_text(points).s, NULL));
}

static json_t *test_of_part(const stored_card *card, const part_mark *p, const grading *g) {
    output o;
    output_open(&o);
    page_paragraph(&o.page, "%s%s%s", p->row == NO_ROW ? "" : row_title(card, p->row).s,
                   p->row == NO_ROW ? "" : ". ", story_of(card, p, g).s);
    if (p->row != NO_ROW)
        write_row_feedback(&o.page, card, p->row, g);
    json_t *test = test_of(p->part->name.s, p->is_known && p->earned >= p->part->points, &o);
    if (p->is_known)
        json_object_set_new(test, "score", points_of(p->earned));
    json_object_set_new(test, "max_score", points_of(p->most));
    return test;
}

static json_t *tests_of(const stored_card *card, const mark *m, const grading *g) {
    const size_t parts = g->assignment ? m->part_count : 0;
    json_t *tests = json_array();
    for (size_t i = 0; i < parts; i++)
        json_array_append_new(tests, test_of_part(card, &m->parts[i], g));
    for (size_t row = 0; row < card->rows.rows; row++) {
        size_t served = 0;
        while (served < parts && m->parts[served].row != row)
            served++;
        if (served < parts)
            continue;
        output o;
        output_open(&o);
        write_row_feedback(&o.page, card, row, g);
        json_array_append_new(tests,
                              test_of(row_title(card, row).s, card_says(card, row, "verdict", PASS), &o));
    }
    return tests;
}

static void add_leaderboard(json_t *results, const stored_card *card, const mark *m, const grading *g) {
    double fastest = 0;
    for (size_t row = 0; row < card->rows.rows && g->run.size_count; row++) {
        const double seconds =
            strtod(card_get(card, row, size_column("time_s", g->run.sizes[g->run.size_count - 1]).s), NULL);
        if (seconds > 0 && is_ranked(card, row, m, g) && (fastest == 0 || seconds < fastest))
            fastest = seconds;
    }
    if (fastest > 0)
        json_object_set_new(results, "leaderboard",
                            json_pack("[{ss sf ss}]", "name", "Seconds", "value", fastest, "order", "asc"));
}

static bool write_json(const char *path, json_t *results, error *e) {
    enum { DIGITS = 7 };
    char *whole = absolute_path(path);
    draft d;
    const bool ok = make_folders_for(whole, e) && draft_open(&d, "", whole + 1, e);
    if (ok) {
        json_dumpf(results, d.stream, JSON_INDENT(2) | JSON_REAL_PRECISION(DIGITS));
        fputc('\n', d.stream);
    }
    json_decref(results);
    free(whole);
    return ok && draft_commit(&d, e);
}

bool write_gradescope(const char *path, const stored_card *card, const grading *g, error *e) {
    const mark m = mark_of(card, g, true);
    output o;
    output_open(&o);
    write_score(&o.page, card, &m, g);
    write_notes(&o.page, card);
    json_t *results = json_pack("{ss so so}", "output_format", "text", "output", output_close(&o), "tests",
                                tests_of(card, &m, g));
    add_leaderboard(results, card, &m, g);
    if (m.is_known)
        json_object_set_new(results, "score", points_of(m.score));
    return write_json(path, results, e);
}

bool write_gradescope_message(const char *path, const char *message, error *e) {
    char *old = read_stream(fopen(path, "re"), NULL);
    json_t *earlier = old ? json_loads(old, 0, NULL) : NULL;
    const bool is_ours =
        !old || !*old || json_object_get(earlier, "tests") || json_object_get(earlier, "score");
    json_decref(earlier);
    free(old);
    if (!is_ours)
        return BAD_INPUT(
            e, "%s holds no earlier result, and would be replaced; move it, or choose another file", path);
    char *words =
        new_text("This was not graded, through no fault of yours. Tell your instructor: %s.", message);
    json_t *results = json_pack("{ss so s[]}", "output_format", "text", "output", string_of(words), "tests");
    free(words);
    return write_json(path, results, e);
}

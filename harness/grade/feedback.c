/* Words a student's card and mark. */
#include "grade/feedback.h"

#include "base/alloc.h"
#include "report/output.h"
#include <stdlib.h>

text title_of(const grading *g) {
    return g->assignment ? g->assignment->title : text_of("%s", g->load.workload->name);
}

static text why_unknown(const stored_card *card, const part_mark *p) {
    if (p->row == NO_ROW)
        return text_of("it has not been graded yet");
    const text title = row_title(card, p->row);
    if (card_says(card, p->row, "verdict", SKIP))
        return text_of(card_says(card, p->row, "build", PASS) ? "%s could not be checked: %s" : "%s %s",
                       title.s, card_get(card, p->row, "reason"));
    if (p->part->widths && !*card_get(card, p->row, "vector_bits"))
        return text_of("the width of the vectors of %s could not be seen on this machine", title.s);
    const char *last_time = "It has not been timed";
    for (size_t i = 0; i < card->findings.rows; i++)
        if (is_finding_of(card, i, p->row) && same(table_get(&card->findings, i, "kind"), A_TIME))
            last_time = table_get(&card->findings, i, "what");
    return text_of("%s has no speedup yet. %s", title.s, last_time);
}

text remark_on(const stored_card *card, const mark *m) {
    text remark = text_of("%s", card->student->is_late ? "late" : "");
    const part_mark *p = m->parts;
    while (p->is_known && p + 1 < m->parts + m->part_count)
        p++;
    if (!m->is_known)
        text_join(&remark, "; ", text_of("not graded: %s", why_unknown(card, p).s).s);
    return remark;
}

/* "assembly with 256-bit vectors" */
static text demands_of(const part *p) {
    text widths = {""};
    for (unsigned step = 0; p->widths >> step; step++)
        if (p->widths >> step & 1)
            text_join(&widths, " or ", step ? text_of("%u-bit vectors", step * WIDTH_STEP).s : "no vectors");
    text demands = text_of("%s", same(p->language.s, "asm")    ? "a function in assembly"
                                 : same(p->language.s, "cuda") ? "a __global__ function in CUDA"
                                 : p->language.s[0]            ? "a function in C"
                                                               : "a function");
    if (p->functions.s[0])
        text_append(&demands, " named %s", p->functions.s);
    if (widths.s[0])
        text_append(&demands, " with %s in its main loop", widths.s);
    return demands;
}

static text speed_story(const stored_card *card, const part_mark *p, const grading *g) {
    const double speedup = speedup_of(card, p->row, g);
    const struct threshold *next = NULL;
    for (const struct threshold *t = p->part->thresholds; t < p->part->thresholds + p->part->threshold_count;
         t++)
        next = t->speedup > speedup && (!next || t->speedup < next->speedup) ? t : next;
    text story = speedup > 0 ? text_of(" Its speedup of %s adds %s", speedup_text(card, p->row, g),
                                       points_text(p->for_speed).s)
                             : text_of(" It has no time, which adds 0");
    if (next)
        text_append(&story, "; one of %g would add %s", next->speedup, points_text(next->points).s);
    text_append(&story, ".");
    return story;
}

text story_of(const stored_card *card, const part_mark *p, const grading *g) {
    text costly = {""}, deducted = {""};
    if (!p->is_known)
        return text_of("Not graded: %s.", why_unknown(card, p).s);
    if (p->row == NO_ROW)
        return text_of("It needs %s, and none %s.", demands_of(p->part).s,
                       g->assignment && g->assignment->part_count > 1 ? "is left for it" : "was found");
    const bool has_passed = card_says(card, p->row, "verdict", PASS);
    for (aspect a = ANSWER; a < ASPECT_COUNT && !has_passed; a++)
        if (card_says(card, p->row, aspect_names[a], FAIL) && p->part->deductible >> a & 1)
            text_join(
                &deducted, ", and ",
                text_of("%s, which costs %s", aspect_names[a], points_text(p->part->deductions[a]).s).s);
        else if (card_says(card, p->row, aspect_names[a], FAIL))
            text_join(&costly, ", ", aspect_names[a]);
    if (costly.s[0])
        return text_of("It fails %s, which costs the whole part.", costly.s);
    const char *reason = card_get(card, p->row, "reason");
    if (!has_passed && !card_says(card, p->row, "answer", PASS))
        return text_of("It %s. That costs the whole part.",
                       reason + (starts_with(reason, "it ") ? strlen("it ") : 0));
    return text_of("It %s%s.%s", has_passed ? "passes" : "fails ", deducted.s,
                   p->part->threshold_count ? speed_story(card, p, g).s : "");
}

void write_score(const page *out, const stored_card *card, const mark *m, const grading *g) {
    if (!m->is_known)
        page_paragraph(out, "There is no score yet, since this could not all be graded here.");
    else if (g->assignment)
        page_paragraph(out, "Score: %s of %s.", points_text(m->score).s, points_text(m->most).s);
    else
        page_paragraph(out, "Verdict: %s.", verdict_names[m->score > 0 ? PASS : FAIL]);
    grid sheet = grid_with_header(3, g->assignment ? "Part,Function,Why,Points,Of" : "Kind,Function,Why");
    for (const part_mark *p = m->parts; p < m->parts + m->part_count; p++) {
        const text cells[] = {p->part->name, p->row == NO_ROW ? text_of("-") : row_title(card, p->row),
                              story_of(card, p, g), p->is_known ? points_text(p->earned) : text_of("-"),
                              points_text(p->most)};
        grid_add_texts(&sheet, cells, sheet.columns);
    }
    page_grid(out, &sheet);
}

static void write_aspects(const page *out, const stored_card *card, size_t row, const grading *g) {
    grid sheet = grid_with_header(2, "Aspect,Verdict");
    for (aspect a = ANSWER; a < ASPECT_COUNT; a++) {
        const bool is_waived = card_says(card, row, aspect_names[a], FAIL) && g->waived >> a & 1;
        if (a == RACES && !same(card_get(card, row, "language"), "cuda"))
            continue;
        grid_add(&sheet, aspect_names[a]);
        grid_add(&sheet,
                 text_of("%s%s", card_get(card, row, aspect_names[a]), is_waived ? ", waived" : "").s);
    }
    page_grid(out, &sheet);
}

/* Every line of the command is indented, so that even a file name with a line break in it stays within the
 * block of code. */
static void write_failed_call(const page *out, const table *findings, size_t number) {
    const char *data = table_get(findings, number, "data"), *why = table_get(findings, number, "cause");
    char *command = new_text("%s", table_get(findings, number, "command"));
    page_paragraph(
        out, "A call failed %s%s%s.%s%s%s To repeat it, in your folder:", table_get(findings, number, "what"),
        *data ? ". The data: " : "", data, *why ? " Likely cause: " : "", why, *why ? "." : "");
    for (char *rest = command, *line; (line = strsep(&rest, "\r\n"));)
        fprintf(out->out, "    %s\n", line);
    fputc('\n', out->out);
    free(command);
}

static void write_call(const page *out, const stored_card *card, size_t row, const grading *g) {
    const convention *abi = convention_named(
        same(card_get(card, row, "language"), "cuda") ? host_isa() : g->load.isa, card_get(card, row, "abi"));
    const char *bits = card_get(card, row, "vector_bits");
    page_paragraph(out, "It was called %s%s%swith the arguments %s.%s", abi ? "as " : "",
                   abi ? abi->title : "", abi ? " code, " : "", card_get(card, row, "args"),
                   !*bits            ? ""
                   : same(bits, "0") ? " Its main loop uses no vectors."
                                     : text_of(" Its main loop uses %s-bit vectors.", bits).s);
}

void write_row_feedback(const page *out, const stored_card *card, size_t row, const grading *g) {
    const table *findings = &card->findings;
    const bool was_called = card_says(card, row, "build", PASS) && !card_says(card, row, "verdict", SKIP);
    size_t calls = 0, times = 0;
    if (was_called) {
        write_call(out, card, row, g);
        write_aspects(out, card, row, g);
    }
    for (size_t i = 0; i < findings->rows; i++)
        if (is_finding_of(card, i, row) && *table_get(findings, i, "command")) {
            write_failed_call(out, findings, i);
            calls++;
        }
    if (!calls && !card_says(card, row, "verdict", PASS))
        page_paragraph(out, "%s: %s%s.", card_get(card, row, "verdict"),
                       card_says(card, row, "build", PASS) ? "" : "it ", card_get(card, row, "reason"));
    if (*card_get(card, row, "warning"))
        page_paragraph(out, "Warning: %s.", card_get(card, row, "warning"));
    for (size_t i = 0; i < findings->rows; i++)
        if (is_finding_of(card, i, row) && same(table_get(findings, i, "kind"), A_TIME)) {
            page_item(out, "%s.", table_get(findings, i, "what"));
            times++;
        }
    if (times)
        page_end_list(out);
}

void write_notes(const page *out, const stored_card *card) {
    size_t count = 0;
    for (size_t i = 0; i < card->findings.rows; i++) {
        if (!same(table_get(&card->findings, i, "kind"), A_NOTE))
            continue;
        if (!count++)
            page_heading(out, 2, "What has no verdict");
        page_item(out, "%s", table_get(&card->findings, i, "what"));
    }
    if (count)
        page_end_list(out);
}

bool write_feedback(const stored_card *card, const grading *g, error *e) {
    char *folder = folder_of_student(g, card->student);
    draft d;
    const bool ok = outputs_are_ours(folder, "feedback.md", e) && draft_open(&d, folder, "feedback.md", e);
    free(folder);
    if (!ok)
        return false;
    const page out = {d.stream, .markdown = true};
    const mark m = mark_of(card, g, true);
    fputs("<!-- Generated by isalab grade. -->\n\n", d.stream);
    page_heading(&out, 1, "%s: %s", title_of(g).s, card->student->name);
    write_score(&out, card, &m, g);
    for (size_t row = 0; row < card->rows.rows; row++) {
        page_heading(&out, 2, "%s: %s", row_title(card, row).s, card_get(card, row, "verdict"));
        write_row_feedback(&out, card, row, g);
    }
    write_notes(&out, card);
    return output_commit(&d, e);
}

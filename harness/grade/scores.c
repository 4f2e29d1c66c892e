/* Writes a score for each student: as a plain table, and as Canvas and Moodle import one. */
#include "grade/feedback.h"
#include "grade/roster.h"
#include "report/output.h"

static void write_plain(FILE *out, const roster *r, const grading *g) {
    const size_t parts = g->assignment ? g->assignment->part_count : 0;
    fputs("student,score,", out);
    for (size_t i = 0; i < parts; i++)
        csv_field(out, g->assignment->parts[i].name.s);
    fputs("note\n", out);
    EACH_STUDENT (x, r) {
        csv_field(out, x->card.student->name);
        csv_field(out, x->mark.is_known ? points_text(x->mark.score).s : "");
        for (const part_mark *p = x->mark.parts; p < x->mark.parts + parts; p++)
            csv_field(out, p->is_known ? points_text(p->earned).s : "");
        csv_last_field(out, remark_on(&x->card, &x->mark).s);
    }
}

/* Canvas finds a student by the ID, or else by the login, or else by the name. An empty grade would erase one
 * that it has, so a student with no score has no row. */
static void write_for_canvas(FILE *out, const roster *r, const grading *g) {
    const bool has_ids = g->download.layout == CANVAS;
    fputs("Student,ID,SIS User ID,SIS Login ID,Section,", out);
    csv_last_field(out, title_of(g).s);
    fprintf(out, "Points Possible,,,,,%s\n", points_text(r->entries->mark.most).s);
    EACH_STUDENT (x, r) {
        const student *who = x->card.student;
        if (!x->mark.is_known)
            continue;
        csv_field(out, who->full_name);
        csv_field(out, has_ids ? who->id : "");
        csv_field(out, "");
        csv_field(out, has_ids ? "" : who->full_name);
        fprintf(out, ",%s\n", points_text(x->mark.score).s);
    }
}

/* Moodle's grading worksheet, whose headers are in the site's language. With no date in it, Moodle keeps any
 * grade that has been entered there. */
static void write_for_moodle(FILE *out, const roster *r, const grading *g) {
    fputs("Identifier,Full name,Grade,Last modified (grade),Feedback comments\n", out);
    EACH_STUDENT (x, r) {
        text comments = {""};
        if (!x->mark.is_known || !*x->card.student->id)
            continue;
        for (const part_mark *p = x->mark.parts; p < x->mark.parts + x->mark.part_count && g->assignment; p++)
            text_join(
                &comments, "; ",
                text_of("%s: %s of %s", p->part->name.s, points_text(p->earned).s, points_text(p->most).s).s);
        fprintf(out, "Participant %s,", x->card.student->id);
        csv_field(out, x->card.student->full_name);
        fprintf(out, "%s,-,", points_text(x->mark.score).s);
        csv_last_field(out, comments.s);
    }
}

static bool write_file(const char *name, void (*write)(FILE *, const roster *, const grading *),
                       const roster *r, const grading *g, text *names, error *e) {
    draft d;
    if (!outputs_are_ours(g->out, name, e) || !draft_open(&d, g->out, name, e))
        return false;
    write(d.stream, r, g);
    text_join(names, ", ", name);
    return output_commit(&d, e);
}

bool write_scores(const roster *r, const grading *g, text *names, error *e) {
    const layout site = g->download.layout;
    return write_file("scores.csv", write_plain, r, g, names, e) &&
           ((site != CANVAS && site != AN_ENTRY_EACH) ||
            write_file("canvas.csv", write_for_canvas, r, g, names, e)) &&
           (site != MOODLE || write_file("moodle.csv", write_for_moodle, r, g, names, e));
}

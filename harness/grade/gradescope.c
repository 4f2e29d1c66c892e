#include "grade/gradescope.h"

#include "base/alloc.h"
#include "base/files.h"
#include "grade/feedback.h"
#include <stdlib.h>

/* JSON is UTF-8, which a file's name need not be. */
static void write_string(FILE *out, const char *s) {
    fputc('"', out);
    for (size_t bytes; *s; s += bytes ? bytes : 1) {
        wchar_t character;
        bytes = next_character(s, &character);
        if (!bytes)
            fputs("\\ufffd", out);
        else if (character < ' ' || character == '"' || character == '\\')
            fprintf(out, "\\u%04x", (unsigned)character);
        else
            fwrite(s, 1, bytes, out);
    }
    fputc('"', out);
}

static void write_test(FILE *out, const grade *x, const grading *g) {
    char *output = NULL;
    size_t length;
    const page plain = {open_memstream(&output, &length), false};
    write_grade(&plain, x, g);
    fclose(plain.out);
    fputs("    {\"name\": ", out);
    write_string(out, grade_title(x).s);
    fprintf(out, ", \"status\": \"%s\", \"output_format\": \"text\", \"output\": ",
            x->check.verdict == PASS ? "passed" : "failed");
    write_string(out, output);
    fputc('}', out);
    free(output);
}

bool write_gradescope(const report_card *card, const grading *g, error *e) {
    draft d;
    bool any_passed = false;
    double fastest = 0;
    if (!draft_open(&d, "", g->gradescope + 1, e))
        return false;
    fputs("{\n  \"tests\": [\n", d.stream);
    for (const grade *x = card->grades; x < card->grades + card->count; x++) {
        double seconds = x->times ? x->times[g->run.size_count - 1].seconds : 0;
        fastest = seconds > 0 && (fastest == 0 || seconds < fastest) ? seconds : fastest;
        any_passed = any_passed || x->check.verdict == PASS;
        write_test(d.stream, x, g);
        fputs(x + 1 < card->grades + card->count ? ",\n" : "\n  ],\n", d.stream);
    }
    if (fastest > 0)
        fprintf(d.stream,
                "  \"leaderboard\": [{\"name\": \"Seconds\", \"value\": %.6e, \"order\": \"asc\"}],\n",
                fastest);
    fprintf(d.stream, "  \"score\": %d\n}\n", any_passed);
    return draft_commit(&d, e);
}

bool may_write_gradescope(const char *path, error *e) {
    char *old = read_stream(fopen(path, "re"), NULL);
    bool ok = !old || !*old || (*old == '{' && strstr(old, "\"score\""));
    free(old);
    return ok ||
           BAD_INPUT(e, "%s holds no earlier result, and would be replaced; move it, or choose another file",
                     path);
}

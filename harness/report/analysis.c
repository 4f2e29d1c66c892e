#include "report/analysis.h"

#include "base/alloc.h"
#include "base/files.h"
#include <errno.h>
#include <stdlib.h>
#include <strings.h>

/* Without the spaces, quotes and brackets that YAML allows around it. */
static text bare_value(const char *at) {
    const char *end = at + strcspn(at, "\r\n");
    at += strspn(at, " \t");
    while (end > at && strchr(" \t", end[-1]))
        end--;
    if (end - at >= 2 && ((*at == '[' && end[-1] == ']') || (strchr("\"'", *at) && end[-1] == *at)))
        at++, end--;
    return text_of("%.*s", (int)(end - at), at);
}

static bool is_rule(const char *line) {
    return same(bare_value(line).s, "---");
}

/* Front matter is lines of "key: value" between two rules, where a value may go on as a list. Returns what
 * follows it, or all if there is none: a text may as well begin with a rule. */
static const char *read_front_matter(analysis *a, const char *all) {
    analysis found = {0};
    const char *line = all + line_length(all), *separator = "";
    for (bool is_title = false; is_rule(all) && *line && !is_rule(line); line += line_length(line)) {
        const size_t key = strspn(line, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_- ");
        const char *item = line + strspn(line, " \t");
        const bool has_key = key && line[key] == ':' && *item != '-';
        if (!has_key && !starts_with(item, "- ") && bare_value(line).s[0])
            return all;
        is_title = has_key ? strncasecmp(line, "title:", strlen("title:")) == 0 : is_title;
        separator = has_key ? " · " : separator;
        const text value = bare_value(has_key ? line + key + 1 : item + (*item == '-'));
        if (value.s[0]) {
            text_join(is_title ? &found.title : &found.byline, separator, value.s);
            separator = ", ";
        }
    }
    if (!is_rule(all) || !*line || (!found.title.s[0] && !found.byline.s[0]))
        return all;
    *a = found;
    return line + line_length(line);
}

/* What closes a fence of code or a comment that the text leaves open, and that would swallow the rest of the
 * report. */
static text closer_of(const char *body) {
    text open = {""};
    for (const char *line = body; *line; line += line_length(line)) {
        const char *at = line + strspn(line, " ");
        const size_t marks = at - line < 4 && strchr("`~", *at) && *at ? strspn(at, (char[]){*at, 0}) : 0;
        const char *end = line + line_length(line), *comment_end = strstr(line, "-->");
        if (!open.s[0] && starts_with(at, "<!--"))
            open = text_of("-->");
        if (same(open.s, "-->"))
            open = comment_end && comment_end < end ? (text){""} : open;
        else if (!open.s[0] && marks >= 3 && !memchr(at + marks, '`', (size_t)(end - at) - marks))
            open = text_of("%.*s", (int)marks, at);
        else if (marks && starts_with(at, open.s) && !bare_value(at + marks).s[0])
            open.s[0] = '\0';
    }
    return open;
}

bool analysis_read(analysis *a, const char *root, error *e) {
    size_t length;
    char *all = read_file(root, "analysis.md", &length);
    *a = (analysis){0};
    if (!all)
        return errno == ENOENT || BAD_INPUT(e, "cannot read %s/analysis.md: %s", root, strerror(errno));
    const bool is_text = strlen(all) == length && is_utf8(all);
    if (is_text) {
        const char *body = read_front_matter(a, after_byte_order_mark(all));
        const text closer = closer_of(body);
        a->body = new_text("%s%s%s%s", body + strspn(body, "\r\n"), closer.s[0] ? "\n" : "", closer.s,
                           closer.s[0] ? "\n" : "");
    }
    free(all);
    return is_text || BAD_INPUT(e, "%s/analysis.md is not UTF-8 text; save it as UTF-8", root);
}

void write_title(const page *out, const analysis *a, const char *usual) {
    page_heading(out, 1, "%s", a->title.s[0] ? a->title.s : usual);
    if (a->byline.s[0])
        page_paragraph(out, "%s", a->byline.s);
}

void write_analysis(const page *out, const analysis *a) {
    if (!a->body || !*a->body)
        return;
    if (*a->body != '#')
        page_heading(out, 2, "Analysis");
    page_markdown(out, a->body);
    if (out->out && a->body[strlen(a->body) - 1] != '\n')
        fputc('\n', out->out);
}

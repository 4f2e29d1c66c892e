/* The body of an HTML document while it is being written: its text, its lists and its headings. */
#include "report/html/parts.h"

#include "base/alloc.h"
#include <ctype.h>
#include <stdlib.h>

html_document *html_open(const char *folder) {
    html_document *d = allocate(1, sizeof *d);
    *d = (html_document){folder, .id_prefix = ""};
    d->out = open_memstream(&d->body, &d->length);
    return d;
}

html_document *html_add_appendix(html_document *d) {
    d->appendix = html_open(d->folder);
    d->appendix->id_prefix = "appendix:";
    return d->appendix;
}

void html_free(html_document *d) {
    if (d->appendix)
        html_free(d->appendix);
    for (size_t i = 0; i < d->heading_count; i++) {
        free(d->headings[i].label);
        free(d->headings[i].id);
    }
    fclose(d->out);
    free(d->headings);
    free(d->body);
    free(d);
}

char *escaped_html(const char *plain) {
    static const char SPECIAL[] = "&<>\"", *const ENTITIES[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    char *escaped = allocate(strlen("&quot;") * strlen(plain) + 1, 1), *to = escaped;
    for (const char *c = plain; *c; c++)
        if (strchr(SPECIAL, *c))
            to = stpcpy(to, ENTITIES[strchr(SPECIAL, *c) - SPECIAL]);
        else
            *to++ = (char)(iscntrl((unsigned char)*c) && !strchr("\n\t", *c) ? ' ' : *c);
    return escaped;
}

void write_between(FILE *out, const char *before, const char *plain, const char *after) {
    char *escaped = escaped_html(plain);
    fprintf(out, "%s%s%s", before, escaped, after);
    free(escaped);
}

void html_paragraph(html_document *d, const char *plain) {
    write_between(d->out, "<p>", plain, "</p>\n");
}

void html_item(html_document *d, const char *plain) {
    write_between(d->out, d->in_list ? "<li>" : "<ul>\n<li>", plain, "</li>\n");
    d->in_list = true;
}

void html_end_list(html_document *d) {
    fputs(d->in_list ? "</ul>\n" : "", d->out);
    d->in_list = false;
}

void html_code(html_document *d, const char *lines) {
    write_between(d->out, "<pre><code>", lines, "</code></pre>\n");
}

/* This follows GitHub's rule: lower case, a dash for each space, and no punctuation or symbols. */
static text anchor_of(const char *label) {
    text anchor = {""};
    wchar_t c;
    for (size_t length; *label && (length = next_character(label, &c)); label += length) {
        bool is_symbol = (c >= 0x80 && c < 0xC0 && c != L'µ') || c == L'×' || (c >= 0x2000 && c < 0x3040);
        if (c == '&')
            length = strcspn(label, ";");
        else if (c >= 0x80 && !is_symbol)
            text_append(&anchor, "%.*s", (int)length, label);
        else if (c < 0x80 && (isalnum((int)c) || strchr(" -_", (int)c)))
            text_append(&anchor, "%c", c == ' ' ? '-' : tolower((int)c));
        if (strlen(anchor.s) > sizeof anchor.s / 2) /* leaves room for a number */
            break;
    }
    return *anchor.s ? anchor : text_of("section");
}

static const heading *with_anchor(const html_document *d, const char *anchor) {
    for (size_t i = 0; i < d->heading_count; i++)
        if (same(d->headings[i].id + strlen(d->id_prefix), anchor))
            return &d->headings[i];
    return NULL;
}

const heading *find_heading(const html_document *d, const char *fragment) {
    return *fragment ? with_anchor(d, anchor_of(fragment).s) : d->headings;
}

heading *add_heading(html_document *d, int level, const char *label) {
    text first = anchor_of(label), anchor = first;
    for (int repeat = 1; with_anchor(d, anchor.s); repeat++)
        anchor = text_of("%s-%d", first.s, repeat);
    heading *h = APPEND(d->headings, d->heading_count);
    *h = (heading){new_text("%s", label), new_text("%s%s", d->id_prefix, anchor.s), .level = level};
    return h;
}

void open_heading(const html_document *d, heading *h) {
    h->start = (size_t)ftell(d->out);
    fprintf(d->out, "<h%d id=\"%s\">", h->level, h->id);
}

void close_heading(const html_document *d, heading *h) {
    fprintf(d->out, "</h%d>\n", h->level);
    h->end = (size_t)ftell(d->out);
}

void html_heading(html_document *d, int level, const char *plain) {
    char *label = escaped_html(plain);
    heading *h = add_heading(d, level, label);
    open_heading(d, h);
    fputs(label, d->out);
    close_heading(d, h);
    free(label);
}

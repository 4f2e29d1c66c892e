/* Copies md4c's HTML into the page. Whatever points outside the file is embedded, redirected or made text. */
#include "report/html_parts.h"

#include "base/alloc.h"
#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

typedef struct {
    const html_page *page;
    const html_document *document;
    bool in_link;     /* one that was kept */
    char *after_link; /* the address of one that was not, to show after its label */
} copier;

/* An attribute's value, still escaped, for the caller to free; "" if the tag has none. */
static char *attribute(const char *tag, const char *name) {
    text key = text_of(" %s=\"", name);
    const char *found = memmem(tag, piece_length(tag), key.s, strlen(key.s));
    const char *value = found ? found + strlen(key.s) : "";
    return new_text("%.*s", (int)strcspn(value, "\""), value);
}

static bool begins(const char *address, const char *start) {
    return strncasecmp(address, start, strlen(start)) == 0;
}

static bool is_remote(const char *address) {
    return begins(address, "https://") || begins(address, "http://") || begins(address, "mailto:");
}

/* The start of an address, up to any of these characters, with its escapes undone. For the caller to free. */
static char *decoded(const char *address, const char *ends) {
    const char *end = address + strcspn(address, ends);
    char *plain = allocate((size_t)(end - address) + 1, 1), *to = plain;
    for (const char *at = address; at < end; at++) {
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *to++ = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            *to++ = *at;
            at += begins(at, "&amp;") ? strlen("amp;") : 0;
        }
    }
    return plain;
}

/* The heading of this page that a link means, or NULL. */
static const html_heading *target_of(const copier *c, const char *address) {
    const char *hash = strchr(address, '#');
    char *path = decoded(address + (begins(address, "./") ? 2 : 0), "?#");
    char *fragment = decoded(hash ? hash + 1 : "", "");
    const html_document *d = *path ? NULL : c->document;
    if (same(path, c->page->report.name) || same(path, "analysis.md"))
        d = &c->page->report;
    else if (same(path, c->page->appendix.name))
        d = &c->page->appendix;
    const html_heading *target = d ? document_find(d, fragment) : NULL;
    if (!target && d && d != c->document)
        target = d->headings;
    free(path);
    free(fragment);
    return target;
}

static void write_title(FILE *out, const char *tag) {
    char *title = attribute(tag, "title");
    if (*title)
        fprintf(out, " title=\"%s\"", title);
    free(title);
}

static void close_link(copier *c) {
    if (c->in_link)
        fputs("</a>", c->page->out);
    if (c->after_link)
        fprintf(c->page->out, " (%s)", c->after_link);
    free(c->after_link);
    c->after_link = NULL;
    c->in_link = false;
}

static void open_link(copier *c, const char *tag) {
    close_link(c);
    char *address = attribute(tag, "href");
    const char *end = strstr(tag, "</a>");
    char *label = without_tags(tag, end ? end : tag);
    const html_heading *target = target_of(c, address);
    c->in_link = target || is_remote(address);
    if (c->in_link) {
        fprintf(c->page->out, "<a href=\"%s%s\"", target ? "#" : "", target ? target->id : address);
        write_title(c->page->out, tag);
        fputc('>', c->page->out);
    } else if (*address != '#' && !strchr(address, ':') && !same(label, address)) {
        c->after_link = new_text("%s", address);
    }
    free(label);
    free(address);
}

static void write_picture(const copier *c, const char *tag) {
    FILE *out = c->page->out;
    char *address = attribute(tag, "src"), *description = attribute(tag, "alt"),
         *path = decoded(address, "?#");
    char *uri = begins(address, "data:image/") ? new_text("%s", address) : picture_uri(c->page->root, path);
    if (uri) {
        fprintf(out, "<img src=\"%s\" alt=\"%s\"", uri, description);
        write_title(out, tag);
        fputc('>', out);
    } else if (is_remote(address) && !c->in_link) {
        fprintf(out, "<a href=\"%s\">%s</a>", address, *description ? description : address);
    } else {
        fprintf(out, "<span class=\"missing\">%s%s(no picture: %s)</span>", description,
                *description ? " " : "", address);
    }
    free(uri);
    free(path);
    free(description);
    free(address);
}

static const html_heading *heading_at(const html_document *d, const char *at) {
    for (size_t i = 0; at[0] == '<' && at[1] == 'h' && i < d->heading_count; i++)
        if (d->headings[i].start == at)
            return &d->headings[i];
    return NULL;
}

void write_html_body(const html_page *p, const html_document *d, const char *start, const char *end) {
    copier c = {p, d, false, NULL};
    for (const char *at = start; at < end; at += piece_length(at)) {
        const html_heading *h = heading_at(d, at);
        if (h)
            fprintf(p->out, "<h%d id=\"%s\">", h->level, h->id);
        else if (is_tag(at, "a"))
            open_link(&c, at);
        else if (is_tag(at, "/a"))
            close_link(&c);
        else if (is_tag(at, "img"))
            write_picture(&c, at);
        else if (is_tag(at, "table"))
            open_html_table(p->out, at);
        else if (is_tag(at, "th") || is_tag(at, "td"))
            open_html_cell(p->out, at);
        else if (is_tag(at, "/table"))
            fputs("</table></div>", p->out);
        else
            fwrite(at, 1, piece_length(at), p->out);
    }
    close_link(&c);
}

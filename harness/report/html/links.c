/* Links and pictures. Whatever points outside the file is embedded, redirected or made text. */
#include "report/html/parts.h"

#include "base/alloc.h"
#include "base/files.h"
#include <ctype.h>
#include <resolv.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool is_remote(const char *address) {
    return list_matches_any_case("https://*,http://*,mailto:*", address);
}

/* Returns the start of an address, up to any of these characters, with its escapes undone. The caller frees
 * it. */
static char *decoded(const char *address, const char *ends) {
    char *plain = new_text("%.*s", (int)strcspn(address, ends), address), *to = plain;
    for (const char *at = plain; *at; at++) {
        bool is_escape = *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        *to++ = (char)(is_escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at);
        at += is_escape ? 2 : 0;
    }
    *to = '\0';
    return plain;
}

/* Returns the heading of this page that a link means, or NULL. A link to another of the page's Markdown files
 * leads at least to its title. */
static const heading *heading_meant(const html_document *d, const char *address) {
    char *path = decoded(address + (starts_with(address, "./") ? 2 : 0), "?#");
    char *fragment = decoded(strchr(address, '#') ? strchr(address, '#') + 1 : "", "");
    const html_document *named = same(path, "appendix.md")                               ? d->appendix
                                 : !*path || list_matches("report.md,analysis.md", path) ? d
                                                                                         : NULL;
    const heading *found = named ? find_heading(named, fragment) : NULL;
    free(path);
    free(fragment);
    return found || !named || named == d ? found : named->headings;
}

static void end_tag_with(FILE *out, const char *title) {
    write_between(out, *title ? " title=\"" : "", title, *title ? "\">" : ">");
}

bool open_link(const html_document *d, const char *address, const char *title) {
    const heading *h = heading_meant(d, address);
    if (!h && !is_remote(address))
        return false;
    write_between(d->out, h ? "<a href=\"#" : "<a href=\"", h ? h->id : address, "\"");
    end_tag_with(d->out, title);
    return true;
}

/* A link to another local file becomes its label and its path. */
void close_link(const html_document *d, bool is_kept, const char *address, const char *label) {
    if (is_kept)
        fputs("</a>", d->out);
    else if (*address != '#' && !strchr(address, ':') && !same(label, address))
        write_between(d->out, " (", address, ")");
}

void html_link(html_document *d, const char *before, const char *label, const char *address) {
    write_between(d->out, "<p>", before, "");
    bool is_kept = open_link(d, address, "");
    write_between(d->out, "", label, "");
    close_link(d, is_kept, address, label);
    fputs("</p>\n", d->out);
}

/* Whether the first element, after any declarations and comments, is svg. A web page may hold one too. */
static bool is_svg(const char *xml) {
    for (const char *at = after_byte_order_mark(xml); at; at = at ? at + 1 : NULL) {
        at += strspn(at, " \t\r\n]>"); /* "]>" ends a DOCTYPE that declares entities */
        if (starts_with(at, "<!--"))
            at = strstr(at, "-->") ? strstr(at, "-->") + 2 : NULL;
        else if (starts_with(at, "<?") || starts_with(at, "<!"))
            at = strchr(at, '>');
        else
            return starts_with(at, "<svg");
    }
    return false;
}

static const char *format_of(const char *start) {
    static const struct {
        size_t offset;
        const char *signature, *format;
    } known[] = {{0, "\x89PNG\r\n\x1A\n", "png"},
                 {0, "\xFF\xD8\xFF", "jpeg"},
                 {0, "GIF87a", "gif"},
                 {0, "GIF89a", "gif"},
                 {8, "WEBPVP8", "webp"}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (memcmp(start + known[i].offset, known[i].signature, strlen(known[i].signature)) == 0)
            return known[i].format;
    return is_svg(start) ? "svg+xml" : NULL;
}

/* A pipe or a device might never end, so only a regular file is opened. */
static FILE *open_regular(const char *root, const char *path) {
    char *whole = *path == '/' ? new_text("%s", path) : new_text("%s/%s", root, path);
    struct stat status;
    FILE *in = stat(whole, &status) == 0 && S_ISREG(status.st_mode) ? fopen(whole, "re") : NULL;
    free(whole);
    return in;
}

/* Returns the file as a data: URI, for the caller to free, or NULL. Its contents decide whether it is a
 * picture, never its name: the page is handed in, and must not carry off some other file that an image points
 * at. */
static char *picture_uri(const char *root, const char *path) {
    FILE *in = open_regular(root, path);
    if (!in)
        return NULL;
    char start[8192] = "";
    const char *format = fread(start, 1, sizeof start - 1, in) ? format_of(start) : NULL;
    if (!format || fseek(in, 0, SEEK_SET) != 0) {
        fclose(in);
        return NULL;
    }
    size_t length;
    char *contents = read_stream(in, &length);
    if (!contents)
        return NULL;
    text prefix = text_of("data:image/%s;base64,", format);
    size_t room = (length + 2) / 3 * 4 + 1;
    char *uri = allocate(strlen(prefix.s) + room, 1);
    b64_ntop((unsigned char *)contents, length, stpcpy(uri, prefix.s), room);
    free(contents);
    return uri;
}

void write_picture(const html_document *d, const char *address, const char *description, const char *title,
                   bool in_link) {
    char *path = decoded(address, "?#"), *shown = escaped_html(address);
    char *uri =
        list_matches_any_case("data:image/*", address) ? escaped_html(address) : picture_uri(d->folder, path);
    if (uri) {
        fprintf(d->out, "<img src=\"%s\" alt=\"%s\"", uri, description);
        end_tag_with(d->out, title);
    } else if (is_remote(address) && !in_link) {
        fprintf(d->out, "<a href=\"%s\">%s</a>", shown, *description ? description : shown);
    } else {
        fprintf(d->out, "<span class=\"missing\">%s%s(no picture: %s)</span>", description,
                *description ? " " : "", shown);
    }
    free(uri);
    free(shown);
    free(path);
}

void html_image(html_document *d, const char *description, const char *path) {
    char *escaped = escaped_html(description);
    fputs("<p class=\"figure\">", d->out);
    write_picture(d, path, escaped, "", false);
    fputs("</p>\n", d->out);
    free(escaped);
}

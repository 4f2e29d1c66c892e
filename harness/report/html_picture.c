/* A picture as a data: URI. The contents decide what is a picture, never the name: the page is handed in, and
 * must not carry off some other file that a Markdown image points at. */
#include "report/html_parts.h"

#include "base/alloc.h"
#include "base/files.h"
#include <resolv.h>
#include <stdlib.h>
#include <sys/stat.h>

/* Whether the first element, after any declarations and comments, is svg. A web page may hold one too. */
static bool is_svg(const char *xml) {
    for (const char *at = after_byte_order_mark(xml); at; at = at ? at + 1 : NULL) {
        at += strspn(at, " \t\r\n]>"); /* "]>" ends a DOCTYPE that declares entities */
        if (strncmp(at, "<!--", 4) == 0)
            at = strstr(at, "-->") ? strstr(at, "-->") + 2 : NULL;
        else if (strncmp(at, "<?", 2) == 0 || strncmp(at, "<!", 2) == 0)
            at = strchr(at, '>');
        else
            return strncmp(at, "<svg", 4) == 0;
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

char *picture_uri(const char *root, const char *path) {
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

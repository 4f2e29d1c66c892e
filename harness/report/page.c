#include "report/page.h"

#include "base/alloc.h"
#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>

/* An underscore between two letters or digits, as in most variant names, means nothing to Markdown. */
static bool is_markup(const char *start, const char *c) {
    if (*c == '_')
        return c == start || !isalnum((unsigned char)c[-1]) || !isalnum((unsigned char)c[1]);
    return strchr("\\`*[]<>|&~$", *c) || (c == start && *c == '#');
}

static char *escape(const page *p, const char *plain) {
    char *escaped = allocate(2 * strlen(plain) + 1, 1), *to = escaped;
    for (const char *c = plain; *c; c++) {
        if (p->markdown && is_markup(plain, c))
            *to++ = '\\';
        *to++ = (char)(iscntrl((unsigned char)*c) ? ' ' : *c);
    }
    return escaped;
}

__attribute__((format(printf, 4, 0))) static void
write_between(const page *p, const char *before, const char *after, const char *format, va_list arguments) {
    char *plain = new_text_from(format, arguments), *escaped = escape(p, plain);
    fprintf(p->out, "%s%s%s", before, escaped, after);
    free(escaped);
    free(plain);
}

void page_heading(const page *p, int level, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_between(p, p->markdown ? text_of("%.*s ", level, "######").s : "", "\n\n", format, arguments);
    va_end(arguments);
}

void page_paragraph(const page *p, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_between(p, "", "\n\n", format, arguments);
    va_end(arguments);
}

void page_item(const page *p, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_between(p, "- ", "\n", format, arguments);
    va_end(arguments);
}

void page_end_list(const page *p) {
    fputc('\n', p->out);
}

/* The fence is longer than any run of backquotes in the lines. */
void page_code(const page *p, const char *language, const char *lines) {
    size_t length = 3;
    for (const char *c = lines; *c; c++)
        length = strspn(c, "`") >= length ? strspn(c, "`") + 1 : length;
    char *fence = memset(allocate(length + 1, 1), '`', length);
    if (p->markdown)
        fprintf(p->out, "%s%s\n", fence, language);
    for (const char *c = lines; *c; c++)
        fputc(iscntrl((unsigned char)*c) && !strchr("\n\t", *c) ? ' ' : *c, p->out);
    fprintf(p->out, p->markdown ? "%s\n\n" : "%.0s\n", fence);
    free(fence);
}

void page_link(const page *p, const char *before, const char *label, const char *address) {
    char *escaped = escape(p, label);
    fprintf(p->out, "%s[%s](%s)\n\n", before, escaped, address);
    free(escaped);
}

void page_image(const page *p, const char *description, const char *path) {
    char *escaped = escape(p, description);
    fprintf(p->out, "![%s](%s)\n\n", escaped, path);
    free(escaped);
}

void grid_add(grid *g, const char *cell) {
    *APPEND(g->cells, g->count) = new_text("%s", cell);
}

void grid_add_texts(grid *g, const text cells[], size_t count) {
    for (size_t i = 0; i < count; i++)
        grid_add(g, cells[i].s);
}

void grid_end_header(grid *g) {
    g->columns = g->count;
}

grid grid_with_header(size_t text_columns, const char *titles) {
    grid g = {.text_columns = text_columns};
    text list = text_of("%s", titles);
    for (char *rest = list.s, *title; (title = strsep(&rest, ","));)
        grid_add(&g, title);
    grid_end_header(&g);
    return g;
}

/* UTF-8 continuation bytes take no room. */
static int width_of(const char *cell) {
    int width = 0;
    for (; *cell; cell++)
        width += (*cell & 0xC0) != 0x80;
    return width;
}

static void write_row(const page *p, const grid *g, char *const cells[], const int widths[]) {
    for (size_t i = 0; i < g->columns; i++) {
        int padding = widths[i] > width_of(cells[i]) ? widths[i] - width_of(cells[i]) : 0;
        bool left = i < g->text_columns, last = i + 1 == g->columns;
        fprintf(p->out, "%s%*s%s%*s", p->markdown ? (i ? " | " : "| ") : "  ", left ? 0 : padding, "",
                cells[i], left && (p->markdown || !last) ? padding : 0, "");
    }
    fputs(p->markdown ? " |\n" : "\n", p->out);
}

static void write_rule(const page *p, const grid *g, const int widths[]) {
    for (size_t i = 0; i < g->columns; i++) {
        fputs(p->markdown ? "|-" : "  ", p->out);
        for (int k = 0; k < widths[i]; k++)
            fputc('-', p->out);
        if (p->markdown)
            fputc(i < g->text_columns ? '-' : ':', p->out);
    }
    fputs(p->markdown ? "|\n" : "\n", p->out);
}

bool page_grid(const page *p, grid *g) {
    const int widest = 60; /* one long note should not pad every other row */
    int *widths = allocate(g->columns, sizeof *widths);
    for (size_t i = 0; i < g->count; i++) {
        char *escaped = escape(p, g->cells[i]);
        free(g->cells[i]);
        g->cells[i] = escaped;
        if (width_of(escaped) > widths[i % g->columns] && width_of(escaped) <= widest)
            widths[i % g->columns] = width_of(escaped);
    }
    for (size_t i = 0; i < g->count && grid_has_rows(g); i += g->columns) {
        write_row(p, g, g->cells + i, widths);
        if (i == 0)
            write_rule(p, g, widths);
    }
    bool any = grid_has_rows(g);
    if (any)
        fputc('\n', p->out);
    free(widths);
    for (size_t i = 0; i < g->count; i++)
        free(g->cells[i]);
    free(g->cells);
    *g = (grid){0};
    return any;
}

#include "report/page.h"

#include "base/alloc.h"
#include "report/html/html.h"
#include <ctype.h>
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

/* A block is a heading of level 1 to 6, or one of these two. */
enum { ITEM = -1, PARAGRAPH = 0 };

__attribute__((format(printf, 3, 0))) static void write_block(const page *p, int block, const char *format,
                                                              va_list arguments) {
    char *plain = new_text_from(format, arguments), *escaped = escape(p, plain);
    if (p->out && block == ITEM)
        fprintf(p->out, "- %s\n", escaped);
    else if (p->out)
        fprintf(p->out, "%.*s%s%s\n\n", p->markdown ? block : 0, "######", p->markdown && block ? " " : "",
                escaped);
    if (p->html && block > PARAGRAPH)
        html_heading(p->html, block, plain);
    else if (p->html)
        (block == ITEM ? html_item : html_paragraph)(p->html, plain);
    free(escaped);
    free(plain);
}

void page_heading(const page *p, int level, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_block(p, level, format, arguments);
    va_end(arguments);
}

void page_paragraph(const page *p, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_block(p, PARAGRAPH, format, arguments);
    va_end(arguments);
}

void page_item(const page *p, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_block(p, ITEM, format, arguments);
    va_end(arguments);
}

void page_end_list(const page *p) {
    if (p->out)
        fputc('\n', p->out);
    if (p->html)
        html_end_list(p->html);
}

/* The fence is longer than any run of backquotes in the lines. */
void page_code(const page *p, const char *language, const char *lines) {
    size_t length = 3;
    char *shown = new_text("%s", lines);
    for (char *c = shown; *c; c++) {
        length = strspn(c, "`") >= length ? strspn(c, "`") + 1 : length;
        *c = (char)(iscntrl((unsigned char)*c) && !strchr("\n\t", *c) ? ' ' : *c);
    }
    char *fence = memset(allocate(length + 1, 1), '`', length);
    if (p->out && p->markdown)
        fprintf(p->out, "%s%s\n%s%s\n\n", fence, language, shown, fence);
    else if (p->out)
        fprintf(p->out, "%s\n", shown);
    if (p->html)
        html_code(p->html, shown);
    free(fence);
    free(shown);
}

static void write_link(const page *p, const char *before, const char *label, const char *address) {
    char *escaped = escape(p, label);
    if (p->out)
        fprintf(p->out, "%s[%s](%s)\n\n", before, escaped, address);
    free(escaped);
}

void page_link(const page *p, const char *before, const char *label, const char *address) {
    write_link(p, before, label, address);
    if (p->html)
        html_link(p->html, before, label, address);
}

void page_image(const page *p, const char *description, const char *path) {
    write_link(p, "!", description, path);
    if (p->html)
        html_image(p->html, description, path);
}

void page_markdown(const page *p, const char *markdown) {
    for (const char *c = markdown; p->out && *c; c++)
        if (*c != '\r' || c[1] != '\n')
            fputc(*c, p->out);
    if (p->out)
        fputc('\n', p->out);
    if (p->html)
        html_markdown(p->html, markdown);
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

/* This escapes the grid's cells in place. */
static void write_grid(const page *p, grid *g) {
    const int widest = 60; /* one long note should not pad every other row */
    int *widths = allocate(g->columns, sizeof *widths);
    for (size_t i = 0; i < g->count; i++) {
        char *escaped = escape(p, g->cells[i]);
        free(g->cells[i]);
        g->cells[i] = escaped;
        if (width_of(escaped) > widths[i % g->columns] && width_of(escaped) <= widest)
            widths[i % g->columns] = width_of(escaped);
    }
    for (size_t i = 0; i < g->count; i += g->columns) {
        write_row(p, g, g->cells + i, widths);
        if (i == 0)
            write_rule(p, g, widths);
    }
    fputc('\n', p->out);
    free(widths);
}

bool page_grid(const page *p, grid *g) {
    const bool any = grid_has_rows(g);
    if (any && p->html)
        html_table(p->html, g);
    if (any && p->out)
        write_grid(p, g);
    grid_free(g);
    return any;
}

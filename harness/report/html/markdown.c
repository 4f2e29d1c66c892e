/* Writes the user's own Markdown into a document, as md4c parses it. A link may name a later heading, and a
 * table's first tag depends on all its cells. So a first pass only gathers those, and a second one writes. */
#include "report/html/parts.h"

#include "base/alloc.h"
#include <md4c.h>
#include <stdlib.h>

typedef struct {
    html_document *d;
    bool is_writing; /* false in the first pass */
    grid *tables;
    size_t table_count;
    size_t heading, table, cell; /* the indices of the next ones to write */

    FILE *gatherer; /* it gathers all the text so far in `words`, escaped and without tags */
    char *words;
    size_t length;
    size_t block_start, link_start, image_start; /* in `words` */
    int links, images;                           /* how many are open; only the outermost counts */
    bool link_is_kept;
    char *formula; /* its text so far, while one is open */
} renderer;

/* Within an image, everything is only its description. */
static bool is_shown(const renderer *r) {
    return r->is_writing && !r->images;
}

static void show(const renderer *r, const char *html) {
    if (html && is_shown(r))
        fputs(html, r->d->out);
}

/* The opening and closing tags of what needs no more than those. */
static const char *const BLOCK_TAGS[MD_BLOCK_TD + 1][2] = {
    [MD_BLOCK_QUOTE] = {"<blockquote>\n", "</blockquote>\n"},
    [MD_BLOCK_UL] = {"<ul>\n", "</ul>\n"},
    [MD_BLOCK_OL] = {NULL, "</ol>\n"},
    [MD_BLOCK_LI] = {NULL, "</li>\n"},
    [MD_BLOCK_HR] = {"<hr>\n", NULL},
    [MD_BLOCK_CODE] = {"<pre><code>", "</code></pre>\n"},
    [MD_BLOCK_P] = {"<p>", "</p>\n"},
    [MD_BLOCK_TABLE] = {NULL, END_OF_TABLE},
    [MD_BLOCK_THEAD] = {"<thead>\n", "</thead>\n"},
    [MD_BLOCK_TR] = {"<tr>", "</tr>\n"},
    [MD_BLOCK_TH] = {NULL, "</th>"},
    [MD_BLOCK_TD] = {NULL, "</td>"},
};
static const char *const SPAN_TAGS[MD_SPAN_LATEXMATH_DISPLAY + 1][2] = {
    [MD_SPAN_EM] = {"<em>", "</em>"},
    [MD_SPAN_STRONG] = {"<strong>", "</strong>"},
    [MD_SPAN_CODE] = {"<code>", "</code>"},
    [MD_SPAN_DEL] = {"<del>", "</del>"},
};

static int enter_block(MD_BLOCKTYPE type, void *detail, void *state) {
    static const char *const ALIGNMENTS[] = {NULL, "left", "center", "right"};
    const MD_BLOCK_LI_DETAIL *item = detail;
    renderer *r = state;
    r->block_start = r->length;
    show(r, BLOCK_TAGS[type][0]);
    if (!r->is_writing) {
        if (type == MD_BLOCK_TABLE)
            *APPEND(r->tables, r->table_count) = (grid){0};
    } else if (type == MD_BLOCK_H) {
        open_heading(r->d, &r->d->headings[r->heading]);
    } else if (type == MD_BLOCK_TABLE) {
        open_table(r->d->out, &r->tables[r->table++]);
        r->cell = 0;
    } else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
        open_cell(r->d->out, r->tables[r->table - 1].cells[r->cell++], type == MD_BLOCK_TH,
                  ALIGNMENTS[((MD_BLOCK_TD_DETAIL *)detail)->align]);
    } else if (type == MD_BLOCK_OL) {
        fprintf(r->d->out, "<ol start=\"%u\">\n", ((MD_BLOCK_OL_DETAIL *)detail)->start);
    } else if (type == MD_BLOCK_LI && item->is_task) {
        fprintf(r->d->out, "<li class=\"task-list-item\"><input type=\"checkbox\" disabled%s> ",
                item->task_mark == ' ' ? "" : " checked");
    } else if (type == MD_BLOCK_LI) {
        show(r, "<li>");
    }
    return 0;
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *state) {
    renderer *r = state;
    show(r, BLOCK_TAGS[type][1]);
    if (type == MD_BLOCK_H && r->is_writing)
        close_heading(r->d, &r->d->headings[r->heading++]);
    else if (type == MD_BLOCK_H)
        add_heading(r->d, (int)((MD_BLOCK_H_DETAIL *)detail)->level, r->words + r->block_start);
    else if ((type == MD_BLOCK_TH || type == MD_BLOCK_TD) && !r->is_writing)
        grid_add(&r->tables[r->table_count - 1], r->words + r->block_start);
    else if (type == MD_BLOCK_THEAD && !r->is_writing)
        grid_end_header(&r->tables[r->table_count - 1]);
    return 0;
}

/* Returns an address or a title, for the caller to free. Of the entities, only &amp; is usual in those. */
static char *value_of(const MD_ATTRIBUTE *attribute) {
    char *value = new_text("%.*s", (int)attribute->size, attribute->size ? attribute->text : "");
    for (char *at = value; (at = strstr(at, "&amp;")); at++)
        memmove(at + 1, at + strlen("&amp;"), strlen(at + strlen("&amp;")) + 1);
    return value;
}

static void write_link_or_image(renderer *r, MD_SPANTYPE type, const void *detail, bool opens) {
    const MD_SPAN_A_DETAIL *link = detail;
    const MD_SPAN_IMG_DETAIL *image = detail;
    char *address = value_of(type == MD_SPAN_A ? &link->href : &image->src);
    char *title = value_of(type == MD_SPAN_A ? &link->title : &image->title);
    if (type == MD_SPAN_IMG)
        write_picture(r->d, address, r->words + r->image_start, title, r->links && r->link_is_kept);
    else if (opens)
        r->link_is_kept = open_link(r->d, address, title);
    else
        close_link(r->d, r->link_is_kept, address, r->words + r->link_start);
    free(title);
    free(address);
}

static bool is_formula(MD_SPANTYPE type) {
    return type == MD_SPAN_LATEXMATH || type == MD_SPAN_LATEXMATH_DISPLAY;
}

static int enter_span(MD_SPANTYPE type, void *detail, void *state) {
    renderer *r = state;
    show(r, SPAN_TAGS[type][0]);
    if (is_formula(type))
        r->formula = new_text("%s", "");
    if (type == MD_SPAN_IMG && !r->images++)
        r->image_start = r->length;
    if (type == MD_SPAN_A && !r->links++ && is_shown(r)) {
        r->link_start = r->length;
        write_link_or_image(r, type, detail, true);
    }
    return 0;
}

static int leave_span(MD_SPANTYPE type, void *detail, void *state) {
    renderer *r = state;
    show(r, SPAN_TAGS[type][1]);
    if (is_formula(type) && r->formula) {
        if (is_shown(r))
            write_formula(r->d->out, r->formula, type == MD_SPAN_LATEXMATH_DISPLAY);
        free(r->formula);
        r->formula = NULL;
    }
    if (((type == MD_SPAN_IMG && !--r->images) || (type == MD_SPAN_A && !--r->links)) && is_shown(r))
        write_link_or_image(r, type, detail, false);
    return 0;
}

/* md4c calls something an entity only if it has the form of one, so that can be passed on as it is. */
static int on_text(MD_TEXTTYPE type, const MD_CHAR *piece, MD_SIZE size, void *state) {
    renderer *r = state;
    char *typed = new_text("%.*s", (int)size, piece), *escaped = escaped_html(typed);
    const char *html = type == MD_TEXT_ENTITY ? typed : escaped;
    char *before = r->formula;
    if (before)
        r->formula = new_text("%s%s", before, typed);
    else
        show(r, type == MD_TEXT_BR ? "<br>\n" : html);
    free(before);
    fputs(html, r->gatherer);
    fflush(r->gatherer);
    free(escaped);
    free(typed);
    return 0;
}

void html_markdown(html_document *d, const char *markdown) {
    static const MD_PARSER parser = {0,          MARKDOWN_DIALECT, enter_block,    leave_block,
                                     enter_span, leave_span,       .text = on_text};
    char *mended = with_tables_for_md4c(markdown);
    renderer r = {d, .heading = d->heading_count};
    r.gatherer = open_memstream(&r.words, &r.length);
    fflush(r.gatherer);
    md_parse(mended, (MD_SIZE)strlen(mended), &parser, &r);
    r.is_writing = true;
    md_parse(mended, (MD_SIZE)strlen(mended), &parser, &r);
    fclose(r.gatherer);
    for (size_t i = 0; i < r.table_count; i++)
        grid_free(&r.tables[i]);
    free(r.tables);
    free(r.words);
    free(mended);
}

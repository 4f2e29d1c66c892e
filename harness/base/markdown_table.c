#include "base/markdown_table.h"

#include "base/alloc.h"
#include "base/text.h"
#include <md4c.h>
#include <stdlib.h>

typedef struct {
    table *table;
    size_t fields, rows; /* with the header's */
} reader;

bool is_table_rule(const char *line) {
    size_t length = strcspn(line, "\r\n");
    return strspn(line, "|-: \t") >= length && memchr(line, '|', length) && memchr(line, '-', length);
}

/* The line above the next rule from `at` on; NULL if there is none. *line is at's number, and becomes its. */
static const char *next_header(const char *at, size_t *line) {
    for (; *at; at += line_length(at), ++*line)
        if (memchr(at, '|', line_length(at)) && is_table_rule(at + line_length(at)))
            return at;
    return NULL;
}

bool has_markdown_table(const char *contents) {
    return next_header(contents, &(size_t){1}) != NULL;
}

static int on_enter(MD_BLOCKTYPE type, void *detail, void *state) {
    (void)detail;
    reader *r = state;
    if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
        *APPEND(r->table->fields, r->fields) = new_text("%s", "");
    return 0;
}

/* md4c gives every row as many cells as the header. Each row is one line, after the header's and the rule's.
 */
static int on_leave(MD_BLOCKTYPE type, void *detail, void *state) {
    (void)detail;
    reader *r = state;
    table *t = r->table;
    if (type == MD_BLOCK_TR && r->rows++ == 0)
        t->columns = r->fields;
    else if (type == MD_BLOCK_TR)
        *APPEND(t->lines, t->rows) = t->header_line + r->rows;
    return 0;
}

static int on_span(MD_SPANTYPE type, void *detail, void *state) {
    (void)type, (void)detail, (void)state;
    return 0;
}

static int on_text(MD_TEXTTYPE type, const MD_CHAR *piece, MD_SIZE size, void *state) {
    static const char *const spellings[][2] = {{"&nbsp;", " "}, {"&micro;", "µ"}, {"&mu;", "µ"},
                                               {"&amp;", "&"},  {"&lt;", "<"},    {"&gt;", ">"},
                                               {"<br>", " "},   {"<br/>", " "}};
    reader *r = state;
    if (!r->fields)
        return 0;
    char **field = &r->table->fields[r->fields - 1], *typed = new_text("%.*s", (int)size, piece);
    const char *meant = typed;
    for (size_t i = 0; i < COUNT_OF(spellings) && (type == MD_TEXT_ENTITY || type == MD_TEXT_HTML); i++)
        meant = same(typed, spellings[i][0]) ? spellings[i][1] : meant;
    char *longer = new_text("%s%s", *field, meant);
    free(*field);
    free(typed);
    *field = longer;
    return 0;
}

/* GitHub takes a rule with one dash to a column, and md4c 0.4 wants three. */
static char *with_longer_rule(const char *header, const char *end) {
    const char *rule = header + line_length(header), *body = rule + line_length(rule);
    char *longer = allocate(3 * (size_t)(end - header) + 1, 1), *to = longer;
    for (const char *c = header; c < end; c++)
        for (int copies = *c == '-' && c >= rule && c < body ? 3 : 1; copies > 0; copies--)
            *to++ = *c;
    return longer;
}

/* md4c gets the table's own lines alone: it would not see a table that follows a paragraph without a gap. */
bool parse_markdown_table(table *t, const char *contents, error *e) {
    static const MD_PARSER parser = {.flags = MD_FLAG_TABLES | MD_FLAG_LATEXMATHSPANS |
                                              MD_FLAG_NOINDENTEDCODEBLOCKS,
                                     .enter_block = on_enter,
                                     .leave_block = on_leave,
                                     .enter_span = on_span,
                                     .leave_span = on_span,
                                     .text = on_text};
    const char *header = next_header(contents, &t->header_line), *end = header;
    size_t line = t->header_line, length;
    for (; (length = line_length(end)) && memchr(end, '|', length); end += length)
        line++;
    size_t rows = line - t->header_line - 2;
    if (next_header(end, &line))
        return BAD_INPUT(e, "%s, line %zu: a second table, after the one on line %zu; give one at a time",
                         t->path, line, t->header_line);
    t->separator = '|';
    reader r = {.table = t};
    char *lines = with_longer_rule(header, end);
    md_parse(lines, (MD_SIZE)strlen(lines), &parser, &r);
    free(lines);
    return (t->columns && t->rows == rows) ||
           BAD_INPUT(e, "%s, line %zu: this is not a whole Markdown table; begin each of its lines with |",
                     t->path, t->header_line);
}

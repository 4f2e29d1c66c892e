/* Mends the tables in the user's Markdown that md4c 0.4 would leave as paragraphs, though GitHub and most
 * editors take them: one that follows a paragraph without a gap, and one whose rule has one dash to a column.
 * md4c itself finds the paragraphs here, so a block of code is never changed. */
#include "report/html/parts.h"

#include "base/alloc.h"
#include "base/markdown_table.h"
#include <md4c.h>
#include <stdlib.h>

typedef struct {
    const char *start, *end;
    bool is_in_table; /* where a row may look like a rule */
    const char **rules;
    size_t rule_count;
} search;

static int on_block(MD_BLOCKTYPE type, void *detail, void *state) {
    (void)detail;
    ((search *)state)->is_in_table = type == MD_BLOCK_TD || type == MD_BLOCK_TH;
    return 0;
}

static int on_span(MD_SPANTYPE type, void *detail, void *state) {
    (void)type, (void)detail, (void)state;
    return 0;
}

static const char *start_of_line(const search *s, const char *at) {
    while (at > s->start && at[-1] != '\n')
        at--;
    return at;
}

static int on_text(MD_TEXTTYPE type, const MD_CHAR *piece, MD_SIZE size, void *state) {
    search *s = state;
    if (type != MD_TEXT_NORMAL || !size || s->is_in_table || piece < s->start || piece >= s->end)
        return 0;
    const char *line = start_of_line(s, piece);
    s->is_in_table = line > s->start && is_table_rule(line);
    if (s->is_in_table)
        *APPEND(s->rules, s->rule_count) = line;
    return 0;
}

char *with_tables_for_md4c(const char *markdown) {
    static const MD_PARSER parser = {.flags = MARKDOWN_DIALECT,
                                     .enter_block = on_block,
                                     .leave_block = on_block,
                                     .enter_span = on_span,
                                     .leave_span = on_span,
                                     .text = on_text};
    size_t length = strlen(markdown);
    search s = {.start = markdown, .end = markdown + length};
    md_parse(markdown, (MD_SIZE)length, &parser, &s);
    char *mended = allocate(3 * length + 1, 1), *to = mended;
    const char *from = markdown;
    for (size_t i = 0; i < s.rule_count; i++) {
        const char *rule = s.rules[i], *header = start_of_line(&s, rule - 1);
        if (header < from || !memchr(header, '|', (size_t)(rule - header)))
            continue;
        to = stpcpy(mempcpy(to, from, (size_t)(header - from)), "\n");
        to = mempcpy(to, header, (size_t)(rule - header));
        const char *body = rule + line_length(rule);
        for (from = rule; from < body; from++)
            to = *from == '-' ? stpcpy(to, "---") : mempcpy(to, from, 1);
    }
    memcpy(to, from, (size_t)(s.end - from));
    free(s.rules);
    return mended;
}

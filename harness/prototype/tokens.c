#include "prototype/tokens.h"

#include "base/alloc.h"
#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#define BLANKS " \t\r\f\v"

typedef struct {
    token_list list;
    int line, include_depth;
    int system_depth; /* at which a header of the system was entered; 0 outside one */
} scanner;

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

static const char *end_of_literal(const char *at) {
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

static const char *end_of_token(const char *at) {
    if (*at == '"' || *at == '\'')
        return end_of_literal(at);
    if (!is_word_character(*at))
        return at + 1;
    while (is_word_character(*at))
        at++;
    return at;
}

static void add(scanner *s, const char *at, const char *end, bool is_pragma) {
    if (!s->system_depth && !(is_pragma && s->include_depth))
        *APPEND(s->list.items, s->list.count) =
            (token){at, (int)(end - at), s->line, is_pragma, s->include_depth != 0};
}

/* NULL unless the word is there. */
static const char *after_word(const char *at, const char *word) {
    at = at ? at + strspn(at, BLANKS) : NULL;
    return at && (size_t)(end_of_token(at) - at) == strlen(word) && strncmp(at, word, strlen(word)) == 0
               ? at + strlen(word)
               : NULL;
}

/* `# 12 "file" 1` says that line 12 follows, in a file that is entered. The flag 2 is for a return, and
 * a 3 after either for a header of the system. */
static void read_line_marker(scanner *s, const char *at) {
    char *rest;
    s->line = (int)(strtoul(at, &rest, 10) % (INT_MAX / 2)) - 1;
    const char *name = rest + strspn(rest, BLANKS), *flags = *name == '"' ? end_of_literal(name) : name;
    if (!s->list.file.s[0])
        s->list.file = text_of("%.*s", (int)(flags - name), name);
    s->include_depth += (after_word(flags, "1") != NULL) - (after_word(flags, "2") != NULL);
    if (!s->system_depth && after_word(after_word(flags, "1"), "3"))
        s->system_depth = s->include_depth;
    if (s->include_depth < s->system_depth)
        s->system_depth = 0;
}

/* Returns the end of its line. */
static const char *read_directive(scanner *s, const char *at) {
    const char *end = at + strcspn(at, "\n"), *pragma = after_word(after_word(at, "pragma"), "isalab");
    at += strspn(at, BLANKS);
    if (pragma)
        add(s, pragma, end, true);
    else if (isdigit((unsigned char)*at))
        read_line_marker(s, at);
    return end;
}

token_list tokens_of(const char *preprocessed) {
    scanner s = {.line = 1};
    for (const char *at = preprocessed; *(at += strspn(at, BLANKS));)
        if (*at == '\n') {
            s.line++;
            at++;
        } else if (*at == '#') {
            at = read_directive(&s, at + 1);
        } else {
            add(&s, at, end_of_token(at), false);
            at = end_of_token(at);
        }
    return s.list;
}

bool token_is(const token *t, const char *word) {
    return !t->is_pragma && (size_t)t->length == strlen(word) && strncmp(t->at, word, strlen(word)) == 0;
}

bool token_is_among(const token *t, const char *words) {
    return !t->is_pragma && t->length < 30 && strstr(words, text_of(" %.*s ", t->length, t->at).s);
}

bool is_identifier(const token *t) {
    return !t->is_pragma && is_word_character(*t->at) && !isdigit((unsigned char)*t->at);
}

const token *closing(const token *open, const token *end) {
    size_t depth = 0;
    for (const token *t = open; t < end; t++) {
        bool is_single = !t->is_pragma && t->length == 1;
        depth += is_single && strchr("([{", *t->at);
        if (is_single && strchr(")]}", *t->at) && --depth == 0)
            return t;
    }
    return end;
}

text spelling_of(const token *first, const token *end) {
    text spelled = {""};
    for (const token *t = first; t < end; t++)
        if (!t->is_pragma)
            text_append(&spelled, "%s%.*s", t > first && t[-1].at + t[-1].length < t->at ? " " : "",
                        t->length, t->at);
    return spelled;
}

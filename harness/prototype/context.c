/* What a reference takes from the rest of its file: the definitions of its types, which a kernel's header
 * needs too, and the numbers that it mentions, which its inputs should hold. */
#include "prototype/prototype.h"

#include "base/alloc.h"
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const token *first, *end;
    bool is_needed;
} type_definition;

/* The statements outside all functions that are a typedef, or a struct, union or enum and nothing more. */
static type_definition *find_type_definitions(const token_list *tokens, size_t *count) {
    type_definition *all = NULL;
    const token *end = tokens->items + tokens->count;
    for (const token *t = tokens->items, *first = t; t < end; t++) {
        bool is_body = token_is(t, "{") && t > first && token_is(t - 1, ")") &&
                       !token_is_among(first, " typedef struct ");
        if (token_is_among(t, " ( [ { ") && (t = closing(t, end)) == end)
            break;
        if (token_is(t, ";") &&
            (token_is(first, "typedef") ||
             (token_is_among(first, " struct union enum ") && token_is_among(t - 1, " } ) "))))
            *APPEND(all, *count) = (type_definition){first, .end = t + 1};
        if (is_body || token_is(t, ";") || (t == first && t->is_pragma))
            first = t + 1;
    }
    return all;
}

static bool is_word_of(const token *name, const char *spelling) {
    return strstr(text_of(" %s ", spelling).s, text_of(" %.*s ", name->length, name->at).s);
}

static bool is_mentioned(const token *name, const prototype *p, const type_definition *later, size_t count) {
    bool found = is_word_of(name, p->function.spelling.s);
    for (size_t i = 0; i < p->count; i++)
        found = found || is_word_of(name, p->parameters[i].spelling.s);
    for (const type_definition *d = later; d < later + count; d++)
        for (const token *t = d->first; t < d->end && d->is_needed; t++)
            found = found || token_is(t, spelling_of(name, name + 1).s);
    return found;
}

/* A name that it defines is a tag, ends a declarator, or is one of an enum's constants. */
static bool defines(const type_definition *d, const token *t, size_t depth) {
    bool is_enum = token_is(d->first, "enum") || token_is(d->first + 1, "enum");
    return is_identifier(t) && t > d->first && !token_is_among(t, " struct union enum __attribute__ ") &&
           (is_enum || (!depth && (token_is_among(t - 1, " struct union ") ||
                                   token_is_among(t + 1, " ; , [ __attribute__ "))));
}

static void write_definition(FILE *out, const type_definition *d) {
    for (const token *t = d->first; t < d->end; t++)
        if (!t->is_pragma)
            fprintf(out, "%s%.*s", t > d->first && t[-1].at + t[-1].length < t->at ? " " : "", t->length,
                    t->at);
    fputc('\n', out);
}

char *definitions_needed(const prototype *p, const token_list *tokens) {
    size_t count = 0, length;
    type_definition *all = find_type_definitions(tokens, &count);
    for (size_t i = count; i-- > 0;) {
        size_t depth = 0;
        for (const token *t = all[i].first; t + 1 < all[i].end && !all[i].is_needed; t++) {
            depth += (size_t)(token_is(t, "{") - token_is(t, "}"));
            all[i].is_needed = defines(&all[i], t, depth) && is_mentioned(t, p, all + i + 1, count - i - 1);
        }
    }
    char *written = NULL;
    FILE *out = open_memstream(&written, &length);
    for (size_t i = 0; i < count; i++)
        if (all[i].is_needed)
            write_definition(out, &all[i]);
    fclose(out);
    free(all);
    return written;
}

static double character_value(const char *inside) {
    static const char escapes[] = "n\nt\tr\rv\vf\fa\ab\b";
    if (inside[0] != '\\')
        return inside[0];
    if (isdigit((unsigned char)inside[1]) || inside[1] == 'x')
        return (double)strtoul(inside + 1 + (inside[1] == 'x'), NULL, inside[1] == 'x' ? 16 : 8);
    const char *known = isalpha((unsigned char)inside[1]) ? strchr(escapes, inside[1]) : NULL;
    return known ? known[1] : inside[1];
}

/* A number such as 1.5e-3f is several tokens, so it is read from the source itself. */
void add_literals(prototype *p, const token *first, const token *end) {
    char *read_to = NULL;
    for (const token *t = first; t < end && p->literal_count < MOST_LITERALS; t++) {
        bool is_number = isdigit((unsigned char)t->at[t->at[0] == '.']);
        if (t->is_pragma || (read_to && t->at < read_to) || !(is_number || t->at[0] == '\''))
            continue;
        double value = is_number ? strtod(t->at, &read_to) : character_value(t->at + 1);
        if (is_number && tolower((unsigned char)*read_to) == 'f')
            value = (double)strtof(t->at, NULL);
        size_t i = 0;
        while (i < p->literal_count && p->literals[i] != value)
            i++;
        if (i == p->literal_count && value - value == 0)
            p->literals[p->literal_count++] = value;
    }
}

/* Finds the reference among the functions of a file, and reads its parameters. */
#include "prototype/prototype.h"

#include "base/alloc.h"
#include <stdlib.h>

#define QUALIFIERS " const volatile restrict __restrict __restrict__ register _Noreturn __extension__ "
#define STORAGE " static extern inline __inline __inline__ "

typedef struct {
    const token *start, *name, *close, *end; /* its first token, its ')', and what follows its body */
    bool is_static, is_stage;
} definition;

typedef struct {
    definition *items;
    size_t count;
} definition_list;

/* The last token of an attribute that begins here; or else t. */
static const token *skip_attribute(const token *t, const token *end) {
    bool is_attribute = token_is(t, "__attribute__") && t + 1 < end && token_is(t + 1, "(");
    return is_attribute && closing(t + 1, end) < end ? closing(t + 1, end) : t;
}

static void add_definition(definition_list *list, const token_list *tokens, definition d) {
    for (const token *t = d.start; t < d.name; t++)
        d.is_static = d.is_static || token_is(t, "static");
    for (const token *t = tokens->items; t < tokens->items + tokens->count; t++)
        d.is_stage = d.is_stage || (t->is_pragma && pragma_names_stage(t, d.name));
    if (!token_is(d.name, "main") && (d.is_stage || !d.name->is_included))
        *APPEND(list->items, list->count) = d;
}

/* A function is a name, brackets and braces, outside any others. */
static definition_list find_definitions(const token_list *tokens) {
    const token *first = tokens->items, *end = first + tokens->count;
    definition_list list = {0};
    for (const token *t = first, *start = first; t < end; t++) {
        const token *close = token_is_among(t, " ( [ { ") ? closing(t, end) : t;
        if (close == end)
            break;
        if (token_is(t, "(") && t > start && is_identifier(t - 1) && close + 1 < end &&
            token_is(close + 1, "{") && !token_is(t - 1, "__attribute__")) {
            const token *last = closing(close + 1, end);
            if (last == end)
                break;
            add_definition(&list, tokens, (definition){start, t - 1, close, .end = last + 1});
            start = (close = last) + 1;
        } else if (token_is(t, ";")) {
            start = t + 1;
        }
        t = close;
    }
    return list;
}

/* Static functions are helpers, unless there are no others. So are those that `before` and `after` name. */
static bool is_candidate(const definition_list *list, const definition *d) {
    for (size_t i = 0; i < list->count && d->is_static; i++)
        if (!list->items[i].is_static && !list->items[i].is_stage)
            return false;
    return !d->is_stage;
}

static const definition *choose(const definition_list *list, const char *wanted, error *e) {
    const definition *found = NULL;
    size_t count = 0;
    text names = {""};
    for (const definition *d = list->items; d < list->items + list->count; d++) {
        if (wanted || is_candidate(list, d))
            text_join(&names, ", ", spelling_of(d->name, d->name + 1).s);
        if (wanted ? token_is(d->name, wanted) : is_candidate(list, d)) {
            found = d;
            count++;
        }
    }
    if (!names.s[0])
        error_set(e, EXIT_USAGE, "defines no function but main; a reference is a C function with its body");
    else if (!found)
        error_set(e, EXIT_USAGE, "has no function '%s', but has %s", wanted, names.s);
    else if (count > 1)
        error_set(e, EXIT_USAGE, "has several functions (%s); name one, as in FILE:%.*s", names.s,
                  found->name->length, found->name->at);
    return count == 1 ? found : NULL;
}

/* Sets the type from the words before a name, and counts the stars among them. */
static size_t read_type(declared_parameter *x, const token *first, const token *name) {
    size_t stars = 0;
    for (const token *t = first; t < name; t++) {
        const token *last = skip_attribute(t, name);
        x->marks |= token_is(t, "const") && !stars ? ISALAB_IS_CONST : 0;
        if (token_is(t, "*"))
            stars++;
        else if (last == t && !t->is_pragma && !token_is_among(t, QUALIFIERS STORAGE))
            text_join(&x->spelling, " ", spelling_of(t, t + 1).s);
        t = last;
    }
    x->name = spelling_of(name, name + 1);
    x->line = name->line;
    return stars;
}

/* a[m][k + 1] has m * (k + 1) elements, and a[][k] has no stated length. */
static bool read_brackets(declared_parameter *x, const token *t, const token *end) {
    text product = {""};
    bool is_stated = t < end;
    for (const token *close; t < end; t = close + 1) {
        if (!token_is(t, "[") || (close = closing(t, end)) == end)
            return false;
        const token *inside = t + 1;
        while (inside < close && token_is_among(inside, QUALIFIERS STORAGE))
            inside++;
        is_stated = is_stated && inside < close;
        bool is_alone = inside + 1 == close || (!product.s[0] && close + 1 == end);
        text_join(&product, " * ", text_of(is_alone ? "%s" : "(%s)", spelling_of(inside, close).s).s);
    }
    if (is_stated)
        x->facts[ISALAB_LENGTH] = (expression){product, x->line};
    return true;
}

static bool read_parameter(declared_parameter *x, const token *first, const token *end, error *e) {
    const token *brackets = first;
    text whole = spelling_of(first, end);
    while (brackets < end && !token_is_among(brackets, " [ ( "))
        brackets = skip_attribute(brackets, end) + 1;
    if (token_is(first, "."))
        return BAD_INPUT(e, "takes a variable number of arguments; list each one");
    if (brackets < end && token_is(brackets, "("))
        return BAD_INPUT(
            e, "has the parameter '%s', a pointer to a function or to rows; write a matrix as a[m][k]",
            whole.s);
    if (brackets - first < 2 || !is_identifier(brackets - 1) || strlen(whole.s) > LONGEST_SPELLING / 2)
        return BAD_INPUT(e, "has the parameter '%s', which is not a type and a name", whole.s);
    size_t levels = read_type(x, first, brackets - 1) + (brackets < end);
    x->marks |= levels ? ISALAB_IS_ARRAY : 0;
    if (levels > 1)
        return BAD_INPUT(
            e, "has the parameter '%s', a pointer to pointers; keep the rows in one array, as in %s %s[m][k]",
            whole.s, x->spelling.s, x->name.s);
    return (x->spelling.s[0] && read_brackets(x, brackets, end)) ||
           BAD_INPUT(e, "has the parameter '%s', which is not a type and a name", whole.s);
}

static bool read_parameters(prototype *p, const definition *d, error *e) {
    const token *first = d->name + 2;
    if (first == d->close || (first + 1 == d->close && token_is(first, "void")))
        return BAD_INPUT(e, "has no parameters; it needs an array");
    for (const token *t = first; t <= d->close; t++) {
        if (t < d->close && token_is_among(t, " ( [ "))
            t = closing(t, d->close) < d->close ? closing(t, d->close) : t;
        if (t < d->close && !token_is(t, ","))
            continue;
        if (p->count == MAX_PARAMETERS)
            return BAD_INPUT(e, "has more than %d parameters, the limit", MAX_PARAMETERS);
        if (!read_parameter(&p->parameters[p->count++], first, t, e))
            return false;
        first = t + 1;
    }
    return true;
}

static bool read_definition(prototype *p, const definition *d, error *e) {
    size_t stars = read_type(&p->function, d->start, d->name);
    p->declaration = text_of("%s %s", p->function.spelling.s, spelling_of(d->name, d->close + 1).s);
    if (stars || !p->function.spelling.s[0] || strchr(p->function.spelling.s, '{'))
        return BAD_INPUT(
            e, "must return void, a number or a struct; have it write to an array that it is given");
    return read_parameters(p, d, e);
}

/* In a file with several candidates, a function has the pragmas from the end of the one before to its own. */
static bool read_pragmas(prototype *p, const token_list *tokens, const definition_list *all,
                         const definition *d, error *e) {
    const token *first = tokens->items, *end = tokens->items + tokens->count;
    for (const definition *other = all->items; other < all->items + all->count; other++)
        if (other < d && is_candidate(all, other))
            first = other->end;
        else if (other > d && is_candidate(all, other))
            end = d->end;
    for (const token *t = first; t < end; t++)
        if (t->is_pragma && !prototype_add_pragma(p, t, e))
            return false;
    return true;
}

/* It takes the reference's parameters, and `after` perhaps the result too. */
static bool read_stage(prototype *p, int number, const definition_list *all, error *e) {
    static prototype own;
    declared_stage *stage = &p->stages[number];
    const char *pragma = number == ISALAB_BEFORE ? "before" : "after";
    const definition *d = all->items;
    while (d < all->items + all->count && !token_is(d->name, stage->name.s))
        d++;
    if (d == all->items + all->count)
        return BAD_INPUT(e, "has the pragma %s(%s), and defines no such function", pragma, stage->name.s);
    memset(&own, 0, sizeof own);
    bool may_take_result = number == ISALAB_AFTER && !same(p->function.spelling.s, "void");
    bool fits = read_parameters(&own, d, &(error){0}) &&
                (own.count == p->count || (may_take_result && own.count == p->count + 1));
    for (size_t i = 0; fits && i < p->count; i++)
        fits = is_array(&own.parameters[i]) == is_array(&p->parameters[i]);
    if (fits && own.count > p->count)
        stage->takes_result = is_array(&own.parameters[p->count]) ? BY_POINTER : BY_VALUE;
    return fits ||
           BAD_INPUT(e, "has the pragma %s(%s), but that function must take the parameters of %s%s", pragma,
                     stage->name.s, p->declaration.s, may_take_result ? ", and then what it returns" : "");
}

static bool read_context(prototype *p, const token_list *tokens, const definition_list *all,
                         const definition *d, error *e) {
    for (int stage = 0; stage < ISALAB_STAGES; stage++)
        if (p->stages[stage].name.s[0] && !read_stage(p, stage, all, e))
            return false;
    p->stages[ISALAB_ITSELF].name = p->function.name;
    p->type_definitions = definitions_needed(p, tokens);
    add_literals(p, d->close, d->end);
    for (const definition *helper = all->items; helper < all->items + all->count; helper++)
        if (!helper->is_stage)
            add_literals(p, helper->close, helper->end);
    return true;
}

/* These go into generated C, where a shortened one would be wrong. */
static bool is_whole(const prototype *p, error *e) {
    const char *part = is_shortened(&p->declaration) ? "prototype" : is_shortened(&p->file) ? "path" : NULL;
    return !part || BAD_INPUT(e, "has a %s of over %zu bytes, the limit", part, sizeof p->file.s - 1);
}

bool prototype_parse(prototype *p, const char *preprocessed, const char *function, error *e) {
    token_list tokens = tokens_of(preprocessed);
    error why;
    free(p->type_definitions);
    memset(p, 0, sizeof *p);
    p->file = tokens.file;
    definition_list all = find_definitions(&tokens);
    const definition *d = choose(&all, function, e);
    bool ok = d &&
              (read_definition(p, d, &why) ||
               BAD_INPUT(e, "cannot be a reference: %s %s", p->function.name.s, why.text)) &&
              read_pragmas(p, &tokens, &all, d, e) && is_whole(p, e) && read_context(p, &tokens, &all, d, e);
    free(all.items);
    free(tokens.items);
    return ok;
}

/* #pragma isalab NAME(ARGUMENTS). docs/workloads.md lists them. */
#include "prototype/prototype.h"

#include "base/alloc.h"

static char *trimmed(char *words) {
    words += strspn(words, " \t");
    for (char *end = words + strlen(words); end > words && strchr(" \t\r;", end[-1]);)
        *--end = '\0';
    return words;
}

static bool state(declared_parameter *x, int fact, char *spelling, int line, error *e) {
    spelling = trimmed(spelling);
    if (!*spelling)
        return BAD_INPUT(e, "an expression is missing");
    if (x->facts[fact].spelling.s[0])
        return BAD_INPUT(e, "that is already stated for %s, on line %d", x->name.s, x->facts[fact].line);
    x->facts[fact] = (expression){text_of("%s", spelling), line};
    return true;
}

static bool state_values(declared_parameter *x, char *range, int line, error *e) {
    char *dots = strstr(range, "..");
    if (same(trimmed(range), "bits"))
        return (x->marks |= ISALAB_HOLDS_BITS) & ISALAB_IS_ARRAY ||
               BAD_INPUT(e, "only an array can hold bits");
    if (!dots)
        return BAD_INPUT(e, "expected a range such as 0..255, or the word bits");
    *dots = '\0';
    return state(x, ISALAB_LOW, range, line, e) && state(x, ISALAB_HIGH, dots + 2, line, e);
}

/* NULL if there is none. */
static declared_parameter *parameter_named(prototype *p, const char *name, error *e) {
    text names = {""};
    for (declared_parameter *x = p->parameters; x < p->parameters + p->count; x++) {
        if (same(x->name.s, name))
            return x;
        text_join(&names, ", ", x->name.s);
    }
    error_set(e, EXIT_USAGE, "%s has no parameter '%s', but has %s", p->function.name.s, name, names.s);
    return NULL;
}

static bool state_of_parameter(prototype *p, int fact, char *arguments, int line, error *e) {
    const char *name = trimmed(strsep(&arguments, ","));
    declared_parameter *x = parameter_named(p, name, e);
    if (!x)
        return false;
    if (!arguments)
        return BAD_INPUT(e, "expected a comma after %s, and then an expression", name);
    if (fact == ISALAB_LOW)
        return state_values(x, arguments, line, e);
    if (is_array(x) != (fact == ISALAB_LENGTH))
        return BAD_INPUT(
            e, is_array(x) ? "%s is an array, and this is for a dimension" : "%s is not an array", name);
    return state(x, fact, arguments, line, e);
}

static bool state_types(prototype *p, char *list, error *e) {
    for (char *name; (name = strsep(&list, ","));) {
        element_type type = type_named(name = trimmed(name));
        if (type == TYPE_COUNT)
            return BAD_INPUT(e, "'%s' is no type; choose from %s", name,
                             types_text((1u << TYPE_COUNT) - 1).s);
        p->types |= 1u << type;
    }
    return true;
}

static bool state_product(prototype *p, char *list, error *e) {
    unsigned named = 0;
    size_t count = 0;
    if (p->is_product)
        return BAD_INPUT(e, "that is already stated");
    for (; list && count < ISALAB_MATRICES; count++) {
        const declared_parameter *x = parameter_named(p, trimmed(strsep(&list, ",")), e);
        if (!x)
            return false;
        p->matrices[count] = (size_t)(x - p->parameters);
        named |= (unsigned)is_array(x) << p->matrices[count];
    }
    p->is_product = !list && __builtin_popcount(named) == ISALAB_MATRICES;
    return p->is_product ||
           BAD_INPUT(e, "expected three different arrays: the product, and then its factors");
}

static bool mark_parameters(prototype *p, unsigned mark, char *list, error *e) {
    for (char *name; (name = strsep(&list, ","));) {
        declared_parameter *x = parameter_named(p, trimmed(name), e);
        if (!x)
            return false;
        x->marks |= mark;
    }
    return true;
}

static bool state_stage(declared_stage *stage, char *name, error *e) {
    if (stage->name.s[0])
        return BAD_INPUT(e, "that is already stated; have one function call the others");
    stage->name = text_of("%s", trimmed(name));
    return stage->name.s[0] || BAD_INPUT(e, "expected the name of a function");
}

static bool state_about(prototype *p, char *words, error *e) {
    p->about = text_of("%s", trimmed(words));
    return p->about.s[0] == '"' || BAD_INPUT(e, "the text goes in double quotes");
}

/* Cuts "NAME(ARGUMENTS)" in two, and returns the name; or NULL. */
static const char *take_name(char **words) {
    const char *name = trimmed(strsep(words, "("));
    size_t length = *words ? strlen(*words) : 0;
    if (!length || (*words)[length - 1] != ')')
        return NULL;
    (*words)[length - 1] = '\0';
    return name;
}

static bool read_pragma(prototype *p, char *words, int line, error *e) {
    static const char *const facts[ISALAB_FACTS] = {
        [ISALAB_LENGTH] = "length",     [ISALAB_LOW] = "values",  [ISALAB_LEAST] = "least",
        [ISALAB_MULTIPLE] = "multiple", [ISALAB_FLOPS] = "flops", [ISALAB_TOLERANCE] = "tolerance"};
    static const struct {
        const char *name;
        unsigned mark;
    } marks[] = {{"power_of_two", ISALAB_IS_POWER_OF_TWO},
                 {"string", ISALAB_IS_STRING},
                 {"special", ISALAB_IS_SPECIAL}};
    const char *name = take_name(&words);
    if (!name)
        return BAD_INPUT(e, "expected a name, and its arguments in brackets");
    for (int fact = 0; fact < ISALAB_FACTS; fact++)
        if (facts[fact] && same(name, facts[fact]))
            return fact < ISALAB_FLOPS ? state_of_parameter(p, fact, words, line, e)
                                       : state(&p->function, fact, words, line, e);
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (same(name, marks[i].name))
            return mark_parameters(p, marks[i].mark, words, e);
    if (same(name, "before") || same(name, "after"))
        return state_stage(&p->stages[same(name, "before") ? ISALAB_BEFORE : ISALAB_AFTER], words, e);
    if (same(name, "types"))
        return state_types(p, words, e);
    if (same(name, "product"))
        return state_product(p, words, e);
    if (same(name, "about"))
        return state_about(p, words, e);
    return BAD_INPUT(e,
                     "there is no pragma '%s'; choose from length, values, special, string, least, multiple, "
                     "power_of_two, before, after, flops, tolerance, product, types and about",
                     name);
}

bool pragma_names_stage(const token *pragma, const token *function) {
    text whole = text_of("%.*s", pragma->length, pragma->at);
    char *words = trimmed(whole.s);
    const char *name = pragma->is_pragma ? take_name(&words) : NULL;
    return name && list_matches("before,after", name) && token_is(function, trimmed(words));
}

bool prototype_add_pragma(prototype *p, const token *pragma, error *e) {
    text words = text_of("%.*s", pragma->length, pragma->at);
    const text typed = text_of("%s", trimmed(words.s));
    error why;
    bool ok = pragma->length <= LONGEST_SPELLING
                  ? read_pragma(p, trimmed(words.s), pragma->line, &why)
                  : BAD_INPUT(&why, "it has over %d characters", LONGEST_SPELLING);
    return ok || BAD_INPUT(e, "has '#pragma isalab %s' on line %d: %s", typed.s, pragma->line, why.text);
}

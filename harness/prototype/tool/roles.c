/* The rules of docs/workloads.md, "The prototype". */
#include "prototype/tool/roles.h"

static bool is_stated(const declared_parameter *x, int fact) {
    return x->facts[fact].spelling.s[0];
}

static bool is_dimension(const declared_parameter *x) {
    return !is_array(x) && x->type != SAME_TYPE && !is_float(x->type) && !(x->marks & ISALAB_IS_BOOL) &&
           !same(x->spelling.s, "char") && !is_stated(x, ISALAB_LOW);
}

static bool has_a_float(const declared_parameter *x) {
    bool any = x->type == SAME_TYPE || is_float(x->type);
    for (size_t i = 0; i < x->field_count; i++)
        any = any || is_float(x->fields[i].type);
    return any;
}

static bool suits_its_pragmas(const declared_parameter *x, error *e) {
    const char *name = x->name.s;
    if (x->field_count && !is_array(x))
        return BAD_INPUT(e, "takes %s, a %s, by value; take a pointer to it, or a parameter for each field",
                         name, x->spelling.s);
    if (!is_dimension(x) &&
        (is_stated(x, ISALAB_LEAST) || is_stated(x, ISALAB_MULTIPLE) || x->marks & ISALAB_IS_POWER_OF_TWO))
        return BAD_INPUT(e, "has the pragma least, multiple or power_of_two for %s, which is no dimension",
                         name);
    if (x->marks & ISALAB_IS_STRING && (!is_array(x) || x->field_count || has_a_float(x)))
        return BAD_INPUT(e, "has the pragma string for %s, which is no array of characters", name);
    if (x->marks & ISALAB_IS_SPECIAL && !has_a_float(x))
        return BAD_INPUT(e, "has the pragma special for %s, which holds no float", name);
    return true;
}

/* It is called n, so that expressions can use it, unless that name is taken. */
static bool add_string_length(prototype *p, error *e) {
    bool is_taken = false;
    for (size_t i = 0; i < p->count; i++)
        is_taken = is_taken || same(p->parameters[i].name.s, "n");
    if (p->count == MAX_PARAMETERS)
        return BAD_INPUT(e, "has %d parameters, and a string's length would be one more", MAX_PARAMETERS);
    p->parameters[p->count++] = (declared_parameter){text_of(is_taken ? "string_length" : "n"),
                                                     {"size_t"},
                                                     .marks = ISALAB_IS_DIMENSION | ISALAB_IS_HIDDEN,
                                                     .type = U64};
    return true;
}

bool assign_roles(prototype *p, error *e) {
    unsigned all_marks = 0;
    size_t rank = 0;
    for (declared_parameter *x = p->parameters; x < p->parameters + p->count; x++) {
        if (!suits_its_pragmas(x, e))
            return false;
        x->marks |= is_dimension(x) ? ISALAB_IS_DIMENSION : 0;
        all_marks |= x->marks;
        if (is_dimension(x) && ++rank > ISALAB_MAX_RANK)
            return BAD_INPUT(e,
                             "has more than %d dimensions; give each integer that is none its range, as in "
                             "'#pragma isalab values(%s, 0..9)'",
                             ISALAB_MAX_RANK, x->name.s);
    }
    if (!(all_marks & ISALAB_IS_ARRAY))
        return BAD_INPUT(e, "has no array");
    return rank || !(all_marks & ISALAB_IS_STRING) || add_string_length(p, e);
}

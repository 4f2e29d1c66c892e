#include "registry/order.h"

enum { MOST_PERMUTED = 4 };

size_t order_count(const argument_order *order, const workload *w) {
    return order->count ? order->count : parameter_count(w);
}

size_t order_source(const argument_order *order, size_t argument) {
    return order->count ? order->source[argument] : argument;
}

static const char *source_name(const workload *w, size_t source) {
    return source == RESULT_POINTER ? "result" : w->parameters[source].name;
}

const char *order_name(const argument_order *order, const workload *w, size_t argument) {
    return source_name(w, order_source(order, argument));
}

/* Those that a list must name: up to the last array or dimension. */
static size_t named_count(const workload *w) {
    size_t count = parameter_count(w);
    while (count > 1 && w->parameters[count - 1].kind != ARRAY && w->parameters[count - 1].kind != DIMENSION)
        count--;
    return count;
}

text order_text(const argument_order *order, const workload *w) {
    text list = {""};
    size_t count = order_count(order, w), added = count - parameter_count(w);
    while (count > named_count(w) + added && order_source(order, count - 1) == count - 1 - added)
        count--;
    for (size_t i = 0; i < count; i++)
        text_join(&list, ",", order_name(order, w, i));
    return list;
}

/* A parameter that is itself called `result` takes that name. SIZE_MAX if there is none. */
static size_t source_named(const workload *w, const char *name) {
    for (size_t i = 0; i < parameter_count(w); i++)
        if (same(name, w->parameters[i].name))
            return i;
    return w->returns && same(name, "result") ? RESULT_POINTER : SIZE_MAX;
}

static bool has_source(const argument_order *order, size_t source) {
    for (size_t i = 0; i < order->count; i++)
        if (order->source[i] == source)
            return true;
    return false;
}

static void add_the_rest(argument_order *order, const workload *w) {
    for (size_t i = 0; i < parameter_count(w); i++)
        if (!has_source(order, i))
            order->source[order->count++] = i;
}

bool order_parse(argument_order *order, const workload *w, const char *list, error *e) {
    const argument_order own = {0};
    text names = text_of("%s", list);
    bool ok = true;
    *order = own;
    for (char *rest = names.s, *name; ok && (name = strsep(&rest, ","));) {
        size_t source = source_named(w, name + strspn(name, " "));
        if ((ok = source != SIZE_MAX && !has_source(order, source)))
            order->source[order->count++] = source;
    }
    for (size_t i = 0; i < named_count(w); i++)
        ok = ok && has_source(order, i);
    add_the_rest(order, w);
    return ok ||
           BAD_INPUT(e, "--args '%s': expected %s in any order, each once%s", list, order_text(&own, w).s,
                     w->returns ? "; add 'result' if the kernel returns its value through a pointer" : "");
}

/* The next of a list in brackets; NULL after the last. */
static char *next_parameter(char **rest) {
    char *item = strsep(rest, ",)");
    return item && *(item += strspn(item, "( ")) ? item : NULL;
}

static bool take_names(argument_order *order, const workload *w, text names) {
    argument_order named;
    if (!order_parse(&named, w, names.s, &(error){0}))
        return false;
    *order = named;
    return true;
}

bool order_by_names(argument_order *order, const workload *w, const char *parameters) {
    text list = text_of("%s", parameters), names = {""};
    for (char *rest = list.s, *item; (item = next_parameter(&rest));)
        text_join(&names, ",", strchr(item, ' ') ? strrchr(item, ' ') + 1 : item + strspn(item, "*"));
    return take_names(order, w, names);
}

typedef enum { ANY_ARRAY, AN_OUTPUT, A_FLOAT, AN_INTEGER } argument_kind;

/* The first of a kind that is not yet in the order; SIZE_MAX if there is none. */
static size_t next_source(const argument_order *order, const workload *w, element_type type,
                          argument_kind wanted) {
    for (size_t i = 0, array = 0; i < parameter_count(w); i++) {
        const parameter *x = &w->parameters[i];
        bool is_output = x->kind == ARRAY && w->arrays[array++].is_output;
        argument_kind kind = is_float(resolved(x->type, type)) ? A_FLOAT : AN_INTEGER;
        if (x->kind == ARRAY || x->kind == POINTER)
            kind = is_output ? AN_OUTPUT : ANY_ARRAY;
        if ((kind == wanted || (kind == AN_OUTPUT && wanted == ANY_ARRAY)) && !has_source(order, i))
            return i;
    }
    return wanted <= AN_OUTPUT && w->returns && !has_source(order, RESULT_POINTER) ? RESULT_POINTER
                                                                                   : SIZE_MAX;
}

/* Where some pointers are const, the others are first taken for outputs. One too many is for the result. */
bool order_by_kinds(argument_order *order, const workload *w, element_type type, const char *parameters) {
    text list = text_of("%s", parameters), names = {""};
    argument_order taken = {0};
    for (char *rest = list.s, *item; (item = next_parameter(&rest));) {
        argument_kind kind = strstr(item, "float") || strstr(item, "double") ? A_FLOAT : AN_INTEGER;
        if (strchr(item, '*'))
            kind = strstr(parameters, "const*") && !strstr(item, "const*") ? AN_OUTPUT : ANY_ARRAY;
        size_t source = next_source(&taken, w, type, kind);
        if (source == SIZE_MAX && kind == AN_OUTPUT)
            source = next_source(&taken, w, type, ANY_ARRAY);
        if (source == SIZE_MAX)
            return false;
        taken.source[taken.count++] = source;
        text_join(&names, ",", source_name(w, source));
    }
    return take_names(order, w, names);
}

static void move(argument_order *order, size_t from, size_t to) {
    size_t moved = order->source[from];
    for (; from != to; from += from < to ? 1 : SIZE_MAX)
        order->source[from] = order->source[from < to ? from + 1 : from - 1];
    order->source[to] = moved;
}

static size_t orders_of(size_t count) {
    size_t all = 1;
    for (size_t i = 2; i <= count; i++)
        all *= i;
    return count <= MOST_PERMUTED ? all : count * count;
}

/* A permutation's number is read in factorial base: each digit picks among the arguments that are left. */
static void rearrange(argument_order *order, size_t number) {
    if (order->count > MOST_PERMUTED)
        move(order, number / order->count, number % order->count);
    else
        for (size_t i = 0; i < order->count; i++) {
            size_t of_the_rest = orders_of(order->count - i - 1);
            move(order, i + number / of_the_rest, i);
            number %= of_the_rest;
        }
}

bool order_at(argument_order *order, const workload *w, size_t number) {
    *order = (argument_order){.count = w->declaration ? parameter_count(w) : named_count(w)};
    for (size_t i = 0; i < order->count; i++)
        order->source[i] = i;
    if (number >= orders_of(order->count) && w->returns) {
        number -= orders_of(order->count);
        order->source[order->count++] = RESULT_POINTER;
    }
    if (number >= orders_of(order->count))
        return false;
    rearrange(order, number);
    add_the_rest(order, w);
    return true;
}

bool order_of_pointers_at(argument_order *order, const workload *w, size_t number) {
    argument_order pointers = {0};
    size_t places[MAX_PARAMETERS + 1];
    for (size_t i = 0; i < order->count; i++)
        if (order->source[i] == RESULT_POINTER || w->parameters[order->source[i]].kind == ARRAY) {
            places[pointers.count] = i;
            pointers.source[pointers.count++] = order->source[i];
        }
    size_t count = pointers.count;
    if (number >= orders_of(count))
        return false;
    rearrange(&pointers, number);
    for (size_t i = 0; i < count; i++)
        order->source[places[i]] = pointers.source[i];
    return true;
}

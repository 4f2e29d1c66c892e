/* Orders of arguments: as text, and by number for a search. */
#include "registry/order.h"

enum { MOST_PERMUTED = 5 };

size_t order_count(const argument_order *order, const workload *w) {
    return order->count ? order->count : parameter_count(w);
}

size_t order_source(const argument_order *order, size_t argument) {
    return order->count ? order->source[argument] : argument;
}

const char *source_name(const workload *w, size_t source) {
    return source == RESULT_POINTER ? "result" : w->parameters[source].name;
}

size_t needed_count(const workload *w) {
    size_t count = parameter_count(w);
    while (count > 1 && w->parameters[count - 1].kind != ARRAY && w->parameters[count - 1].kind != DIMENSION)
        count--;
    return count;
}

text order_text(const argument_order *order, const workload *w) {
    text list = {""};
    size_t count = order_count(order, w), added = count - parameter_count(w);
    while (count > needed_count(w) + added && order_source(order, count - 1) == count - 1 - added)
        count--;
    for (size_t i = 0; i < count; i++)
        text_join(&list, ",", source_name(w, order_source(order, i)));
    return list;
}

/* A parameter that is itself called `result` takes that name. SIZE_MAX if there is none. */
static size_t source_named(const workload *w, const char *name) {
    for (size_t i = 0; i < parameter_count(w); i++)
        if (same(name, w->parameters[i].name))
            return i;
    return w->returns && same(name, "result") ? RESULT_POINTER : SIZE_MAX;
}

bool has_source(const argument_order *order, size_t source) {
    for (size_t i = 0; i < order->count; i++)
        if (order->source[i] == source)
            return true;
    return false;
}

void add_the_rest(argument_order *order, const workload *w) {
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
    for (size_t i = 0; i < needed_count(w); i++)
        ok = ok && has_source(order, i);
    add_the_rest(order, w);
    return ok ||
           BAD_INPUT(e, "--args '%s': expected %s in any order, each once%s", list, order_text(&own, w).s,
                     w->returns ? "; add 'result' if the kernel returns its value through a pointer" : "");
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
    *order = (argument_order){.count = w->declaration ? parameter_count(w) : needed_count(w)};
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

#include "registry/order.h"

size_t parameter_count(const workload *w) {
    size_t count = 0;
    while (count < array_count(w) && !w->arrays[count].is_indirect)
        count++;
    return 1 + count;
}

static const char *source_name(const workload *w, size_t source) {
    return source == 0 ? "n" : source < parameter_count(w) ? w->arrays[source - 1].name : "result";
}

const char *order_name(const argument_order *order, const workload *w, size_t argument) {
    size_t ordered = order->count ? order->count : parameter_count(w);
    if (argument >= ordered)
        return w->more_arguments[argument - ordered];
    size_t source = order->count ? order->source[argument] : argument;
    return source_name(w, source);
}

text order_text(const argument_order *order, const workload *w) {
    text list = {""};
    for (size_t i = 0; i < (order->count ? order->count : parameter_count(w)); i++)
        text_join(&list, ",", order_name(order, w, i));
    return list;
}

static bool is_permutation(const argument_order *order) {
    unsigned seen = 0;
    for (size_t i = 0; i < order->count; i++)
        seen |= 1u << order->source[i];
    return seen == (1u << order->count) - 1;
}

static size_t most_arguments(const workload *w) {
    return parameter_count(w) + (w->judge != NULL);
}

bool order_parse(argument_order *order, const workload *w, const char *list, error *e) {
    const argument_order contract = {0};
    text names = text_of("%s", list);
    char *rest = names.s;
    for (*order = contract; rest && order->count < most_arguments(w); order->count++) {
        rest += strspn(rest, " ");
        const char *name = strsep(&rest, ",");
        size_t *source = &order->source[order->count];
        while (*source < most_arguments(w) && !same(name, source_name(w, *source)))
            ++*source;
    }
    return (!rest && order->count >= parameter_count(w) && is_permutation(order)) ||
           BAD_INPUT(e, "--args '%s': expected %s in any order, each once%s", list,
                     order_text(&contract, w).s,
                     w->judge ? "; add 'result' if the kernel returns its value through a pointer" : "");
}

/* Counts in base `count`, and stops at the numbers whose digits all differ. */
bool order_next(argument_order *order, const workload *w) {
    do {
        size_t digit = order->count;
        while (digit > 0 && ++order->source[digit - 1] == order->count)
            order->source[--digit] = 0;
        if (digit == 0)
            order->count = order->count ? order->count + 1 : parameter_count(w);
    } while (order->count <= most_arguments(w) && !is_permutation(order));
    return order->count <= most_arguments(w);
}

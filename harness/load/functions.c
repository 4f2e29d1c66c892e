#include "load/functions.h"

#include "base/alloc.h"
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    symbol *items;
    size_t count;
} symbol_list;

static symbol_list read_symbols(char *lines) {
    symbol_list list = {0};
    for (char *line; (line = strsep(&lines, "\n"));) {
        symbol s = {0};
        if (sscanf(line, "%20s %zx %500s %500[^\n]", s.kind.s, &s.address, s.name.s, s.parameters.s) >= 3)
            *APPEND(list.items, list.count) = s;
    }
    return list;
}

static bool is_code(const symbol *s, const load_options *o) {
    (void)o;
    return !same(s->kind.s, "data");
}

static bool is_gpu_kernel(const symbol *s, const load_options *o) {
    (void)o;
    return same(s->kind.s, "kernel");
}

static bool is_asked_for(const symbol *s, const load_options *o) {
    return list_matches(o->function, s->name.s);
}

static bool is_namesake(const symbol *s, const load_options *o) {
    return same(s->name.s, o->workload->name);
}

static size_t occurrences(const char *in, char wanted) {
    size_t count = 0;
    for (; *in; in++)
        count += *in == wanted;
    return count;
}

static size_t parameters_of(const symbol *s) {
    return same(s->parameters.s, "()") ? 0 : 1 + occurrences(s->parameters.s, ',');
}

/* The arguments that it must take, as a comma list. A GPU kernel returns its value through one more. */
static text needed_arguments(const symbol *s, const load_options *o) {
    text names = order_text(&o->order, o->workload);
    if (is_gpu_kernel(s, o) && o->workload->returns && o->workload->returns != A_NUMBER_ON_THE_CPU &&
        order_count(&o->order, o->workload) == parameter_count(o->workload))
        text_join(&names, ",", "result");
    return names;
}

static bool has_enough_parameters(const symbol *s, const load_options *o) {
    return !s->parameters.s[0] || parameters_of(s) > occurrences(needed_arguments(s, o).s, ',');
}

static bool has_enough_arrays(const symbol *s, const load_options *o) {
    size_t arrays = 0;
    for (const parameter *x = o->workload->parameters; x->name; x++)
        arrays += x->kind == ARRAY;
    return !s->parameters.s[0] || occurrences(s->parameters.s, '*') >= arrays;
}

/* Keeps those that pass the test, and is true; or if none does, keeps all. */
static bool narrow(symbol_list *list, bool (*passes)(const symbol *, const load_options *),
                   const load_options *o) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (passes(&list->items[i], o))
            list->items[kept++] = list->items[i];
    list->count = kept ? kept : list->count;
    return kept;
}

static text names_of(const symbol_list *list) {
    text names = {""};
    for (size_t i = 0; i < list->count; i++)
        text_join(&names, ", ", list->items[i].name.s);
    return names;
}

static bool choose(symbol_list *list, const load_options *o, error *e) {
    if (!list->count)
        return BAD_INPUT(e,
                         "has no global function; NASM needs a line such as 'global %s', and C one that is "
                         "not static or main",
                         o->function ? o->function : "myKernel");
    if (o->function && !narrow(list, is_asked_for, o) && narrow(list, is_code, o))
        return BAD_INPUT(e, "has no global function '%s', but has %s", o->function, names_of(list).s);
    if (!narrow(list, is_code, o))
        return BAD_INPUT(e, "has %s in a data section; its code belongs under 'section .text'",
                         names_of(list).s);
    if (!o->function && o->reference.given && !o->is_graded)
        narrow(list, is_namesake, o);
    narrow(list, is_gpu_kernel, o);
    narrow(list, has_enough_arrays, o);
    const symbol *first = list->items;
    return narrow(list, has_enough_parameters, o) ||
           BAD_INPUT(e, "has %s%s, whose parameters are too few for the arguments %s", first->name.s,
                     first->parameters.s, needed_arguments(first, o).s);
}

symbol *find_functions(char *lines, const load_options *options, size_t *count, error *e) {
    symbol_list list = read_symbols(lines);
    if (!choose(&list, options, e)) {
        free(list.items);
        list = (symbol_list){0};
    }
    *count = list.count;
    return list.items;
}

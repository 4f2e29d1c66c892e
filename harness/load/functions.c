/* Sorts a project's functions by their prototypes and by what they call. A function that merely looks like a
 * helper is only doubted: it keeps its row if a call shows that it gives the right answer. */
#include "load/functions.h"

#include "base/alloc.h"
#include "load/source.h"
#include <dlfcn.h>
#include <stdlib.h>

#define EACH_USE(use, u)                                                                                     \
    for (const symbol_use *use = (u)->table.uses; use < (u)->table.uses + (u)->table.use_count; use++)
#define EACH_CHOICE(c, list) for (function_choice *c = (list)->items; c < (list)->items + (list)->count; c++)

/* What code that sets up, prints or times a kernel calls, and is called. */
static const char DRIVERS_CALL[] =
    "*printf*,puts,fputs,putchar,fwrite,*scanf,*rand*,clock*,time,gettimeofday,"
    "omp_get_wtime,Query*,_ZNSo*,_ZSt*ostream*,_ZNSt6chrono*";
static const char HELPERS_NAMES[] = "init*,fill*,gen*,reset*,clear*,zero*,print*,show*,check*,verif*,valid*,"
                                    "compar*,test*";

static const char *language(const function_choice *c) {
    return c->unit->language;
}

/* The user has said that this very function is the kernel. */
static bool is_named(const function_choice *c, const load_options *o) {
    return o->function && same(o->function, c->symbol->name);
}

static bool is_inner(const function_choice *c) {
    return strstr(c->unit->inner, text_of(" %s ", c->symbol->link_name).s);
}

bool has_variant_line(const unit *u) {
    EACH_USE (use, u)
        if (same(use->used, "isalab_register"))
            return true;
    return false;
}

/* Whether the function uses any of these link names, itself or through other functions of its file. */
static bool leads_to(const unit *u, const symbol *from, const char *names) {
    word_list reached = {0};
    bool found = false;
    add_word(&reached, from->link_name);
    for (size_t i = 0; i < reached.count && !found; i++)
        EACH_USE (use, u)
            if (same(use->user, reached.items[i])) {
                found = found || list_matches(names, use->used);
                add_word(&reached, use->used);
            }
    free(reached.items);
    return found;
}

/* In CUDA, a host function that launches nothing is likely to be the student's own check on the CPU. */
static bool is_offered(const unit *u, const symbol *s) {
    if (s->kind != A_FUNCTION || list_matches("main,isalab_*", s->name))
        return s->kind == A_GPU_KERNEL;
    return !same(u->language, "cuda") || (!starts_with(s->name, "__") && is_known(&s->interface) &&
                                          leads_to(u, s, "*cudaLaunch*,__cudaPushCallConfiguration"));
}

/* A trial will show which pointers it takes. One that allocates and copies is tried on the host's first. */
static gpu_form likely_form(const unit *u, const symbol *s) {
    if (!same(u->language, "cuda") || s->kind == A_GPU_KERNEL)
        return s->kind == A_GPU_KERNEL ? A_BARE_KERNEL : A_LAUNCHER;
    return leads_to(u, s, "cudaMalloc*") && leads_to(u, s, "cudaMemcpy*,mem*") ? ON_HOST_POINTERS
                                                                               : ON_DEVICE_POINTERS;
}

/* Outside a class, a function with the reference's own name is the only one meant. */
static bool is_asked_for(const unit *u, const symbol *s, const load_options *o) {
    for (const symbol *other = u->table.symbols; other < u->table.symbols + u->table.symbol_count; other++)
        if (!o->function && o->reference.given && !o->is_graded && is_offered(u, other) &&
            same(other->name, o->workload->name))
            return same(s->name, other->name);
    return list_matches(o->function, s->name);
}

/* With --args, the user has said which parameter is which, and only their number must suit. */
static bool takes_given_order(const function_choice *c, const load_options *o) {
    const workload *w = o->workload;
    size_t most = order_count(&o->order, w), least = 1;
    for (const char *at = order_text(&o->order, w).s; *at; at++)
        least += *at == ',';
    const bool adds_result = c->symbol->kind == A_GPU_KERNEL && w->returns &&
                             w->returns != A_NUMBER_ON_THE_CPU && most == parameter_count(w);
    return c->interface->count >= least + adds_result && c->interface->count <= most + adds_result;
}

/* "" unless the function is a kernel of the workload in another of its types. */
static text other_type_hint(const interface *own, const load_options *o, bool on_gpu) {
    for (element_type type = I32; type < TYPE_COUNT; type++) {
        const order_list fitting = takes_type(o->workload, type) && type != o->type
                                       ? orders_that_fit(own, o->workload, type, on_gpu)
                                       : (order_list){.count = 0};
        if (fitting.count && !oddity_of(own, fitting.items, o->workload, type).s[0])
            return text_of("works on %s, not %s", type_names[type], type_names[o->type]);
    }
    return (text){""};
}

static void match_interface(function_choice *c, const load_options *o) {
    const workload *w = o->workload;
    const bool on_gpu = same(language(c), "cuda");
    c->order = o->order;
    if (!c->interface)
        return;
    const order_list fitting = orders_that_fit(c->interface, w, o->type, on_gpu);
    c->standing = (o->order.count ? takes_given_order(c, o) : fitting.count > 0) ? FITS : MISFITS;
    if (c->standing == FITS && !o->order.count)
        c->order = fitting.items[0];
    const text oddity = c->standing == FITS ? oddity_of(c->interface, &c->order, w, o->type)
                                            : other_type_hint(c->interface, o, on_gpu);
    if (c->standing == FITS && !oddity.s[0])
        return;
    c->doubt.is_a_problem = true;
    c->doubt.reason = text_of("has another interface: it is %s, and the reference is %s",
                              c->interface->spelling.s, wanted_interface(w, o->type).s);
    if (oddity.s[0])
        text_append(&c->doubt.reason, "; it %s", oddity.s);
    else if (c->form == A_BARE_KERNEL && w->returns && w->returns != A_NUMBER_ON_THE_CPU)
        text_append(&c->doubt.reason, "; a GPU kernel also takes a pointer to the result, in that type");
}

static void add_functions(choice_list *list, const project *p, const unit *u) {
    const load_options *o = p->options;
    for (const symbol *s = u->table.symbols; s < u->table.symbols + u->table.symbol_count; s++) {
        if (!is_offered(u, s))
            continue;
        function_choice *c = APPEND(list->items, list->count);
        *c = (function_choice){u, s, .interface = is_known(&s->interface) ? &s->interface : NULL,
                               .form = likely_form(u, s)};
        const interface *declared = declaration_of(p, u, s, &c->declarer);
        if (declared && (!c->interface || (s->kind == A_GPU_KERNEL && declared->count == s->interface.count)))
            c->interface = declared;
        c->declarer = c->interface == declared && c->declarer != u ? c->declarer : NULL;
        match_interface(c, o);
    }
}

/* NULL if the function that the use refers to has no entry. */
static function_choice *choice_used(const choice_list *list, const project *p, const unit *u,
                                    const symbol_use *use) {
    const unit *definer = use->is_undefined ? definer_of(p, u, use->used) : u;
    EACH_CHOICE (c, list)
        if (c->unit == definer && same(c->symbol->link_name, use->used))
            return c;
    return NULL;
}

static void rule_out(function_choice *c, bool is_barred, text reason) {
    c->standing = is_barred ? IS_BARRED : IS_NO_KERNEL;
    c->doubt = (kernel_doubt){reason, .is_a_problem = true};
}

static bool calls_as_drivers_do(const function_choice *c) {
    EACH_USE (use, c->unit)
        if (same(use->user, c->symbol->link_name) && list_matches(DRIVERS_CALL, use->used))
            return true;
    return false;
}

/* C that calls a kernel in another language is its driver, as is C that prints or times one in C. Assembly
 * that calls one in C has done no work of its own. */
static void find_delegation(const choice_list *list, const project *p, function_choice *c) {
    const bool is_c = same(language(c), "c"), is_namesake = same(c->symbol->name, p->options->workload->name);
    if (is_c && is_named(c, p->options))
        return;
    EACH_USE (use, c->unit) {
        const unit *definer = use->is_undefined ? definer_of(p, c->unit, use->used) : NULL;
        const function_choice *callee = choice_used(list, p, c->unit, use);
        const bool is_kernel = callee && callee->standing == FITS && !same(language(callee), language(c));
        if (!same(use->user, c->symbol->link_name))
            continue;
        const bool drives_c =
            callee && callee != c && callee->standing == FITS && !is_namesake && calls_as_drivers_do(c);
        if (is_c && (is_kernel || drives_c || (definer && same(definer->language, "cuda")) ||
                     (callee && starts_with(callee->doubt.reason.s, "only calls"))))
            rule_out(c, false, text_of("only calls %s", callee ? callee->symbol->name : "the CUDA code"));
        else if (is_kernel)
            rule_out(c, true,
                     text_of("calls %s, which is the same kernel in C; it must do its own work",
                             callee->symbol->name));
    }
}

/* A name that begins with an underscore is the compiler's, and the linker adds the library that has it. */
static bool is_missing(const project *p, const unit *u, const symbol_use *use) {
    return use->is_undefined && !list_matches("_*,cuda*,omp_*,GOMP_*,isalab_*", use->used) &&
           !definer_of(p, u, use->used) && !dlsym(RTLD_DEFAULT, use->used);
}

static void doubt_for(function_choice *c, text reason, bool is_a_problem) {
    if (c->standing == FITS && !c->doubt.is_a_problem)
        c->doubt = (kernel_doubt){reason, .is_a_problem = is_a_problem};
}

static void find_doubts(const choice_list *list, const project *p, function_choice *c) {
    const workload *w = p->options->workload;
    if (list_matches_any_case(HELPERS_NAMES, c->symbol->name))
        doubt_for(c, text_of("is named like a helper"), false);
    if (c->interface && !w->returns && c->interface->result.form != IS_VOID)
        doubt_for(c, text_of("returns a value, which the reference does not"), false);
    if (calls_as_drivers_do(c))
        doubt_for(c, text_of("prints, reads the clock or draws random numbers"), false);
    if (is_inner(c))
        doubt_for(c, text_of("is static, or is called by other code of its file"), false);
    EACH_USE (use, c->unit) {
        function_choice *callee = choice_used(list, p, c->unit, use);
        if (!same(use->user, c->symbol->link_name))
            continue;
        if (is_missing(p, c->unit, use))
            doubt_for(c, text_of("uses %s, which is defined in no file that could be built", use->used),
                      true);
        else if (callee && callee != c && c->standing == FITS && same(language(callee), language(c)))
            doubt_for(callee, text_of("is called by %s", c->symbol->name), false);
    }
}

/* Files that --load names may be those of different students. */
static bool are_related(const function_choice *a, const function_choice *b, const project *p) {
    if (p->options->is_graded || a->unit == b->unit || b->declarer == a->unit)
        return true;
    EACH_USE (use, b->unit)
        if (use->is_undefined && defined_symbol(&a->unit->table, use->used) &&
            definer_of(p, b->unit, use->used) == a->unit)
            return true;
    return false;
}

/* Whether another function is a better answer to what this one would be the answer to. C beside a kernel in
 * any other language is likely to be its host code. */
static bool has_rival(const choice_list *list, const project *p, const function_choice *c,
                      bool must_be_sure) {
    EACH_CHOICE (other, list) {
        const bool is_alike = same(language(other), language(c));
        const bool is_sure = other->standing == FITS && !other->doubt.reason.s[0];
        if (other != c &&
            (is_alike ? (must_be_sure ? is_sure : other->has_row)
                      : same(language(c), "c") && other->standing != IS_NO_KERNEL) &&
            are_related(c, other, p))
            return true;
    }
    return false;
}

static size_t pointer_count(const interface *own) {
    size_t count = 0;
    for (size_t i = 0; i < own->count && i < COUNT_OF(own->parameters); i++)
        count += own->parameters[i].form == IS_POINTER || own->parameters[i].form == IS_OTHER;
    return count;
}

/* Lower for a function that is more like the reference. */
static size_t unlikeness(const function_choice *c, const workload *w) {
    const size_t own = c->interface->count, wanted = parameter_count(w);
    return (own > wanted ? own - wanted : wanted - own) + (pointer_count(c->interface) ? 0 : 100) +
           (list_matches_any_case(HELPERS_NAMES, c->symbol->name) ? 5 : 0) +
           (w->returns && c->interface->result.form == IS_VOID);
}

static bool has_kernel_beside(const choice_list *list, const function_choice *c) {
    EACH_CHOICE (other, list)
        if (other->unit == c->unit && other->form == A_BARE_KERNEL)
            return true;
    return false;
}

/* A function with another interface is told so if it is assembly that takes an array and that only C calls;
 * or else if nothing has a row in its place, and no other is more like the reference. */
static bool misfit_has_row(const choice_list *list, const project *p, const function_choice *c) {
    if (is_named(c, p->options))
        return true;
    if (!pointer_count(c->interface) || (is_host_function(c->form) && has_kernel_beside(list, c)))
        return false;
    if (same(language(c), "asm") && !is_inner(c))
        return true;
    EACH_CHOICE (other, list)
        if (other->standing == MISFITS && other->form == c->form && same(language(other), language(c)) &&
            are_related(c, other, p) &&
            unlikeness(other, p->options->workload) < unlikeness(c, p->options->workload))
            return false;
    return !has_rival(list, p, c, false);
}

/* A source that includes another has its functions too, and C++ may have two of one name. */
static bool is_a_repeat(const choice_list *list, const project *p, const function_choice *c) {
    EACH_CHOICE (other, list) {
        if (other == c || other->standing != FITS || !same(other->symbol->name, c->symbol->name))
            continue;
        if (other->unit == c->unit ? !other->doubt.is_a_problem && (c->doubt.is_a_problem || other < c)
                                   : is_included(p, other->unit) && !is_included(p, c->unit))
            return true;
    }
    return false;
}

static void give_rows(const choice_list *list, const project *p) {
    EACH_CHOICE (c, list) {
        if (c->standing == FITS && is_a_repeat(list, p, c))
            rule_out(c, false, text_of("repeats another function of that name"));
        c->has_row = c->standing == FITS || c->standing == IS_BARRED;
    }
    EACH_CHOICE (c, list) {
        if (c->standing == MISFITS)
            c->has_row = misfit_has_row(list, p, c);
        if (c->standing == FITS && c->doubt.reason.s[0])
            c->doubt.may_be_a_helper = has_rival(list, p, c, true);
    }
    EACH_CHOICE (c, list)
        if (c->standing == FITS && !c->doubt.may_be_a_helper && !c->doubt.is_a_problem)
            c->doubt = (kernel_doubt){0};
}

/* A host function that fits stands for the kernels that it launches. Another file may have a namesake of
 * one. */
static void rule_out_its_kernels(const choice_list *list, const function_choice *host) {
    EACH_CHOICE (c, list)
        if (c->form == A_BARE_KERNEL && leads_to(host->unit, host->symbol, c->symbol->link_name) &&
            (c->unit == host->unit || !defined_symbol(&host->unit->table, c->symbol->link_name)))
            rule_out(c, false, text_of("is launched by %s", host->symbol->name));
}

/* The others had entries only so that calls of them were seen. */
static void keep_those_asked_for(choice_list *list, const load_options *o) {
    size_t kept = 0;
    EACH_CHOICE (c, list)
        if (is_asked_for(c->unit, c->symbol, o))
            list->items[kept++] = *c;
    list->count = kept;
}

choice_list choose_functions(const project *p) {
    enum { LEVELS_OF_DRIVERS = 3 };
    const load_options *o = p->options;
    choice_list list = {0};
    for (const unit *u = p->units; u < p->units + p->count && o->workload; u++)
        if (!u->is_the_courses && !is_header(u->path) && !has_variant_line(u))
            add_functions(&list, p, u);
    for (int level = 0; level < LEVELS_OF_DRIVERS; level++)
        EACH_CHOICE (c, &list)
            find_delegation(&list, p, c);
    keep_those_asked_for(&list, o);
    EACH_CHOICE (c, &list)
        if (o->is_graded && o->reference.given && same(c->symbol->name, o->workload->name) &&
            defines_alike(c->unit->path, c->symbol->name, o->reference.definition))
            rule_out(c, false, text_of(IS_THE_REFERENCE));
    EACH_CHOICE (c, &list)
        if (is_host_function(c->form) && c->standing == FITS && !c->doubt.is_a_problem)
            rule_out_its_kernels(&list, c);
    EACH_CHOICE (c, &list)
        find_doubts(&list, p, c);
    give_rows(&list, p);
    return list;
}

error why_no_kernel(const unit *u, const load_options *o) {
    text functions = {""}, data = {""};
    error e;
    for (const symbol *s = u->table.symbols; s < u->table.symbols + u->table.symbol_count; s++)
        if (is_offered(u, s) || (s->kind == SOME_DATA && same(u->language, "asm")))
            text_join(s->kind == SOME_DATA ? &data : &functions, ", ", s->name);
    if (u->complaint.s[0] && (u->is_partial || !functions.s[0]))
        error_set(&e, EXIT_FAILED, "did not build: %s", u->complaint.s);
    else if (!o->workload)
        error_set(&e, EXIT_USAGE,
                  "has no VARIANT line; say what it is with --as WORKLOAD:TYPE, as in --as %s:i32",
                  workload_at(0)->name);
    else if (functions.s[0] && o->function)
        error_set(&e, EXIT_USAGE, "has no global function '%s', but has %s", o->function, functions.s);
    else if (functions.s[0])
        error_set(&e, EXIT_USAGE, "has no kernel, but only %s", functions.s);
    else if (data.s[0])
        error_set(&e, EXIT_USAGE, "has %s in a data section; its code belongs under 'section .text'", data.s);
    else if (same(u->language, "cuda"))
        error_set(&e, EXIT_USAGE,
                  "has no __global__ function, or only templates of them that nothing launches");
    else
        error_set(
            &e, EXIT_USAGE,
            "has no global function; NASM needs a line such as 'global %s', and C one that is not static "
            "or main",
            o->function ? o->function : "myKernel");
    return e;
}

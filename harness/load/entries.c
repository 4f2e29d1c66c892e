/* Links the files that have kernels, and decides which of the other files get a row that says why not. */
#include "load/entries.h"

#include "base/alloc.h"
#include "load/functions.h"
#include <stdlib.h>

static const load_options *given;
static project compiled;
static kernel_file *files;
static size_t file_count;

static kernel_file entry_for(const unit *u) {
    kernel_file file = {u->path,
                        u->problem,
                        u->cc,
                        u->cflags,
                        u->setting,
                        isa_of_file(u->path, given),
                        .checksum = u->checksum};
    if (u->is_partial)
        file.warning =
            text_of("a function that takes an array did not build, and was left out: %s", u->complaint.s);
    if (u->is_unfenced)
        text_join(&file.warning, "; ", "non-temporal stores with no sfence, which another core may see late");
    return file;
}

static void add_function(kernel_file built, const function_choice *c, function_addresses at) {
    const word_list linked = built.companions;
    built.companions = (word_list){0};
    for (size_t i = 0; i < linked.count; i++)
        add_word(&built.companions, linked.items[i]);
    if (c->declarer && !c->declarer->is_the_courses)
        add_word(&built.companions, c->declarer->path);
    built.function = new_text("%s", c->symbol->name);
    built.interface = c->interface;
    built.real.address = at.real;
    built.simulated.address = at.simulated;
    built.launch = (launch_plan){
        c->form, given->launch, .block = {1, 1, 1},
        .axes = {{THE_LONGEST_ARRAY, .threads_each = 1}, {.covers = ONE_BLOCK}, {.covers = ONE_BLOCK}}};
    built.doubt = c->doubt;
    built.is_left_out = !c->has_row;
    if (c->standing != FITS || (is_broken(&built) && c->doubt.is_a_problem))
        error_set(&built.problem, EXIT_FAILED, "%s", c->doubt.reason.s);
    built.order = c->order;
    *APPEND(files, file_count) = built;
}

/* Coursework gets an entry for each of its functions, and is linked if any of them is to be called. */
static void add_functions(const unit *u, const choice_list *choices) {
    kernel_file built = entry_for(u);
    word_list called = {0};
    for (const function_choice *c = choices->items; c < choices->items + choices->count; c++)
        if (c->unit == u && c->standing == FITS)
            add_word(&called, c->symbol->link_name);
    function_addresses *addresses = allocate(called.count + 1, sizeof *addresses), *next = addresses;
    if (called.count)
        project_link(&compiled, u, &built, &called, addresses);
    for (const function_choice *c = choices->items; c < choices->items + choices->count; c++)
        if (c->unit == u)
            add_function(built, c, c->standing == FITS ? *next++ : (function_addresses){0});
    free(built.companions.items);
    free(addresses);
    free(called.items);
}

static bool declarations_are_right(kernel_file *file) {
    variant v;
    for (size_t i = 0; i < file->count; i++)
        if (!variant_resolve(&v, &file->declarations[i], file->isa, &file->problem))
            return false;
    return true;
}

static void add_declaring_file(const unit *u) {
    kernel_file built = entry_for(u);
    project_link(&compiled, u, &built, &(word_list){0}, &(function_addresses){0});
    if (!is_broken(&built) && !built.count)
        built.problem = why_no_kernel(u, &(load_options){0});
    if (is_broken(&built) || !declarations_are_right(&built))
        built.count = 0;
    *APPEND(files, file_count) = built;
}

/* Whether a file that has no row of its own can do without. Under --load it must serve another. A student's
 * file can if its language has a row, and C can beside any. */
static bool is_spare(const unit *u, const choice_list *choices) {
    const char *language = u->language;
    if (u->problem.status != EXIT_DONE)
        return is_included(&compiled, u);
    for (const function_choice *c = choices->items; c < choices->items + choices->count; c++)
        if (c->has_row && (c->unit == u || c->declarer == u))
            return true;
    if (u->is_partial && !u->has_main)
        return false;
    for (const kernel_file *file = files; file < files + file_count; file++)
        if (!file->is_left_out &&
            (given->is_graded ? same(language, "c") || same(language, language_of(file->path))
                              : has_word(&file->companions, u->path)))
            return true;
    return false;
}

/* What its code does says more than that it has no kernel. */
static error problem_without_kernel(const unit *u, const choice_list *choices) {
    error e = u->problem.status != EXIT_DONE ? u->problem : why_no_kernel(u, given);
    for (const function_choice *c = choices->items; c < choices->items + choices->count; c++)
        if (c->unit == u && same(c->doubt.reason.s, IS_THE_REFERENCE) && !u->is_partial)
            error_set(&e, EXIT_FAILED, IS_THE_REFERENCE);
    return e;
}

/* Files that did not build come first, and C last, since each row may spare the files after it theirs. */
static void add_files_without_kernels(const choice_list *choices) {
    for (int turn = 0; turn < 3; turn++)
        for (const unit *u = compiled.units; u < compiled.units + compiled.count; u++) {
            const int own_turn = u->problem.status != EXIT_DONE ? 0 : same(u->language, "c") ? 2 : 1;
            const bool is_header_in_use = is_header(u->path) && (given->is_graded || file_count);
            if (own_turn != turn || u->is_the_courses || has_variant_line(u) || is_header_in_use)
                continue;
            kernel_file file = entry_for(u);
            file.problem = problem_without_kernel(u, choices);
            file.is_left_out = is_spare(u, choices);
            file.doubt.reason = text_of("%s", file.problem.text);
            if (!file.is_left_out || u->problem.status != EXIT_DONE || u->is_partial)
                *APPEND(files, file_count) = file;
        }
}

static size_t place_given(const kernel_file *file) {
    size_t place = 0;
    while (place < given->paths.count && given->paths.items[place] != file->path)
        place++;
    return place;
}

/* Keeps the order within each file. */
static void sort_as_given(void) {
    for (size_t i = 1; i < file_count; i++)
        for (size_t k = i; k > 0 && place_given(&files[k - 1]) > place_given(&files[k]); k--) {
            const kernel_file file = files[k];
            files[k] = files[k - 1];
            files[k - 1] = file;
        }
}

kernel_file *make_entries(const load_options *options, size_t *count) {
    given = options;
    compiled = project_compile(options);
    const choice_list choices = choose_functions(&compiled);
    for (const unit *u = compiled.units; u < compiled.units + compiled.count; u++)
        if (has_variant_line(u) && !u->is_the_courses)
            add_declaring_file(u);
        else
            add_functions(u, &choices);
    add_files_without_kernels(&choices);
    sort_as_given();
    free(choices.items);
    *count = file_count;
    return files;
}

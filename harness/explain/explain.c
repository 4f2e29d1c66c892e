/* Chooses the kernels to explain, and adds their source lines to what was found. */
#include "explain/parts.h"

#include "base/files.h"
#include "base/program.h"
#include "registry/library.h"
#include <stdlib.h>
#include <sys/stat.h>

bool is_explained(const plan *p, const group *g) {
    const problem *own = &g->problem;
    for (const group *other = p->groups; other < p->groups + p->count; other++)
        if (other->problem.workload == own->workload && other->problem.case_name == own->case_name &&
            other->problem.type == own->type && other->problem.n > own->n)
            return false;
    return !own->shape_is_given && !own->digest;
}

bool can_be_explained(const group *g, const cell *c, const check_result checks[]) {
    verdict checked = checks[variant_index(c->variant)].verdict;
    for (const cell *earlier = g->cells; earlier < c; earlier++)
        if (earlier->variant == c->variant)
            return false;
    return checked == PASS || (checked == SKIP && c->variant->on_gpu);
}

/* A source that was edited after the build no longer has the program's lines. */
static bool is_newer_than_the_program(const char *path) {
    struct stat source, program;
    return stat(path, &source) != 0 || stat(program_path(), &program) != 0 ||
           source.st_mtime > program.st_mtime;
}

static text line_of(const char *path, long number) {
    char *contents = read_stream(fopen(path, "re"), NULL);
    const char *at = contents ? after_byte_order_mark(contents) : "";
    for (; *at && number > 1; number--)
        at += line_length(at);
    at += strspn(at, " \t");
    text line = text_of("%.*s", (int)strcspn(at, "\r\n"), at);
    free(contents);
    return is_utf8(line.s) ? line : (text){""};
}

/* A user's file was built in a scratch folder, so the path that objdump has for it may be gone. A line of
 * assembly would only repeat its instruction. */
static void add_source(text *place, text *source, const variant *v, const char *reference_path) {
    const char *colon = strrchr(place->s, ':'), *own = v->file ? v->file->path : reference_path;
    if (!colon)
        return;
    text path = text_of("%.*s", (int)(colon - place->s), place->s);
    long number = atol(colon + 1);
    bool is_own = own && same(file_name(path.s), file_name(own));
    if (!same(v->declared->language, "asm") && (is_own || !is_newer_than_the_program(path.s)))
        *source = line_of(is_own ? own : path.s, number);
    *place = text_of("%s:%ld", file_name(path.s), number);
}

/* The counts are of a whole call, so each of its functions has their figures. */
static void explain_on_gpu(profile_list *list, const group *g, const variant *v,
                           const explain_setting *setting) {
    const size_t first = list->count - 1;
    profile counted = list->items[first];
    const launch_shape launch = can_be_simulated(v) ? count_gpu_lines(&counted, g, v, setting->calls)
                                                    : (launch_shape){.shared_bytes = 0};
    explain_gpu_kernel(list, v, setting, launch);
    for (profile *p = list->items + first; p < list->items + list->count; p++) {
        memcpy(p->figures + SECTORS_PER_REQUEST, counted.figures + SECTORS_PER_REQUEST,
               (FIGURE_COUNT - SECTORS_PER_REQUEST) * sizeof *p->figures);
        p->words[COUNTED_SIZE] = counted.words[COUNTED_SIZE];
    }
    profile *last = &list->items[list->count - 1];
    last->source_lines = counted.source_lines;
    last->source_line_count = counted.source_line_count;
    if (counted.words[PROFILE_NOTE].s[0])
        text_join(&last->words[PROFILE_NOTE], " ", counted.words[PROFILE_NOTE].s);
    for (size_t i = 0; i < last->source_line_count; i++)
        add_source(&last->source_lines[i].place, &last->source_lines[i].source, v, NULL);
}

void explain_kernel(profile_list *list, const group *g, const variant *v, const explain_setting *setting) {
    profile *p = profile_add(list, v->workload->name, g->problem.case_name, type_names[v->type], v->name);
    if (v->on_gpu) {
        explain_on_gpu(list, g, v, setting);
        return;
    }
    explain_cpu_kernel(p, g, v, setting->calls);
    for (size_t i = 0; i < p->line_count; i++)
        add_source(&p->lines[i].place, &p->lines[i].source, v, setting->reference);
}

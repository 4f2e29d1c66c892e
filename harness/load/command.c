/* Writes a command line of `isalab check`. */
#include "load/command.h"

#include "base/program.h"
#include "workload/shape.h"

static void flag(FILE *out, const char *name, const char *value) {
    fprintf(out, " --%s", name);
    write_shell_word(out, value);
}

/* Loaded alone, a file's kernels have their own names again, and need none unless they are several. */
static void write_selection(FILE *out, const check_command *c) {
    const load_options *load = c->load;
    const variant *v = c->variant;
    const workload *w = v->workload;
    if (is_emulated(v->isa))
        flag(out, "isa", v->isa->name);
    if (load->reference.given)
        flag(out, "reference", load->reference.given);
    if (load->include)
        flag(out, "include", load->include);
    if (v->file)
        flag(out, "load", c->path_of ? c->path_of(v->file->path).s : v->file->path);
    for (size_t i = 0; v->file && i < v->file->companions.count; i++)
        flag(out, "load",
             c->path_of ? c->path_of(v->file->companions.items[i]).s : v->file->companions.items[i]);
    if (v->launch.form == A_BARE_KERNEL && v->launch.given)
        flag(out, "launch", v->launch.given);
    if (v->file && v->file->cc)
        flag(out, "cc", v->file->cc);
    if (v->file && v->file->cflags)
        flag(out, "cflags", v->file->cflags);
    for (const char *at = v->file ? v->file->setting : NULL; at;
         at = strchr(at, ' ') ? strchr(at, ' ') + 1 : NULL)
        fprintf(out, " -D %.*s", (int)strcspn(at, " "), at);
    if (!v->file || !v->file->function) {
        flag(out, "workload", w->name);
        flag(out, "type", type_names[v->type]);
        if (!v->file || v->file->count > 1)
            flag(out, "variant", v->declared->name);
        return;
    }
    flag(out, "as", text_of("%s:%s:%s", w->name, type_names[v->type], v->file->function).s);
    if (v->abi != v->isa->conventions)
        flag(out, "abi", v->abi->name);
    if (!same(order_text(&v->order, w).s, order_text(&(argument_order){0}, w).s) ||
        !same(order_text(&v->order, w).s, order_text(&v->file->order, w).s))
        flag(out, "args", order_text(&v->order, w).s);
}

void write_check_command(FILE *out, const check_command *c) {
    const variant *v = c->variant;
    const scenario *s = c->scenario;
    write_shell_word(out, c->program);
    fputs(" check", out);
    write_selection(out, c);
    if (c->unconfined)
        fputs(" --unconfined", out);
    if (v->on_gpu && c->run->calls.simulates)
        fputs(" --simulate", out);
    if (v->workload->cases[1] && s->case_name)
        flag(out, "case", s->case_name);
    if (s->shape.rank)
        flag(out, "shape", shape_text(&s->shape).s);
    if (c->run->selection.file.path && s->case_name)
        flag(out, "tasks", c->run->selection.file.path);
    if (c->run->calls.seed != DEFAULT_SEED)
        fprintf(out, " --seed %u", c->run->calls.seed);
    if (c->run->calls.call_limit > 0)
        fprintf(out, " --call-limit %g", c->run->calls.call_limit);
    if (s->block != v->block)
        fprintf(out, " --block %d", s->block);
    flag(out, "call", scenario_text(s, v->workload).s);
    fputc('\n', out);
}

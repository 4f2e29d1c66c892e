/* Writes the code that describes a reference to the harness, and the header that kernels include. */
#include "prototype/generate.h"

/* The result comes after the parameters. */
static const declared_parameter *parameter_at(const prototype *p, size_t number) {
    return number < p->count ? &p->parameters[number] : &p->function;
}

static size_t argument_count(const prototype *p) {
    return p->count - (p->count && p->parameters[p->count - 1].marks & ISALAB_IS_HIDDEN);
}

/* So that the compiler's messages point into the reference. */
static void write_line_marker(FILE *out, const prototype *p, int line) {
    fprintf(out, "#line %d %s\n", line, p->file.s);
}

static void write_string(FILE *out, const char *plain) {
    fputc('"', out);
    for (const char *c = plain; *c; c++)
        fprintf(out, strchr("\"\\?", *c) ? "\\%c" : "%c", *c);
    fputs("\", ", out);
}

void write_types(FILE *out, const prototype *p) {
    for (size_t i = 0; i <= p->count; i++) {
        write_line_marker(out, p, parameter_at(p, i)->line);
        fprintf(out, "%s *" TYPE_VARIABLE "%zu;\n", parameter_at(p, i)->spelling.s, i);
    }
}

/* Each integer is a long long here, so that h * w does not overflow, and n - 6 may be negative. */
static void write_evaluator(FILE *out, const prototype *p) {
    fputs("static double isalab_evaluate(size_t isalab_of, int isalab_fact, const long long isalab_values[]) "
          "{\n",
          out);
    for (size_t i = 0; i < p->count; i++)
        if (!is_array(&p->parameters[i]))
            fprintf(out, "const long long %s = isalab_values[%zu];\n", p->parameters[i].name.s, i);
    for (size_t i = 0; i <= p->count; i++)
        for (int fact = 0; fact < ISALAB_FACTS; fact++) {
            const expression *stated = &parameter_at(p, i)->facts[fact];
            if (!stated->spelling.s[0])
                continue;
            write_line_marker(out, p, stated->line);
            fprintf(out, "if (isalab_of == %zu && isalab_fact == %d) return (%s);\n", i, fact,
                    stated->spelling.s);
        }
    fputs("return 0;\n}\n", out);
}

/* A scalar is the first bytes of its word. The volatile pointer keeps the function from being inlined, so
 * that this calls the very code that is timed. */
static void write_call(FILE *out, const prototype *p, int stage) {
    const declared_stage *s = &p->stages[stage];
    const char *result = p->function.spelling.s;
    write_line_marker(out, p, p->function.line);
    fprintf(out, "if (isalab_stage == %d) { __typeof__(%s) *volatile isalab_f = %s; ", stage, s->name.s,
            s->name.s);
    if (stage == ISALAB_ITSELF && !(p->function.marks & ISALAB_IS_VOID))
        fprintf(out, "%s isalab_returned = ", result);
    fputs("isalab_f(", out);
    for (size_t i = 0; i < argument_count(p); i++)
        if (is_array(&p->parameters[i]))
            fprintf(out, "%s(void *)isalab_words[%zu]", i ? ", " : "", i);
        else
            fprintf(out, "%s((union { uint64_t word; %s value; }){isalab_words[%zu]}).value", i ? ", " : "",
                    p->parameters[i].spelling.s, i);
    if (s->takes_result != NO_RESULT)
        fprintf(out, ", %s(%s *)isalab_result", s->takes_result == BY_VALUE ? "*" : "", result);
    fputs("); ", out);
    if (stage == ISALAB_ITSELF && !(p->function.marks & ISALAB_IS_VOID))
        fputs("__builtin_memcpy(isalab_result, &isalab_returned, sizeof isalab_returned); ", out);
    fputs("}\n", out);
}

static void write_parameter(FILE *out, const declared_parameter *x) {
    unsigned stated = 0;
    for (int fact = 0; fact < ISALAB_FACTS; fact++)
        stated |= x->facts[fact].spelling.s[0] ? 1u << fact : 0;
    fputc('{', out);
    write_string(out, x->name.s);
    write_string(out, x->spelling.s);
    write_string(out, x->facts[ISALAB_LENGTH].spelling.s);
    write_string(
        out,
        stated >> ISALAB_LOW & 1
            ? text_of("from %s to %s", x->facts[ISALAB_LOW].spelling.s, x->facts[ISALAB_HIGH].spelling.s).s
            : "");
    fprintf(out, "%u, %u, %u, {%zu, %zu, (const isalab_field[]){", x->type, x->marks, stated, x->bytes,
            x->field_count);
    for (const declared_field *f = x->fields; f < x->fields + x->field_count; f++) {
        fputc('{', out);
        write_string(out, f->name);
        fprintf(out, "%u, %zu, %u}, ", f->type, f->offset, f->marks);
    }
    fputs("{0}}}},\n", out);
}

void write_description(FILE *out, const prototype *p) {
    write_evaluator(out, p);
    fputs("static void isalab_call(int isalab_stage, const uint64_t isalab_words[], void *isalab_result) {\n",
          out);
    for (int stage = 0; stage < ISALAB_STAGES; stage++)
        if (p->stages[stage].name.s[0])
            write_call(out, p, stage);
    fputs("}\nstatic const isalab_parameter isalab_parameters[] = {\n", out);
    for (size_t i = 0; i < p->count; i++)
        write_parameter(out, &p->parameters[i]);
    fputs("};\nstatic const isalab_reference isalab_described = {", out);
    write_string(out, p->function.name.s);
    fprintf(out, "%s, ", p->file.s);
    write_string(out, p->declaration.s);
    fprintf(out, "%s, ISALAB_TYPE, ISALAB_BUILD, (void (*)(void))%s, {", p->about.s[0] ? p->about.s : "0",
            p->function.name.s);
    for (int stage = 0; stage < ISALAB_STAGES; stage++)
        fprintf(out, p->stages[stage].name.s[0] ? "\"%s\", " : "0, ", p->stages[stage].name.s);
    fputs("}, isalab_call,\n", out);
    write_parameter(out, &p->function);
    fprintf(out, "%zu, isalab_parameters, isalab_evaluate, %zu, (const double[]){", p->count,
            p->literal_count);
    for (size_t i = 0; i < p->literal_count; i++)
        fprintf(out, "%a, ", p->literals[i]);
    fprintf(out, "0}, %d, {%zu, %zu, %zu}};\n", p->is_product, p->matrices[0], p->matrices[1],
            p->matrices[2]);
    fputs("__attribute__((constructor)) static void isalab_announce(void) {\n"
          "isalab_register_reference(&isalab_described);\n}\n",
          out);
}

static void write_parameter_types(FILE *out, const prototype *p, bool on_gpu) {
    for (const declared_parameter *x = p->parameters; x < p->parameters + argument_count(p); x++)
        fprintf(out, "%s%s%s%s", x > p->parameters ? ", " : "",
                is_array(x) && x->marks & ISALAB_IS_CONST ? "const " : "",
                portable_spelling(x->spelling.s, on_gpu), is_array(x) ? " *" : "");
}

void write_header(FILE *out, const prototype *p) {
    const char *name = p->function.name.s, *result = p->function.spelling.s;
    fprintf(out, "// Generated from the reference %s\n#pragma once\n#include <isalab/variant.h>\n%s",
            p->declaration.s, p->type_definitions);
    for (size_t i = 0; i <= p->count; i++)
        if (parameter_at(p, i)->field_count)
            fprintf(out, "static_assert(sizeof(%s) == %zu, \"the reference packs this type\");\n",
                    parameter_at(p, i)->spelling.s, parameter_at(p, i)->bytes);
    fprintf(out, "#define ISALAB_SIGNATURE_%s(T, isalab_kernel) %s isalab_kernel(", name,
            portable_spelling(result, false));
    write_parameter_types(out, p, false);
    fprintf(out, ")\n#define ISALAB_SIGNATURE_%s_GPU(T, isalab_kernel) int isalab_kernel(", name);
    write_parameter_types(out, p, true);
    if (!same(result, "void"))
        fprintf(out, ", %s *", portable_spelling(result, true));
    fputs(", const isalab_gpu *)\n", out);
}

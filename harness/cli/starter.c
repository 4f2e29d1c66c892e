#include "cli/starter.h"

#include "reference/size.h"
#include "registry/call.h"

static const char *c_type(const variant *v, size_t number) {
    const reference *r = v->workload->reference;
    element_type type =
        number == THE_FUNCTION(r) ? v->workload->result_type : v->workload->parameters[number].type;
    const char *spelling = described_parameter(r, number)->spelling;
    return type == SAME_TYPE && !same(spelling, "void") ? c_type_names[v->type]
           : same(spelling, "_Bool")                    ? "bool"
                                                        : spelling;
}

static text meaning(const variant *v, size_t number) {
    const reference *r = v->workload->reference;
    const parameter *x = &v->workload->parameters[number];
    const char *type = type_names[resolved(x->type, v->type)];
    if (x->kind != ARRAY)
        return text_of("%s, %s", type, x->kind == DIMENSION ? "a dimension" : "a value");
    const char *use = r->traits.arrays[number].is_also_read ? "read and written"
                      : r->traits.arrays[number].is_output  ? "written"
                                                            : "read";
    return text_of("the address of an array of %s, which is %s", type, use);
}

static void write_contract(FILE *out, const char *comment, const variant *v) {
    const reference *r = v->workload->reference;
    fprintf(out, "%s To do as the reference does: %s\n%s\n", comment, r->described->declaration, comment);
    for (size_t d = 0; d < r->rank; d++)
        fprintf(out, "%s %s may be any %s from %zu.\n", comment,
                v->workload->parameters[r->dimensions[d]].name,
                extent_multiple(r, d) > 1 ? text_of("multiple of %zu", extent_multiple(r, d)).s : "number",
                least_extent(r, d));
    fprintf(out, "%s The arrays do not overlap, and are aligned to their elements and no further.\n",
            comment);
}

/* Neighbours in a row are written as a range. */
static text registers_text(register_set set) {
    text list = {""};
    for (int first = 0, last; first < REGISTER_COUNT; first = last + 1) {
        bool is_numbered = strpbrk(isa_register_name(first).s, "0123456789");
        for (last = first;
             is_numbered && last + 1 < REGISTER_COUNT && set & REGISTER(first) && set & REGISTER(last + 1);)
            last++;
        if (set & REGISTER(first))
            text_join(&list, ", ",
                      text_of(last > first ? "%s to %s" : "%s", isa_register_name(first).s,
                              isa_register_name(last).s)
                          .s);
    }
    return list;
}

static void write_register_map(FILE *out, const char *comment, const variant *v) {
    arguments a;
    element_type result = result_type_of(v);
    locate_arguments(&a, v);
    fprintf(out, "%s\n%s Arguments, in %s. Bits above a narrow one's lowest 32 are garbage.\n", comment,
            comment, v->abi->title);
    for (size_t i = 0; i < a.list.count; i++)
        fprintf(out, "%s   %-12s %-10s %s\n", comment, argument_place(&a, i).s,
                v->workload->parameters[i].name, meaning(v, i).s);
    if (v->workload->judge)
        fprintf(out, "%s The result, an %s, goes in %s.\n", comment, type_names[result],
                isa_register_part(is_float(result) ? FIRST_VECTOR : 0, type_size(result)).s);
    fprintf(out, "%s To preserve: %s, and the stack pointer. All other registers start as garbage.\n\n",
            comment, registers_text(v->abi->saved).s);
}

/* Outside the tree a file needs no VARIANT line, and so also assembles in a course's own project. */
static void write_assembly(FILE *out, const variant *v) {
    const workload *w = v->workload;
    bool is_nasm = same(ISA_ASSEMBLY, ".asm");
    const char *comment = is_nasm ? ";" : "//";
    write_contract(out, comment, v);
    write_register_map(out, comment, v);
    if (w->reference->is_users)
        fprintf(out, is_nasm ? "section .text\nglobal %s_%s\n%s_%s:\n" : ".text\n.global %s_%s\n%s_%s:\n",
                w->name, v->name, w->name, v->name);
    else
        fprintf(out, "%s\n\nVARIANT %s, %s, %s, \"\"%s\n",
                is_nasm ? "%include \"variant.inc\"" : "#include \"variant_aarch64.inc\"", w->name,
                type_names[v->type], v->name,
                v->abi == conventions ? "" : text_of(", abi=%s", v->abi->name).s);
    fprintf(out, "    %s The loop goes here.\n    ret\n", comment);
}

/* With types, as in a declaration, or without, as in a call. */
static void write_parameters(FILE *out, const variant *v, bool with_types) {
    for (size_t i = 0; i < parameter_count(v->workload); i++) {
        const isalab_parameter *x = described_parameter(v->workload->reference, i);
        fputs(i ? ", " : "", out);
        if (with_types)
            fprintf(out, "%s%s %s", x->is_array && x->is_const ? "const " : "", c_type(v, i),
                    x->is_array ? "*" : "");
        fputs(x->name, out);
    }
}

static void write_variant_line(FILE *out, const variant *v, const char *function) {
    fprintf(out,
            "\n// The workload, the type, the name, the CPU flags that it needs, and the "
            "function.\nVARIANT(%s, %s, %s, \"\", %s);\n",
            v->workload->name, type_names[v->type], v->name, function);
}

static void write_c(FILE *out, const variant *v) {
    const workload *w = v->workload;
    write_contract(out, "//", v);
    fprintf(out, "#include <isalab/%s.h>\n\nstatic %s %s_%s(", w->name, c_type(v, THE_FUNCTION(w->reference)),
            w->name, v->name);
    write_parameters(out, v, true);
    fprintf(out, ") {\n    // The loop goes here.\n%s}\n", w->judge ? "    return 0;\n" : "");
    write_variant_line(out, v, text_of("%s_%s", w->name, v->name).s);
}

static void write_cuda(FILE *out, const variant *v) {
    const workload *w = v->workload;
    text result = w->judge ? text_of(", %s *returned", c_type(v, THE_FUNCTION(w->reference))) : (text){""},
         threads = {""};
    for (size_t d = 0; d < w->reference->rank; d++)
        text_join(&threads, " * ",
                  text_of(d ? "%s" : "size_t(%s)", w->parameters[w->reference->dimensions[d]].name).s);
    write_contract(out, "//", v);
    fprintf(out, "#include \"grid.cuh\"\n#include <isalab/%s.h>\n\nstatic __global__ void %s_%s(", w->name,
            w->name, v->name);
    write_parameters(out, v, true);
    fprintf(out,
            "%s) {\n    // The work of thread blockIdx.x * blockDim.x + threadIdx.x goes here. The last "
            "block may have threads\n    // to spare.\n}\n\n",
            result.s);
    fprintf(out,
            "// The pointers are on the GPU%s. Queue all work on gpu->stream, and do not wait.\nstatic int "
            "launch(",
            w->judge ? ", and *returned holds garbage" : "");
    write_parameters(out, v, true);
    fprintf(out,
            "%s, const isalab_gpu *gpu) {\n    %s_%s<<<blocks_for(%s, gpu->block), gpu->block, 0, "
            "gpu->stream>>>(",
            result.s, w->name, v->name, threads.s);
    write_parameters(out, v, false);
    fprintf(out, "%s);\n    return cudaGetLastError();\n}\n", w->judge ? ", returned" : "");
    write_variant_line(out, v, "launch");
}

void write_starter(FILE *out, const variant *v, const char *language) {
    (same(language, "asm") ? write_assembly : same(language, "c") ? write_c : write_cuda)(out, v);
}

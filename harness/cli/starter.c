/* Writes an empty kernel for a reference, with comments that say where each argument arrives. */
#include "cli/starter.h"

#include "calling/arguments.h"
#include "workload/dimensions.h"

static const char *c_type(const variant *v, const parameter *x, bool on_gpu) {
    return x->type == SAME_TYPE && !same(x->spelling, "void") ? c_type_names[v->type]
                                                              : portable_spelling(x->spelling, on_gpu);
}

/* "f32", or "rgb (6 bytes: u16 r at 0, ...)" */
static text elements_text(const variant *v, size_t array, const char *spelling) {
    const problem p = {v->workload, .type = v->type};
    text fields = {""};
    if (!v->workload->arrays[array].record)
        return text_of("%s", type_names[array_type(&p, array)]);
    for (size_t k = 0; k < field_count(&p, array) && strlen(fields.s) < 200; k++) {
        const element_field f = field_at(&p, array, k);
        text_join(&fields, ", ",
                  text_of("%s %s at %zu", type_names[f.type], f.name + (f.name[0] == '.'), f.offset).s);
    }
    return text_of("%s (%zu bytes: %s)", spelling, element_bytes(&p, array), fields.s);
}

static text meaning(const variant *v, const char *name) {
    const workload *w = v->workload;
    const parameter *x = w->parameters;
    while (x->name && !same(x->name, name))
        x++;
    if (!x->name)
        return text_of("the address to which the result goes");
    if (x->kind != ARRAY)
        return text_of("%s, %s", type_names[resolved(x->type, v->type)],
                       x->kind == DIMENSION ? "a dimension" : "a value");
    const size_t array = array_of_parameter(w, (size_t)(x - w->parameters));
    const array_info *a = &w->arrays[array];
    return text_of("the address of %s of %s, which is %s", a->is_string ? "a string" : "an array",
                   elements_text(v, array, x->spelling).s,
                   a->reset_from  ? "read and written"
                   : a->is_output ? "written"
                                  : "read");
}

static void write_contract(FILE *out, const char *comment, const variant *v) {
    const workload *w = v->workload;
    fprintf(out, "%s To do as the reference does: %s\n%s\n", comment, w->declaration, comment);
    for (const parameter *x = w->parameters; x->name; x++)
        for (const dimension_rule *d = w->dimensions; d < w->dimensions + w->rank; d++)
            if (same(d->name, x->name))
                fprintf(out, "%s %s may be %s.\n", comment, d->name, extents_text(d).s);
    fprintf(out, "%s The arrays do not overlap, and are aligned to their elements and no further.\n",
            comment);
}

static text result_place(const variant *v, const arguments *a) {
    const struct_return *r = &a->list.returned;
    element_type type = result_type_of(v);
    text places = {""};
    if (v->workload->returns == A_NUMBER)
        return text_of("an %s, goes in %s", type_names[type],
                       v->isa->register_part(a->list.result_register, type_size(type)).s);
    for (const struct piece *x = r->pieces; x < r->pieces + r->count; x++)
        text_join(&places, ", ",
                  text_of("bytes %zu to %zu in %s", x->offset, x->offset + x->bytes - 1,
                          v->isa->register_name(x->reg).s)
                      .s);
    if (!r->count && v->abi->struct_address_register)
        places = text_of("its address in %s", v->isa->register_name(v->abi->struct_address_register).s);
    return text_of(
        "a %s, has %s", elements_text(v, result_array(v->workload), v->workload->result.spelling).s,
        places.s[0] ? places.s : "its address in the first argument, which is also to be returned");
}

/* Neighbours in a row are written as a range. */
static text registers_text(const variant *v, register_set set) {
    text list = {""};
    for (int first = 0, last; first < REGISTER_COUNT; first = last + 1) {
        bool is_numbered = strpbrk(v->isa->register_name(first).s, "0123456789");
        for (last = first;
             is_numbered && last + 1 < REGISTER_COUNT && set & REGISTER(first) && set & REGISTER(last + 1);)
            last++;
        if (set & REGISTER(first))
            text_join(&list, ", ",
                      text_of(last > first ? "%s to %s" : "%s", v->isa->register_name(first).s,
                              v->isa->register_name(last).s)
                          .s);
    }
    return list;
}

static void write_register_map(FILE *out, const char *comment, const variant *v) {
    arguments a;
    locate_arguments(&a, v);
    fprintf(out, "%s\n%s Arguments, in %s. %s\n", comment, comment, v->abi->title,
            v->abi->fills_whole_registers ? "A narrow one is sign-extended from its lowest 32 bits."
                                          : "Bits above a narrow one's lowest 32 are garbage.");
    for (size_t i = 0; i < a.list.count; i++)
        fprintf(out, "%s   %-12s %-10s %s\n", comment, argument_place(&a, v, i).s, a.names[i],
                meaning(v, a.names[i]).s);
    if (v->workload->returns)
        fprintf(out, "%s The result, %s.\n", comment, result_place(v, &a).s);
    fprintf(out, "%s To preserve: %s, and the stack pointer. All other registers start as garbage.\n\n",
            comment, registers_text(v, v->abi->saved).s);
}

/* Outside the tree a file needs no VARIANT line, and so also assembles in a course's own project. */
static void write_assembly(FILE *out, const variant *v) {
    const workload *w = v->workload;
    bool is_nasm = same(v->isa->assembly, ".asm");
    const char *comment = v->isa->comment;
    write_contract(out, comment, v);
    write_register_map(out, comment, v);
    if (w->is_users)
        fprintf(out, is_nasm ? "section .text\nglobal %s_%s\n%s_%s:\n" : ".text\n.global %s_%s\n%s_%s:\n",
                w->name, v->name, w->name, v->name);
    else
        fprintf(out, "%s\n\nVARIANT %s, %s, %s, \"\"%s\n",
                is_nasm ? "%include \"variant.inc\"" : text_of("#include \"variant_%s.inc\"", v->isa->name).s,
                w->name, type_names[v->type], v->name,
                v->abi == v->isa->conventions ? "" : text_of(", abi=%s", v->abi->name).s);
    fprintf(out, "    %s The loop goes here.\n    ret\n", comment);
}

typedef enum { DECLARED_IN_C, DECLARED_IN_CUDA } list_form;

static void write_parameters(FILE *out, const variant *v, list_form form) {
    for (const parameter *x = v->workload->parameters; x->name; x++) {
        fputs(x > v->workload->parameters ? ", " : "", out);
        fprintf(out, "%s%s %s", x->kind == ARRAY && x->is_const ? "const " : "",
                c_type(v, x, form == DECLARED_IN_CUDA), x->kind == ARRAY ? "*" : "");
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
    fprintf(out, "#include <isalab/%s.h>\n\nstatic %s %s_%s(", w->name, c_type(v, &w->result, false), w->name,
            v->name);
    write_parameters(out, v, DECLARED_IN_C);
    fprintf(out, ") {\n    // The loop goes here.\n%s}\n",
            w->returns == A_STRUCT ? text_of("    return (%s){0};\n", w->result.spelling).s
            : w->returns           ? "    return 0;\n"
                                   : "");
    write_variant_line(out, v, text_of("%s_%s", w->name, v->name).s);
}

/* The number of threads that a kernel is first given, as C. */
static text thread_count_text(const workload *w) {
    text threads = {""};
    for (const parameter *x = w->parameters; x->name; x++)
        if (x->kind == DIMENSION)
            text_join(&threads, " * ", text_of(threads.s[0] ? "%s" : "size_t(%s)", x->name).s);
    return threads.s[0] ? threads : text_of("%zu", isalab_elements(&w->plain));
}

/* With `prefix` before the name of each pointer. */
static void write_launch(FILE *out, const variant *v, const char *configuration, const char *prefix) {
    const workload *w = v->workload;
    fprintf(out, "    %s_%s<<<%s>>>(", w->name, v->name, configuration);
    for (const parameter *x = w->parameters; x->name; x++)
        fprintf(out, "%s%s%s", x > w->parameters ? ", " : "", x->kind == ARRAY ? prefix : "", x->name);
    fprintf(out, "%s%s%s);\n", w->returns ? ", " : "", w->returns ? prefix : "",
            w->returns ? "returned" : "");
}

static void write_copies(FILE *out, const variant *v, const char *configuration) {
    const workload *w = v->workload;
    const char *result = w->returns ? c_type(v, &w->result, true) : "";
    for (const parameter *x = w->parameters; x->name; x++)
        if (x->kind == ARRAY)
            fprintf(out, "    %s *gpu_%s = nullptr;\n", c_type(v, x, true), x->name);
    if (w->returns)
        fprintf(out, "    %s *gpu_returned = nullptr;\n", result);
    fputs("    // Give each its memory with cudaMalloc, and copy what the kernel reads there with "
          "cudaMemcpy.\n",
          out);
    write_launch(out, v, configuration, "gpu_");
    fputs("    // Copy what it wrote back with cudaMemcpy, and free the memory with cudaFree.\n", out);
}

static void write_cuda(FILE *out, const variant *v) {
    const workload *w = v->workload;
    const gpu_form form = v->launch.form;
    const text result = w->returns ? text_of(", %s *returned", c_type(v, &w->result, true)) : (text){""};
    const text configuration = text_of(
        form == A_LAUNCHER ? "blocks_for(%s, gpu->block), gpu->block, 0, gpu->stream" : "%s / 256 + 1, 256",
        thread_count_text(w).s);
    write_contract(out, "//", v);
    fprintf(out, "%s#include <isalab/%s.h>\n\n", form == A_LAUNCHER ? "#include \"grid.cuh\"\n" : "",
            w->name);
    if (form == A_BARE_KERNEL)
        fprintf(out,
                "// isalab finds a grid and a block that suit this kernel, unless --launch gives them.%s\n",
                w->returns ? " *returned starts at 0." : "");
    fprintf(out, "static __global__ void %s_%s(", w->name, v->name);
    write_parameters(out, v, DECLARED_IN_CUDA);
    fprintf(out,
            "%s) {\n    // The work of thread blockIdx.x * blockDim.x + threadIdx.x goes here. The last "
            "block may have threads\n    // to spare.\n}\n",
            result.s);
    if (form == A_BARE_KERNEL)
        return;
    fprintf(out, "\n// %s\n%s(",
            form == A_LAUNCHER
                ? text_of("The pointers are on the GPU%s. Queue all work on gpu->stream, and do not wait.",
                          w->returns ? ", and *returned holds garbage" : "")
                      .s
            : form == ON_HOST_POINTERS
                ? "The pointers are on the host. The whole call is timed, with its copies."
                : "The pointers are on the GPU. It may launch any kernels, and only they are timed.",
            form == A_LAUNCHER ? "static int launch" : "void solve");
    write_parameters(out, v, DECLARED_IN_CUDA);
    fprintf(out, "%s%s) {\n", result.s, form == A_LAUNCHER ? ", const isalab_gpu *gpu" : "");
    if (form == ON_HOST_POINTERS)
        write_copies(out, v, configuration.s);
    else
        write_launch(out, v, configuration.s, "");
    fputs(form == A_LAUNCHER ? "    return cudaGetLastError();\n}\n" : "}\n", out);
    if (form == A_LAUNCHER)
        write_variant_line(out, v, "launch");
}

void write_starter(FILE *out, const variant *v, const char *language) {
    (same(language, "asm") ? write_assembly : same(language, "c") ? write_c : write_cuda)(out, v);
}

/* Loads a kernel, and lays out its arguments in its own order and convention. */
#include "registry/call.h"

#include "platform/cpu.h"
#include "platform/gpu.h"
#include "registry/library.h"

bool kernel_load(const variant *v, text *note) {
    text flags = text_of("%s", v->declared->cpu_flags);
    *note = (text){""};
    for (char *rest = flags.s, *flag; (flag = strsep(&rest, " ,"));)
        if (*flag && !cpu_has(flag)) {
            *note = text_of("this CPU lacks %s", flag);
            return false;
        }
    if ((v->on_gpu && !gpu_open(note)) || (v->file && !library_open(v->file, note)))
        return false;
    if (v->file)
        library_set_convention(v->file, v->abi->name);
    return !v->declared->library || v->declared->library(note->s, sizeof note->s);
}

bool has_own_threads(const variant *v) {
    return !v->on_gpu && (v->declared->threads || (v->file && v->file->uses_openmp));
}

const char *kernel_use_threads(const variant *v, int count) {
    return v->declared->threads ? v->declared->threads(count) : NULL;
}

bool kernel_takes(const variant *v, const problem *p, text *why) {
    if (v->workload->problems->takes && !v->workload->problems->takes(v->declared, p, why))
        return false;
    if (v->declared->largest <= 0 || p->n <= (size_t)v->declared->largest)
        return true;
    *why = text_of("it takes at most %ld elements", v->declared->largest);
    return false;
}

/* What the kernel's own prototype says of an argument, or with SIZE_MAX of its result. NULL if nothing does.
 */
static const interface_value *declared_value(const variant *v, size_t number) {
    const interface *own = v->file ? v->file->interface : NULL;
    if (!is_known(own) || (number != SIZE_MAX && (number >= own->count || number > MAX_PARAMETERS)))
        return NULL;
    return number == SIZE_MAX ? &own->result : &own->parameters[number];
}

static element_type argument_type(const variant *v, size_t number, element_type given) {
    const interface_value *own = declared_value(v, number);
    return own && own->form == IS_NUMBER && is_float(own->type) == is_float(given) ? own->type : given;
}

static element_type own_result_type(const variant *v) {
    size_t pointer = SIZE_MAX;
    for (size_t i = 0; i < v->order.count; i++)
        pointer = v->order.source[i] == RESULT_POINTER ? i : pointer;
    const interface_value *own = declared_value(v, pointer);
    bool is_declared =
        own && own->type != SAME_TYPE && own->form == (pointer == SIZE_MAX ? IS_NUMBER : IS_POINTER);
    return is_declared && v->workload->returns && v->workload->returns != A_STRUCT ? own->type
                                                                                   : result_type_of(v);
}

static void add_named(arguments *a, const char *name, element_type type, uint64_t bits) {
    a->names[a->list.count] = name;
    a->types[a->list.count] = type;
    add_argument(&a->list, bits, is_float(type));
}

static void expect_struct(arguments *a, const variant *v, uintptr_t result) {
    const problem p = {v->workload, .type = v->type};
    size_t array = result_array(v->workload), count = field_count(&p, array);
    member members[ISALAB_MOST_FIELDS];
    for (size_t i = 0; i < count; i++) {
        const element_field f = field_at(&p, array, i);
        members[i] = (member){f.offset, type_size(f.type), is_float(f.type)};
    }
    a->list.returned =
        isa_struct_return(v->abi, members, count, a->list.result_bytes = element_bytes(&p, array));
    if (a->list.returned.count || v->abi->struct_address_register)
        a->list.result = (char *)result; // NOLINT(performance-no-int-to-ptr)
    else
        add_named(a, "result", U64, result);
}

/* A GPU kernel may have only the first so many of the parameters. */
static void place_arguments(arguments *a, const variant *v, size_t made, uintptr_t result) {
    const workload *w = v->workload;
    size_t count = order_count(&v->order, w);
    a->list = (argument_list){.abi = v->abi};
    a->has_result_pointer = count > parameter_count(w);
    a->result_type = own_result_type(v);
    if (w->returns == A_STRUCT && !a->has_result_pointer && !v->on_gpu)
        expect_struct(a, v, result);
    for (size_t i = 0; i < count; i++) {
        size_t source = order_source(&v->order, i);
        const parameter *x = &w->parameters[source];
        if (source == RESULT_POINTER) {
            add_named(a, "result", U64, result);
        } else if (source < made && (x->kind == ARRAY || x->kind == POINTER)) {
            add_named(a, x->name, U64, a->made[source]);
        } else if (source < made) {
            const element_type given = resolved(x->type, v->type), own = argument_type(v, i, given);
            add_named(a, x->name, own,
                      own == given ? a->made[source] : element_convert(a->made[source], given, own));
        }
    }
}

void arrange_arguments(arguments *a, const variant *v, const problem *p, void *const arrays[], span s,
                       uintptr_t result) {
    void *const twice_over[] = {arrays[1], arrays[1]};
    size_t made = p->workload->calls->arguments(p, p->in_place ? twice_over : arrays, s, a->made);
    place_arguments(a, v, made,
                    p->workload->returns == A_STRUCT ? (uintptr_t)arrays[result_array(p->workload)] : result);
}

void locate_arguments(arguments *a, const variant *v) {
    *a = (arguments){0};
    place_arguments(a, v, parameter_count(v->workload), 0);
}

text argument_place(const arguments *a, size_t number) {
    location at = a->list.where[number];
    return at.reg == ON_STACK ? isa_stack_operand(at.word)
                              : isa_register_part(at.reg, type_size(a->types[number]));
}

void cpu_arguments(arguments *a, const variant *v, const problem *p, span s) {
    arrange_arguments(a, v, p, p->arrays, s, (uintptr_t)&a->result);
}

uint64_t result_of_call(const variant *v, const arguments *a, uint64_t returned) {
    const uint64_t bits = a->has_result_pointer ? a->result : returned;
    return a->result_type == result_type_of(v) ? bits
                                               : element_convert(bits, a->result_type, result_type_of(v));
}

uint64_t cpu_call(const variant *v, arguments *a) {
    a->result = 0;
    return result_of_call(v, a, call_directly(v->declared->entry, &a->list, is_float(a->result_type)));
}

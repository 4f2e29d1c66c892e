/* Gives each argument its width, its place and its bits. */
#include "calling/arguments.h"

#include "registry/library.h"
#include "runner/shield.h"

_Static_assert((int)MOST_KEPT_WORDS <= (int)KEPT_WORDS && MAX_PARAMETERS + 2 <= MAX_ARGUMENTS,
               "a runner has room for any call");

static const uint64_t UPPER_HALF = 0xFFFFFFFF00000000;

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

static void find_place(arguments *a, placed_argument *x, bool is_a_float) {
    const convention *abi = a->abi;
    if (abi->floats_spill_over && a->floats == abi->float_register_count)
        is_a_float = false;
    const size_t of_its_kind = is_a_float ? a->floats++ : a->integers++;
    const size_t position = abi->counts_by_position ? a->list.count : of_its_kind;
    if (position >= (is_a_float ? abi->float_register_count : abi->argument_register_count)) {
        x->reg = ON_STACK;
        x->word = abi->home_bytes / sizeof x->bits + a->list.stack_words++;
    } else {
        x->reg = is_a_float ? FIRST_VECTOR + abi->first_float_register + (int)position
                            : abi->argument_registers[position];
    }
}

static placed_argument *add_named(arguments *a, const char *name, element_type type, uint64_t bits) {
    placed_argument *x = &a->list.items[a->list.count];
    if (a->abi->fills_whole_registers && type_size(type) < sizeof bits)
        bits = is_float(type) ? bits | UPPER_HALF : (uint64_t)(int32_t)bits;
    *x = (placed_argument){bits, .source = -1};
    find_place(a, x, is_float(type));
    a->names[a->list.count] = name;
    a->types[a->list.count++] = type;
    return x;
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
        v->isa->struct_return(v->abi, members, count, a->list.returned_bytes = element_bytes(&p, array));
    a->list.struct_address_register = v->abi->struct_address_register;
    if (a->list.returned.count || v->abi->struct_address_register)
        a->list.returned_to = (char *)result; // NOLINT(performance-no-int-to-ptr)
    else
        add_named(a, "result", U64, result);
}

/* A pointer may be to the struct that the workload has kept among its arguments. */
static void add_parameter(arguments *a, const variant *v, size_t number, size_t source) {
    const parameter *wanted = &v->workload->parameters[source];
    const uint64_t bits = a->made[source], into_kept = bits - (uintptr_t)(a->made + MAX_PARAMETERS);
    const bool is_address = wanted->kind == ARRAY || wanted->kind == POINTER;
    const element_type given = is_address ? U64 : resolved(wanted->type, v->type);
    const element_type own = is_address ? U64 : argument_type(v, number, given);
    placed_argument *x =
        add_named(a, wanted->name, own, own == given ? bits : element_convert(bits, given, own));
    x->source = (int)source;
    x->is_widened = given == F32 && own == F64;
    if (wanted->kind == POINTER && into_kept < sizeof a->list.kept) {
        memcpy(a->list.kept, a->made + MAX_PARAMETERS, sizeof a->list.kept);
        x->bits = into_kept;
        x->base = IN_KEPT_WORDS;
    }
}

/* A GPU kernel may have only the first so many of the parameters. The address is that of a struct to return.
 */
static void place_arguments(arguments *a, const variant *v, size_t made, uintptr_t result) {
    const workload *w = v->workload;
    const size_t count = order_count(&v->order, w);
    const bool returns_status = v->on_gpu && !is_host_function(v->launch.form);
    a->abi = v->abi;
    a->result_type = own_result_type(v);
    a->list.has_result_pointer = count > parameter_count(w);
    a->list.result_register = is_float(a->result_type) && !returns_status
                                  ? FIRST_VECTOR + v->abi->first_float_register
                                  : v->abi->result_register;
    if (w->returns == A_STRUCT && !a->list.has_result_pointer && !returns_status)
        expect_struct(a, v, result);
    for (size_t i = 0; i < count; i++) {
        const size_t source = order_source(&v->order, i);
        if (source == RESULT_POINTER)
            add_named(a, "result", U64, result)->base = w->returns == A_STRUCT ? AS_GIVEN : IN_RESULT;
        else if (source < made)
            add_parameter(a, v, i, source);
    }
}

void arrange_arguments(arguments *a, const variant *v, const problem *p, void *const arrays[], span s) {
    void *const twice_over[] = {arrays[1], arrays[1]};
    *a = (arguments){0};
    const size_t made = p->workload->calls->arguments(p, p->in_place ? twice_over : arrays, s, a->made);
    place_arguments(a, v, made,
                    p->workload->returns == A_STRUCT ? (uintptr_t)arrays[result_array(p->workload)] : 0);
}

/* A launcher returns a status, whatever its kernel does with a result. */
void add_launch_arguments(arguments *a, void *result) {
    if (result && !a->list.has_result_pointer)
        add_named(a, "result", U64, (uintptr_t)result);
    for (placed_argument *x = a->list.items; x < a->list.items + a->list.count; x++)
        if (x->base == IN_RESULT) {
            x->bits = (uintptr_t)result;
            x->base = AS_GIVEN;
        }
    a->list.has_result_pointer = false;
    add_named(a, "gpu", U64, 0)->base = IN_GPU_CONTEXT;
}

int register_of_argument(const arguments *a, const variant *v, size_t number) {
    return a->list.items[number].reg == ON_STACK ? v->isa->stack_register : a->list.items[number].reg;
}

/* Compilers extend an argument to 32 bits, and few conventions promise more. */
void add_garbage(arguments *a, const variant *v, register_set zeroed) {
    for (size_t i = 0; i < a->list.count && !v->abi->fills_whole_registers; i++)
        if (type_size(a->types[i]) < sizeof(uint64_t) && !(zeroed & REGISTER(register_of_argument(a, v, i))))
            a->list.items[i].garbage =
                (is_float(a->types[i]) ? VECTOR_GARBAGE : GENERAL_GARBAGE) & UPPER_HALF;
}

void locate_arguments(arguments *a, const variant *v) {
    *a = (arguments){0};
    place_arguments(a, v, parameter_count(v->workload), 0);
}

text argument_place(const arguments *a, const variant *v, size_t number) {
    const placed_argument *x = &a->list.items[number];
    return x->reg == ON_STACK ? v->isa->stack_operand(x->word)
                              : v->isa->register_part(x->reg, type_size(a->types[number]));
}

uint64_t result_of_call(const variant *v, const arguments *a, uint64_t returned) {
    return a->result_type == result_type_of(v) ? returned
                                               : element_convert(returned, a->result_type, result_type_of(v));
}

/* Reads the declarations of registers, parameters and variables, and gives each its place. */
#include "simulator/ptx/reader.h"

#include "base/alloc.h"
#include "simulator/regions.h"
#include <stdlib.h>
#include <sys/param.h>

enum {
    LARGEST_VARIABLE = 1 << 30,
    LARGEST_FRAME = 1 << 20,
    LARGEST_FAMILY = 1 << 20,
    WIDEST_ALIGNMENT = 1024
};

typedef struct {
    ptx_type type;
    size_t alignment, vector;
    bool is_managed;
    token text;
    size_t bytes; /* 0 for an array of no stated length */
} declaration;

static declaration take_qualifiers(reader *r) {
    declaration d = {.vector = 1};
    while (*r->s.next.start == '.') {
        const token t = take(&r->s);
        if (token_is(t, ".align"))
            d.alignment = take_number(&r->s);
        else if (token_is(t, ".v2") || token_is(t, ".v4"))
            d.vector = (size_t)(t.start[2] - '0');
        else if (token_is(t, ".attribute"))
            d.is_managed = true, skip_past(&r->s, ")");
        else if (ptx_type_named(t))
            d.type = ptx_type_named(t);
        else if (!token_is(t, ".ptr") && !token_is(t, ".global"))
            refuse(&r->s, "variables of the type %.*s", t.length, t.start);
    }
    if (!d.type || d.alignment > WIDEST_ALIGNMENT)
        refuse(&r->s, "a declaration of this form");
    d.alignment = MAX(MAX(d.alignment, bytes_in(d.type) * d.vector), 1);
    return d;
}

static void take_name_and_lengths(reader *r, declaration *d) {
    d->text = take(&r->s);
    d->bytes = bytes_in(d->type) * d->vector;
    while (take_if(&r->s, "[")) {
        const uint64_t length = is_number(r->s.next) ? take_number(&r->s) : 0;
        if (length > LARGEST_VARIABLE || (d->bytes *= length) > LARGEST_VARIABLE)
            refuse(&r->s, "variables of more than 1 GiB");
        expect(&r->s, "]");
    }
}

static slot place_in(reader *r, const declaration *d, uint32_t *used, bool is_of_kernel) {
    const size_t offset = roundup(*used, d->alignment);
    if (offset + d->bytes > LARGEST_FRAME)
        refuse(&r->s, "more than 1 MiB of local memory for a thread");
    *used = (uint32_t)(offset + d->bytes);
    name *n = declare(r, d->text, false);
    n->kind = is_of_kernel ? A_KERNEL_PARAMETER : A_FRAME_SLOT;
    n->value = offset;
    n->size = d->bytes;
    return (slot){(uint32_t)offset, (uint32_t)d->bytes};
}

slot read_parameter(reader *r, bool is_of_kernel) {
    expect(&r->s, ".param");
    declaration d = take_qualifiers(r);
    take_name_and_lengths(r, &d);
    return place_in(r, &d, is_of_kernel ? &r->function->parameter_bytes : &r->function->frame_bytes,
                    is_of_kernel);
}

static void declare_registers(reader *r, const declaration *d) {
    const bool is_family = take_if(&r->s, "<");
    const size_t count = is_family ? take_number(&r->s) : 1;
    if (count > LARGEST_FAMILY || d->vector > 1)
        refuse(&r->s, "registers of this form");
    if (is_family)
        expect(&r->s, ">");
    name *n = declare(r, d->text, is_family);
    n->kind = A_REGISTER;
    n->type = d->type;
    n->size = count;
    n->registers = allocate(count + 1, sizeof *n->registers);
}

/* A number, or the address of a variable or a function. One byte of an address is written 0xFF00(address). */
static uint64_t take_initial_value(reader *r, ptx_type type) {
    const bool is_literal = is_number(r->s.next) || token_is(r->s.next, "-");
    const uint64_t literal = is_literal ? take_literal(r, type) : UINT64_MAX;
    if (is_literal && !take_if(&r->s, "("))
        return literal;
    const bool is_generic = take_if(&r->s, "generic") && take_if(&r->s, "(");
    const name *n = look_up(r, take(&r->s), &(size_t){0});
    if (!n || n->kind != AN_ADDRESS || !literal)
        refuse(&r->s, "an initial value of this form");
    if (is_generic)
        expect(&r->s, ")");
    const uint64_t address = n->value + (take_if(&r->s, "+") ? take_literal(r, T_U64) : 0);
    if (is_literal)
        expect(&r->s, ")");
    return (address & literal) >> __builtin_ctzll(literal);
}

static void take_initial_values(reader *r, ptx_type type, const region *memory) {
    for (size_t at = 0; !token_is(r->s.next, ";");) {
        if (take_if(&r->s, "{") || take_if(&r->s, "}") || take_if(&r->s, ","))
            continue;
        const uint64_t bits = take_initial_value(r, type);
        if (at + bytes_in(type) > memory->bytes)
            refuse(&r->s, "more initial values than their array holds");
        memcpy(memory->data + at, &bits, bytes_in(type));
        at += bytes_in(type);
    }
}

static void declare_at(reader *r, const declaration *d, variable *v, uint64_t address) {
    *v = (variable){new_text("%.*s", d->text.length, d->text.start), address, d->bytes};
    name *n = declare(r, d->text, false);
    n->kind = AN_ADDRESS;
    n->value = address;
}

static void declare_global(reader *r, const declaration *d, bool is_constant) {
    region *memory = region_allocate(d->is_managed ? UNIFIED_MEMORY : DEVICE_MEMORY, d->bytes);
    if (!memory)
        refuse(&r->s, "the memory for %.*s", d->text.length, d->text.start);
    variable *v = APPEND(r->module->globals, r->module->global_count);
    declare_at(r, d, v, memory->start);
    memory->name = plain_name(v->name);
    memory->is_constant = is_constant;
    if (take_if(&r->s, "="))
        take_initial_values(r, d->type, memory);
}

static void declare_shared(reader *r, const declaration *d) {
    module *m = r->module;
    if (d->bytes > SHARED_SPACING / 2 || m->shared_count == MOST_SHARED_VARIABLES)
        refuse(&r->s, "so much shared memory");
    variable *v = APPEND(m->shared, m->shared_count);
    declare_at(r, d, v, (d->bytes ? m->shared_count : 0) * SHARED_SPACING + SHARED_MARGIN);
}

bool read_variables(reader *r) {
    const token space = r->s.next;
    const bool is_in_frame = token_is(space, ".local") || token_is(space, ".param");
    const bool is_global = token_is(space, ".global") || token_is(space, ".const");
    if (!is_global && !token_is(space, ".shared") &&
        !(r->function && (is_in_frame || token_is(space, ".reg"))))
        return false;
    take(&r->s);
    declaration d = take_qualifiers(r);
    do {
        take_name_and_lengths(r, &d);
        if (is_global)
            declare_global(r, &d, token_is(space, ".const"));
        else if (is_in_frame)
            place_in(r, &d, &r->function->frame_bytes, false);
        else if (token_is(space, ".shared"))
            declare_shared(r, &d);
        else
            declare_registers(r, &d);
    } while (take_if(&r->s, ","));
    expect(&r->s, ";");
    return true;
}

/* Looks back from each atomic operation that compares, for loads of the same address. */
#include "simulator/ptx/first_looks.h"

#include "base/alloc.h"
#include <stdlib.h>

typedef struct {
    const instruction *writer; /* the last in the code */
    unsigned writes;
    bool is_read;
} register_use;

typedef struct {
    uint32_t base; /* a register's number, or 0 */
    uint64_t offset;
} sum;

/* By the register's number. The caller frees the array. */
static register_use *uses_in(const function *f) {
    register_use *uses = allocate(f->register_count + 1, sizeof *uses);
    for (const instruction *i = f->code; i < f->code + f->length; i++) {
        for (const operand *o = i->out; o < i->out + i->output_count; o++) {
            uses[o->number].writer = i;
            uses[o->number].writes++;
        }
        for (const operand *o = i->in; o < i->in + i->input_count; o++)
            uses[o->number].is_read = true;
    }
    return uses;
}

static uint64_t value_of(const function *f, operand constant) {
    uint64_t bits = 0;
    memcpy(&bits, f->constants + constant.offset, constant.bytes);
    return bits;
}

/* Follows copies, and additions of constants, back to where an instruction's operand began. */
static sum traced(const function *f, const register_use *uses, const instruction *user, operand o) {
    uint64_t offset = 0;
    while (o.is_register) {
        const register_use use = uses[o.number];
        if (use.writes != 1 || use.writer >= user ||
            (use.writer->opcode != OP_MOV && (use.writer->opcode != OP_ADD || use.writer->in[1].is_register)))
            return (sum){o.number, offset};
        user = use.writer;
        offset += user->opcode == OP_ADD ? value_of(f, user->in[1]) : 0;
        o = user->in[0];
    }
    return (sum){0, offset + value_of(f, o)};
}

/* A load may have an offset or a variable's name where an atomic operation has a register that holds them. */
static sum address_of(const function *f, const register_use *uses, const instruction *access) {
    sum address = traced(f, uses, access, access->in[0]);
    address.offset += access->window + access->offset;
    return address;
}

/* A swap that expects a loaded value, and whose outcome is ignored, loses its update if that was stale. */
static bool compares_again(const function *f, const register_use *uses, const instruction *i) {
    return i->opcode == OP_ATOM &&
           (i->mode == M_MIN || i->mode == M_MAX ||
            (i->mode == M_CAS && (!traced(f, uses, i, i->in[1]).base || uses[i->out[0].number].is_read)));
}

/* A value that was loaded before one of these may have been put to another use. */
static bool shows_others_a_value(const instruction *i) {
    return i->opcode == OP_BARRIER || i->opcode == OP_CALL || (i->flags & IS_ACCESS && i->opcode != OP_LD);
}

void mark_first_looks(function *f) {
    register_use *uses = uses_in(f);
    for (size_t at = 0; at < f->length; at++) {
        if (!compares_again(f, uses, &f->code[at]))
            continue;
        const sum word = address_of(f, uses, &f->code[at]);
        for (size_t k = at; k-- && !shows_others_a_value(&f->code[k]);) {
            if (f->code[k].opcode != OP_LD)
                continue;
            const sum loaded = address_of(f, uses, &f->code[k]);
            f->code[k].flags |= loaded.base == word.base && loaded.offset == word.offset ? IS_ATOMIC : 0;
        }
    }
    free(uses);
}

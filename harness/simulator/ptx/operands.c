/* Reads an instruction's operands. Each becomes a register or a constant, so the machine has no other kind.
 */
#include "simulator/ptx/reader.h"

#include "base/alloc.h"

enum { MOST_REGISTER_BYTES = 1 << 26, PREDICATE_BYTES = 32 };

instruction *emit(reader *r, instruction i) {
    instruction *added = APPEND(r->function->code, r->function->length);
    *added = i;
    added->place = r->place;
    added->flags |= r->is_in_groups ? FROM_GROUPS : 0;
    return added;
}

static operand placed(ptx_type type, uint32_t *used) {
    const operand o = {*used, .bytes = type == T_PRED ? 0 : bytes_in(type) == 8 ? 8 : 4};
    *used += o.bytes ? (uint32_t)LANES * o.bytes : PREDICATE_BYTES;
    return o;
}

operand new_register(reader *r, ptx_type type) {
    if (r->function->register_bytes > MOST_REGISTER_BYTES)
        refuse(&r->s, "so many registers");
    operand o = placed(type, &r->function->register_bytes);
    o.number = ++r->function->register_count;
    o.is_register = true;
    return o;
}

operand constant(reader *r, uint64_t bits, ptx_type type) {
    const operand wanted = placed(type, &(uint32_t){0});
    bits = type == T_PRED && bits ? UINT32_MAX : bits;
    for (size_t i = 0; i < r->constant_count; i++)
        if (r->constants[i].bits == bits && r->constants[i].operand.bytes == wanted.bytes)
            return r->constants[i].operand;
    const operand o = placed(type, &r->constant_bytes);
    *APPEND(r->constants, r->constant_count) = (struct constant){bits, o};
    return o;
}

static operand register_of(reader *r, const name *n, size_t member, ptx_type type) {
    if ((n->type == T_PRED) != (type == T_PRED))
        refuse(&r->s, "an operand of this type");
    if (!n->registers[member].is_register)
        n->registers[member] = new_register(r, n->type);
    return n->registers[member];
}

operand take_output(reader *r, ptx_type type) {
    size_t member;
    if (take_if(&r->s, "_"))
        return new_register(r, type);
    const token t = take(&r->s);
    const name *n = look_up(r, t, &member);
    if (!n || n->kind != A_REGISTER)
        refuse(&r->s, "'%.*s' as a destination", t.length, t.start);
    return register_of(r, n, member, type);
}

static operand worked_out(reader *r, ptx_type type, instruction i) {
    i.out[0] = new_register(r, i.type = type);
    i.output_count = 1;
    return emit(r, i)->out[0];
}

static operand take_special(reader *r, token t) {
    static const struct {
        const char *name;
        special_register which;
    } known[] = {{"%tid", S_TID},
                 {"%ctaid", S_CTAID},
                 {"%ntid", S_NTID},
                 {"%nctaid", S_NCTAID},
                 {"%laneid", S_LANEID},
                 {"%warpid", S_WARPID},
                 {"%smid", S_SMID},
                 {"%lanemask_eq", S_LANEMASK_EQ},
                 {"%lanemask_lt", S_LANEMASK_LT},
                 {"%lanemask_le", S_LANEMASK_LE},
                 {"%lanemask_gt", S_LANEMASK_GT},
                 {"%lanemask_ge", S_LANEMASK_GE},
                 {"%clock", S_CLOCK},
                 {"%clock64", S_CLOCK},
                 {"%globaltimer", S_CLOCK},
                 {"%dynamic_smem_size", S_DYNAMIC_SHARED},
                 {"%envreg1", S_WORKSPACE_HIGH},
                 {"%envreg2", S_WORKSPACE_LOW}};
    for (size_t k = 0; k < COUNT_OF(known); k++) {
        if (!token_is(t, known[k].name))
            continue;
        uint64_t which = known[k].which;
        if (which < S_LANEID && !take_if(&r->s, ".x"))
            which += take_if(&r->s, ".y") ? 1u : (expect(&r->s, ".z"), 2u);
        return worked_out(r, which == S_CLOCK ? T_U64 : T_U32,
                          (instruction){.opcode = OP_SPECIAL, .offset = which});
    }
    refuse(&r->s, "%.*s", t.length, t.start);
}

static uint64_t take_offset(reader *r) {
    return take_if(&r->s, "+") || token_is(r->s.next, "-") ? take_literal(r, T_U64) : 0;
}

operand take_input(reader *r, ptx_type type) {
    size_t member;
    if (is_number(r->s.next) || token_is(r->s.next, "-"))
        return constant(r, take_literal(r, type), type);
    const bool is_negated = type == T_PRED && take_if(&r->s, "!");
    const token t = take(&r->s);
    const name *n = look_up(r, t, &member);
    if (n && n->kind == A_REGISTER) {
        const operand o = register_of(r, n, member, type);
        return is_negated ? worked_out(r, type, (instruction){.opcode = OP_NOT, .in = {o}, .input_count = 1})
                          : o;
    }
    if (type == T_PRED || (n && n->kind >= A_LABEL))
        refuse(&r->s, "'%.*s' as an operand", t.length, t.start);
    if (!n)
        return token_is(t, "WARP_SZ") ? constant(r, LANES, type) : take_special(r, t);
    const uint64_t address = n->value + take_offset(r);
    return n->kind == A_FRAME_SLOT
               ? worked_out(r, type, (instruction){.opcode = OP_FRAME_ADDRESS, .offset = address})
               : constant(r, address, type);
}

const name *take_address(reader *r, instruction *i) {
    expect(&r->s, "[");
    const name *n = look_up(r, r->s.next, &(size_t){0});
    if (n && (n->kind == A_REGISTER || n->kind >= A_LABEL))
        n = NULL;
    i->in[0] = n ? (take(&r->s), constant(r, 0, T_U64)) : take_input(r, T_U64);
    i->input_count = 1;
    i->offset = (n ? n->value : 0) + take_offset(r);
    if (n && n->kind == A_FRAME_SLOT) {
        i->flags |= IN_FRAME;
        i->window = LOCAL_WINDOW;
    } else if (n && n->kind == AN_ADDRESS && n->value < WINDOW_BYTES) {
        i->window = SHARED_WINDOW;
    }
    expect(&r->s, "]");
    return n;
}

/* Reads one statement of PTX. An instruction with several results, or with several steps, becomes several of
 * the machine's, which each have one. */
#include "simulator/ptx/mnemonic.h"

#include "base/alloc.h"
#include <stdlib.h>

static ptx_type type_of_letter(const mnemonic *m, char letter) {
    const ptx_type t = m->i.type;
    if (letter == 'w')
        return t == T_U16 || t == T_U32 || t == T_S16 || t == T_S32 ? t + 1 : t;
    return letter == 't' ? t : letter == 's' ? m->i.source_type : letter == 'p' ? T_PRED : T_U32;
}

/* A bar stands for a predicate that may follow the first output. */
static void take_operands(reader *r, mnemonic *m, const char *letters) {
    instruction *i = &m->i;
    const char *colon = strchr(letters, ':');
    for (const char *at = letters; *at; at++) {
        if (*at == '|' && take_if(&r->s, "|"))
            i->out[i->output_count++] = take_output(r, T_PRED);
        if (*at == '|' || at == colon)
            continue;
        if (i->output_count || i->input_count)
            expect(&r->s, ",");
        if (at < colon)
            i->out[i->output_count++] = take_output(r, type_of_letter(m, *at));
        else
            i->in[i->input_count++] = take_input(r, type_of_letter(m, *at));
    }
}

/* A further step of the statement, under the same guard. */
static operand emit_step(reader *r, const mnemonic *m, opcode op, ptx_type type, operand out, operand a,
                         operand b) {
    instruction *i = emit(r, (instruction){.opcode = op,
                                           .guard = m->i.guard,
                                           m->i.is_guard_negated,
                                           .input_count = op == OP_MOV || op == OP_NOT ? 1 : 2,
                                           .output_count = 1,
                                           {out},
                                           {a, b},
                                           type,
                                           type});
    return i->out[0];
}

/* The carry is worked out first, since the sum may replace an operand. */
static void emit_with_carry(reader *r, const mnemonic *m) {
    instruction sum = m->i, carry = m->i;
    if (!r->carry.is_register)
        r->carry = new_register(r, T_U32);
    sum.in[3] = carry.in[3] = sum.flags & TAKES_CARRY ? r->carry : constant(r, 0, T_U32);
    sum.flags |= TAKES_CARRY;
    carry.flags |= TAKES_CARRY | GIVES_CARRY;
    carry.out[0] = new_register(r, T_U32);
    if (m->sets_carry)
        emit(r, carry);
    emit(r, sum);
    if (m->sets_carry)
        emit_step(r, m, OP_MOV, T_U32, r->carry, carry.out[0], (operand){0});
}

static void read_plain(reader *r, mnemonic *m) {
    instruction *i = &m->i;
    const bool is_product = i->opcode == OP_MUL || i->opcode == OP_MAD, adds = i->opcode == OP_MAD;
    if (is_product && m->is_wide) {
        i->opcode = adds ? OP_MAD_WIDE : OP_MUL_WIDE;
        m->operands = adds ? "w:ttw" : "w:tt";
    } else if (is_product && m->is_high) {
        i->opcode = adds ? OP_MAD_HIGH : OP_MUL_HIGH;
    } else if (m->is_high || m->combination || m->vector > 1 || (i->opcode == OP_PRMT && i->mode)) {
        refuse(&r->s, "the instruction %.*s", (int)strcspn(m->name.start, " \t\n;"), m->name.start);
    }
    i->offset = i->opcode == OP_SPECIAL ? S_ACTIVEMASK : 0;
    take_operands(r, m, m->operands);
    if (m->sets_carry || i->flags & TAKES_CARRY)
        emit_with_carry(r, m);
    else
        emit(r, *i);
}

static void read_setp(reader *r, mnemonic *m) {
    static const opcode COMBINATIONS[] = {[M_AND] = OP_AND, [M_OR] = OP_OR, [M_XOR] = OP_XOR};
    if (m->i.type == T_F16X2 || m->combination > M_XOR || (m->combination && m->combination < M_AND))
        refuse(&r->s, "this form of setp");
    take_operands(r, m, m->combination ? "p|:ttp" : "p|:tt");
    instruction test = m->i;
    test.output_count = 1;
    test.input_count = 2;
    test.in[2] = (operand){0};
    if (m->combination || m->i.output_count > 1)
        test.out[0] = new_register(r, T_PRED);
    emit(r, test);
    for (size_t k = 0; k < m->i.output_count && test.out[0].number != m->i.out[0].number; k++) {
        const operand outcome =
            k ? emit_step(r, m, OP_NOT, T_PRED, new_register(r, T_PRED), test.out[0], (operand){0})
              : test.out[0];
        emit_step(r, m, m->combination ? COMBINATIONS[m->combination] : OP_MOV, T_PRED, m->i.out[k], outcome,
                  m->i.in[2]);
    }
}

/* "{a, b}", or one operand alone. Returns how many. */
static uint8_t take_list(reader *r, operand list[], ptx_type type, operand (*take_one)(reader *, ptx_type)) {
    const bool has_braces = take_if(&r->s, "{");
    uint8_t count = 0;
    do
        list[count++] = take_one(r, type);
    while (has_braces && count < MOST_OUTPUTS && take_if(&r->s, ","));
    if (has_braces)
        expect(&r->s, "}");
    return count;
}

/* With a list on either side, it splits a register or joins several. */
static void read_mov(reader *r, mnemonic *m) {
    instruction *i = &m->i;
    const ptx_type part = i->type == T_PRED ? T_PRED : T_U32;
    const size_t first = r->function->length;
    i->output_count = take_list(r, i->out, token_is(r->s.next, "{") ? part : i->type, take_output);
    expect(&r->s, ",");
    i->input_count = take_list(r, i->in, token_is(r->s.next, "{") ? part : i->type, take_input);
    i->opcode = i->input_count > 1 ? OP_PACK : OP_MOV;
    if (m->vector > 1 || (i->output_count + i->input_count > 2 && i->type == T_PRED))
        refuse(&r->s, "this form of mov");
    for (size_t k = 0; k < i->output_count && i->output_count > 1; k++)
        emit_step(r, m, OP_SHR, bytes_in(i->type) == 8 ? T_U64 : T_U32, i->out[k], i->in[0],
                  constant(r, k * 8 * bytes_in(i->type) / i->output_count, T_U32));
    if (i->output_count > 1)
        return;
    /* An operand that had to be worked out can go straight to its destination. */
    if (r->function->length > first && i->opcode == OP_MOV && !i->guard.is_register)
        r->function->code[first].out[0] = i->out[0];
    else
        emit(r, *i);
}

static void read_cvta(reader *r, mnemonic *m) {
    take_operands(r, m, "t:t");
    const uint64_t window = m->is_to_space ? -m->i.window : m->i.window;
    emit_step(r, m, window ? OP_ADD : OP_MOV, m->i.type, m->i.out[0], m->i.in[0],
              constant(r, window, m->i.type));
}

/* Outside a kernel, parameters are in local memory. */
static void read_access(reader *r, mnemonic *m) {
    instruction *i = &m->i;
    if (i->type == T_PRED || (i->opcode == OP_ATOM && (m->vector > 1 || i->mode < M_AND)))
        refuse(&r->s, "this form of %.*s", m->name.length, m->name.start);
    if (i->window == PARAMETER_WINDOW && !r->function->is_kernel)
        i->window = LOCAL_WINDOW;
    if (i->opcode == OP_LD || token_is(m->name, "atom")) {
        i->output_count = take_list(r, i->out, i->type, take_output);
        expect(&r->s, ",");
    }
    const name *base = take_address(r, i);
    if (i->opcode != OP_LD) {
        expect(&r->s, ",");
        i->input_count += take_list(r, i->in + 1, i->type, take_input);
    }
    if (i->mode == M_CAS && i->input_count == 2 && take_if(&r->s, ","))
        i->in[i->input_count++] = take_input(r, i->type);
    if ((i->opcode == OP_LD ? i->output_count : i->input_count - 1u - (i->mode == M_CAS)) != m->vector)
        refuse(&r->s, "this form of %.*s", m->name.length, m->name.start);
    for (size_t k = 0; k < i->input_count; k++)
        if (i->in[k].bytes < (k ? bytes_in(i->type) : 4))
            refuse(&r->s, "an operand of this type");
    if (i->opcode == OP_LD && m->vector == 1 && base && base->kind == A_KERNEL_PARAMETER &&
        i->offset < r->function->parameter_bytes &&
        i->offset + bytes_in(i->type) <= r->function->parameter_bytes)
        i->opcode = OP_KERNEL_PARAMETER;
    emit(r, *i);
}

static void emit_jump(reader *r, instruction branch, token label) {
    *APPEND(r->jumps, r->jump_count) = (struct jump){r->function->length, r->scope, label};
    emit(r, branch);
}

/* A branch by index becomes a comparison and a branch for each label of its list. */
static void read_brx(reader *r) {
    const operand index = take_input(r, T_U32);
    expect(&r->s, ",");
    const name *labels = look_up(r, take(&r->s), &(size_t){0});
    if (!labels || labels->kind != A_LIST_OF_LABELS)
        refuse(&r->s, "this form of brx");
    const char *rest = r->s.next.start;
    scan_from(&r->s, labels->list);
    for (uint64_t k = 0; k == 0 || take_if(&r->s, ","); k++) {
        const instruction test = {.opcode = OP_SETP,
                                  .input_count = 2,
                                  .output_count = 1,
                                  {new_register(r, T_PRED)},
                                  {index, constant(r, k, T_U32)},
                                  T_U32,
                                  T_U32,
                                  M_EQ};
        emit(r, test);
        emit_jump(r, (instruction){.opcode = OP_BRA, .guard = test.out[0]}, take(&r->s));
    }
    scan_from(&r->s, rest);
}

static slot take_slot(reader *r) {
    const name *n = look_up(r, take(&r->s), &(size_t){0});
    if (!n || n->kind != A_FRAME_SLOT)
        refuse(&r->s, "calls that pass registers");
    return (slot){(uint32_t)n->value, (uint32_t)n->size};
}

/* "(result), function, (arguments), prototype" */
static void read_call(reader *r, mnemonic *m) {
    if (take_if(&r->s, "(")) {
        m->i.arguments.result = take_slot(r);
        expect(&r->s, ")");
        expect(&r->s, ",");
    }
    m->i.in[m->i.input_count++] = take_input(r, T_U64);
    slot_list *arguments = &emit(r, m->i)->arguments;
    if (take_if(&r->s, ",") && take_if(&r->s, "("))
        while (!take_if(&r->s, ")")) {
            const slot argument = take_slot(r);
            *APPEND(arguments->items, arguments->count) = argument;
            take_if(&r->s, ",");
        }
    if (take_if(&r->s, ","))
        take(&r->s);
}

static void read_barrier(reader *r, mnemonic *m) {
    if (m->is_aligned)
        m->i.flags &= ~(unsigned)MAY_DIVERGE;
    m->i.opcode = m->is_warps ? OP_SYNCWARP : OP_BARRIER;
    take_operands(r, m, m->i.mode ? "t:u" : ":u");
    if (m->i.mode && take_if(&r->s, ",") && !is_number(r->s.next))
        m->i.in[m->i.input_count++] = take_input(r, T_PRED);
    if (!token_is(r->s.next, ";") || (m->i.mode && m->i.input_count < 2))
        refuse(&r->s, "barriers for part of a block");
    emit(r, m->i);
}

static void read_operands(reader *r, mnemonic *m) {
    const opcode op = m->i.opcode;
    if (m->operands)
        read_plain(r, m);
    else if (op == OP_MOV)
        read_mov(r, m);
    else if (op == OP_LD || op == OP_ST || op == OP_ATOM)
        read_access(r, m);
    else if (op == OP_SETP)
        read_setp(r, m);
    else if (op == OP_ADD)
        read_cvta(r, m);
    else if (op == OP_CALL)
        read_call(r, m);
    else if (op == OP_BARRIER)
        read_barrier(r, m);
    else if (op == OP_NOTHING)
        take_address(r, &m->i), emit(r, m->i);
    else if (token_is(m->name, "bra"))
        emit_jump(r, m->i, take(&r->s));
    else if (!m->i.guard.is_register)
        read_brx(r);
}

void read_statement(reader *r) {
    const bool is_guarded = take_if(&r->s, "@"), is_negated = is_guarded && take_if(&r->s, "!");
    const operand guard = is_guarded ? take_output(r, T_PRED) : (operand){0};
    const size_t first = r->function->length;
    mnemonic m = take_mnemonic(r);
    m.i.guard = guard;
    m.i.is_guard_negated = is_negated;
    read_operands(r, &m);
    if (!take_if(&r->s, ";"))
        refuse(&r->s, "this form of %.*s", (int)strcspn(m.name.start, " \t\n;"), m.name.start);
    for (size_t k = first + 1; k < r->function->length; k++)
        r->function->code[k].flags |= IS_EXTRA;
}

/* The machine trusts what the reader gives it, so no operand, branch or slot may lie outside its function. */
#include "ptx.h"

#include "simulator/ptx/program.h"

static bool is_placed(const function *f, operand o) {
    const size_t bytes = o.bytes ? (size_t)LANES * o.bytes : sizeof(uint32_t);
    return o.is_register ? o.number && o.number <= f->register_count && o.offset + bytes <= f->register_bytes
                         : !o.number;
}

static bool is_in_frame(const function *f, slot s) {
    return s.offset + s.bytes <= f->frame_bytes;
}

static const char *instruction_flaw(const module *m, const function *f, const instruction *i) {
    if (i->input_count > MOST_INPUTS || i->output_count > MOST_OUTPUTS)
        return "an instruction has room for its operands";
    for (size_t k = 0; k < MOST_INPUTS; k++)
        if (!is_placed(f, i->in[k]) ||
            (k < i->output_count && !(i->out[k].is_register && is_placed(f, i->out[k]))))
            return "an operand is a constant, or one of the function's registers";
    for (size_t k = 0; k < i->arguments.count; k++)
        if (!is_in_frame(f, i->arguments.items[k]) || !is_in_frame(f, i->arguments.result))
            return "a call's arguments are in its frame";
    if (i->opcode < OP_LD && i->output_count != 1)
        return "an instruction that computes has one result";
    if (i->opcode == OP_BRA && i->target >= f->length)
        return "a branch stays in its function";
    if (i->flags & IS_ACCESS && m->sites[i->site] != i)
        return "an access has a number of its own";
    return (i->opcode == OP_LACKING) == (i->lacked && *i->lacked) ? NULL : "what is lacking has a name";
}

const char *ptx_flaw(const char *ptx) {
    module *m = module_read(ptx);
    const char *flaw = NULL;
    for (size_t k = 0; k < m->function_count && !m->complaint.s[0] && !flaw; k++) {
        function *f = m->functions[k];
        if (!f->body)
            continue;
        function_decode(m, f);
        flaw = f->code[f->length - 1].opcode == OP_RET ? NULL : "a function ends by returning";
        for (const instruction *i = f->code; i < f->code + f->length && !flaw; i++)
            flaw = instruction_flaw(m, f, i);
    }
    module_free(m);
    return flaw;
}

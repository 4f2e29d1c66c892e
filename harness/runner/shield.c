/* Loads the registers for a call, and keeps what comes back. */
#include "runner/shield.h"

enum { STACK_BYTES = 8 << 20 }; /* as large as Linux gives a program */

static pages single_stack;

/* kit/kernel.gdb stops in this function, and then runs on to this address. */
isalab_function *volatile isalab_entry;
void isalab_before_call(void);
__attribute__((noinline)) void isalab_before_call(void) {
    __asm__ volatile("" ::: "memory");
}

bool shield_open(pages *stack) {
    if (!stack->start && !pages_map_sparse(stack, STACK_BYTES))
        pages_unmap(stack);
    return stack->start;
}

static void load_registers(registers *r, uint64_t *frame, const argument_list *list, register_set zeroed) {
    for (unsigned i = 0; i < FIRST_VECTOR; i++) {
        r->general[i] = zeroed & REGISTER(i) ? 0 : GENERAL_GARBAGE + i;
        r->vector[i][0] = r->vector[i][1] = zeroed & REGISTER(FIRST_VECTOR + i) ? 0 : VECTOR_GARBAGE + i;
    }
    for (const placed_argument *x = list->items; x < list->items + list->count; x++) {
        const uint64_t bits = x->garbage ? (uint32_t)x->bits | x->garbage : x->bits;
        if (x->reg == ON_STACK)
            frame[x->word] = bits;
        else if (x->reg < FIRST_VECTOR)
            r->general[x->reg] = bits;
        else
            r->vector[x->reg - FIRST_VECTOR][0] = bits;
    }
    if (list->returned_to && !list->returned.count)
        r->general[list->struct_address_register] = (uintptr_t)list->returned_to;
    r->sp = (uintptr_t)frame;
}

void shield_call(const pages *stack, isalab_function *entry, ready_arguments *a, shield_setting setting,
                 call_report *report) {
    const argument_list *list = &a->list;
    uint64_t *frame = memset(stack->start + stack->bytes - CALLER_BYTES, CANARY, CALLER_BYTES);
    a->result = 0;
    load_registers(&report->before, frame, list, setting.zeroed);
    isa_enter(entry, &report->before, &report->after, setting.upper);
    for (const struct piece *x = list->returned.pieces; x < list->returned.pieces + list->returned.count; x++)
        memcpy(list->returned_to + x->offset, register_contents(&report->after, x->reg), x->bytes);
    report->result =
        list->has_result_pointer ? a->result : *register_contents(&report->after, list->result_register);
    report->past_result = a->past_result[0];
    memcpy(report->frame, frame, CALLER_BYTES);
}

void find_stack(const runner_message *m) {
    shield_open(&single_stack);
    *(pages *)m->reply = single_stack;
}

void call_shielded(const runner_message *m) {
    const call_request *request = m->request;
    ready_arguments a;
    make_ready(&a, &request->arguments, NULL);
    isalab_entry = request->entry;
    isalab_before_call();
    shield_call(&single_stack, request->entry, &a, request->setting, m->reply);
}

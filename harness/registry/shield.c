/* Loads the registers for a call, and compares them with what comes back. */
#include "registry/shield.h"

/* The stack is as large as Linux gives a program. Its top holds what stands for the caller's frame. */
enum { STACK_BYTES = 8 << 20, CALLER_BYTES = 512, CANARY = 0xCA };

/* No address is this high, and the vectors' lanes are NaN as f32 and as f64. A register's number is added. */
static const uint64_t GENERAL_GARBAGE = 0xBAD0BAD0BAD0BA00, VECTOR_GARBAGE = 0x7FFBAD007FFBAD00;

bool shield_open(shield *s) {
    *s = (shield){0};
    return pages_map_sparse(&s->stack, STACK_BYTES);
}

void shield_close(shield *s) {
    pages_unmap(&s->stack);
}

static char *caller_frame(const pages *stack) {
    return stack->start + stack->bytes - CALLER_BYTES;
}

uintptr_t shield_stack_pointer(const pages *stack) {
    return (uintptr_t)caller_frame(stack);
}

/* Compilers extend an argument to 32 bits, and no convention promises more. */
static uint64_t with_garbage(uint64_t bits, element_type type, bool is_clean) {
    const uint64_t upper = 0xFFFFFFFF00000000;
    if (is_clean || type_size(type) == 8)
        return bits;
    return (bits & ~upper) | ((is_float(type) ? VECTOR_GARBAGE : GENERAL_GARBAGE) & upper);
}

static void load_registers(shield *s, const arguments *a) {
    for (unsigned i = 0; i < FIRST_VECTOR; i++) {
        s->before.general[i] = s->zeroed & REGISTER(i) ? 0 : GENERAL_GARBAGE + i;
        s->before.vector[i][0] = s->before.vector[i][1] =
            s->zeroed & REGISTER(FIRST_VECTOR + i) ? 0 : VECTOR_GARBAGE + i;
    }
    uint64_t *frame = memset(caller_frame(&s->stack), CANARY, CALLER_BYTES);
    for (size_t i = 0; i < a->list.count; i++) {
        location at = a->list.where[i];
        bool is_clean = s->zeroed & REGISTER(at.reg == ON_STACK ? STACK_ARGUMENTS : at.reg);
        uint64_t bits = with_garbage(a->list.bits[i], a->types[i], is_clean);
        if (at.reg == ON_STACK)
            frame[at.word] = bits;
        else if (at.reg < FIRST_VECTOR)
            s->before.general[at.reg] = bits;
        else
            s->before.vector[at.reg - FIRST_VECTOR][0] = bits;
    }
    if (a->list.result && !a->list.returned.count)
        s->before.general[a->list.abi->struct_address_register] = (uintptr_t)a->list.result;
    s->before.sp = (uintptr_t)frame;
}

static const uint64_t *contents(const registers *r, int number) {
    return number < FIRST_VECTOR ? &r->general[number] : r->vector[number - FIRST_VECTOR];
}

/* Both instruction sets return a value in their first register of its kind. */
static int result_register(const arguments *a) {
    return is_float(a->result_type) ? FIRST_VECTOR : 0;
}

uint64_t shield_call(shield *s, const variant *v, arguments *a) {
    a->result = 0;
    load_registers(s, a);
    if (s->traced)
        isa_call_traced(v->declared->entry, &s->before, &s->after);
    else
        isa_call(v->declared->entry, &s->before, &s->after, s->wide);
    for (const struct piece *x = a->list.returned.pieces;
         x < a->list.returned.pieces + a->list.returned.count; x++)
        memcpy(a->list.result + x->offset, contents(&s->after, x->reg), x->bytes);
    return result_of_call(v, a, *contents(&s->after, result_register(a)));
}

text shield_unset_result(const shield *s, const arguments *a) {
    int number = result_register(a);
    return *contents(&s->after, number) == *contents(&s->before, number)
               ? isa_register_part(number, type_size(a->result_type))
               : (text){""};
}

/* The saved register that went in with what this one came out with, or -1. */
static int swapped_with(const shield *s, const convention *abi, int number) {
    for (int other = 0; other < REGISTER_COUNT; other++)
        if (other != number && abi->saved & REGISTER(other) &&
            *contents(&s->before, other) == *contents(&s->after, number))
            return other;
    return -1;
}

static bool registers_are_kept(const shield *s, const convention *abi, fault *f) {
    int first = -1;
    for (int number = 0; number < REGISTER_COUNT; number++) {
        size_t bytes = number < FIRST_VECTOR ? sizeof(uint64_t) : abi->saved_vector_bytes;
        if (!(abi->saved & REGISTER(number)) ||
            memcmp(contents(&s->before, number), contents(&s->after, number), bytes) == 0)
            continue;
        if (first < 0)
            f->what = text_of("changed ");
        text_append(&f->what, "%s%s", first < 0 ? "" : ", ", isa_register_name(number).s);
        first = first < 0 ? number : first;
    }
    if (first < 0)
        return true;
    int other = swapped_with(s, abi, first);
    text_append(&f->what, ", which %s says to preserve", abi->title);
    f->cause = other >= 0
                   ? text_of("%s came back with the value of %s: restore them in the reverse of the "
                             "order in which they were saved",
                             isa_register_name(first).s, isa_register_name(other).s)
                   : text_of("the caller still needs what was there: save each on the stack and restore "
                             "it before ret, or use another register");
    return false;
}

static bool stack_is_kept(const shield *s, const convention *abi, const arguments *a, fault *f) {
    long off = (long)(s->after.sp - s->before.sp);
    if (off) {
        *f = (fault){text_of("returned with the stack pointer %+ld bytes from where it was", off),
                     {"the stack is out of balance: give back all that was taken, and nothing more"}};
        return false;
    }
    const unsigned char *frame = (const unsigned char *)caller_frame(&s->stack);
    for (size_t at = abi->home_bytes + a->list.stack_words * sizeof(uint64_t); at < CALLER_BYTES; at++)
        if (frame[at] != CANARY) {
            *f = (fault){text_of("wrote to the caller's stack, %zu bytes into its frame", at),
                         text_of("%s lends a function %zu bytes there: lower the stack pointer to make room "
                                 "for locals",
                                 abi->title, abi->home_bytes)};
            return false;
        }
    return true;
}

bool shield_was_respected(const shield *s, const variant *v, const arguments *a, fault *f) {
    return stack_is_kept(s, v->abi, a, f) && registers_are_kept(s, v->abi, f) &&
           isa_state_is_kept(v->abi, &s->before, &s->after, f);
}

/* Compares the registers and the stack that went into a call with those that came back. */
#include "calling/convention.h"

/* The register may have held an argument, and one that was 0 says nothing. */
text unset_result(const variant *v, const arguments *a, const call_report *r) {
    const int number = a->list.result_register;
    const uint64_t given = *register_contents(&r->before, number);
    return given && *register_contents(&r->after, number) == given
               ? v->isa->register_part(number, type_size(a->result_type))
               : (text){""};
}

/* The saved register that went in with what this one came out with, or -1. */
static int swapped_with(const variant *v, const call_report *r, int number) {
    for (int other = 0; other < REGISTER_COUNT; other++)
        if (other != number && v->abi->saved & REGISTER(other) &&
            *register_contents(&r->before, other) == *register_contents(&r->after, number))
            return other;
    return -1;
}

static bool registers_are_kept(const variant *v, const call_report *r, fault *f) {
    int first = -1;
    for (int number = 0; number < REGISTER_COUNT; number++) {
        size_t bytes = number < FIRST_VECTOR ? sizeof(uint64_t) : v->abi->saved_vector_bytes;
        if (!(v->abi->saved & REGISTER(number)) ||
            memcmp(register_contents(&r->before, number), register_contents(&r->after, number), bytes) == 0)
            continue;
        if (first < 0)
            f->what = text_of("changed ");
        text_append(&f->what, "%s%s", first < 0 ? "" : ", ", v->isa->register_name(number).s);
        first = first < 0 ? number : first;
    }
    if (first < 0)
        return true;
    int other = swapped_with(v, r, first);
    text_append(&f->what, ", which %s says to preserve", v->abi->title);
    f->cause = other >= 0
                   ? text_of("%s came back with the value of %s: restore them in the reverse of the "
                             "order in which they were saved",
                             v->isa->register_name(first).s, v->isa->register_name(other).s)
                   : text_of("the caller still needs what was there: save each on the stack and restore "
                             "it before ret, or use another register");
    return false;
}

static bool stack_is_kept(const variant *v, const call_report *r, const arguments *a, fault *f) {
    long off = (long)(r->after.sp - r->before.sp);
    if (off) {
        *f = (fault){text_of("returned with the stack pointer %+ld bytes from where it was", off),
                     {"the stack is out of balance: give back all that was taken, and nothing more"}};
        return false;
    }
    for (size_t at = v->abi->home_bytes + a->list.stack_words * sizeof(uint64_t); at < CALLER_BYTES; at++)
        if (r->frame[at] != CANARY) {
            *f = (fault){text_of("wrote to the caller's stack, %zu bytes into its frame", at),
                         text_of("%s lends a function %zu bytes there: lower the stack pointer to make room "
                                 "for locals",
                                 v->abi->title, v->abi->home_bytes)};
            return false;
        }
    return true;
}

/* A caller in such a convention uses all 64 bits of an int that is returned. */
static bool result_is_extended(const variant *v, const arguments *a, const call_report *r, fault *f) {
    const uint64_t bits = *register_contents(&r->after, a->list.result_register);
    if (!v->abi->fills_whole_registers || a->list.has_result_pointer || v->workload->returns == NOTHING ||
        v->workload->returns == A_STRUCT || is_float(a->result_type) || type_size(a->result_type) != 4 ||
        bits == (uint64_t)(int32_t)bits)
        return true;
    *f = (fault){text_of("left 0x%zx in %s, where %s says to sign-extend a result of 32 bits", (size_t)bits,
                         v->isa->register_name(a->list.result_register).s, v->abi->title),
                 {"it computes in 64 bits: use the instructions for 32, or extend the result before ret"}};
    return false;
}

bool convention_was_kept(const variant *v, const arguments *a, const call_report *r, fault *f) {
    return stack_is_kept(v, r, a, f) && registers_are_kept(v, r, f) &&
           v->isa->state_is_kept(v->abi, &r->before, &r->after, f) && result_is_extended(v, a, r, f);
}

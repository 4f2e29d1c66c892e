/* Experiments on a kernel, each in a worker of its own, and the ones that find how it expects to be called.
 */
#pragma once

#include "check/sweep.h"

/* With only that call, or if it is NULL the whole sweep. The result is for the caller to give to shared_free.
 */
sweep *experiment(const variant *v, call_options options, const scenario *only, register_set zeroed);
/* How that call goes, from worst to best; and whether its answer is right. */
typedef enum { IS_NOT_KNOWN, HANGS, CRASHES, IS_WRONG, IS_RIGHT } conduct;
conduct conduct_in(const variant *v, const call_options *options, scenario at, register_set zeroed);
bool answers(const variant *v, const call_options *options, scenario at, register_set zeroed);
/* The same for a plain call, from zeroed registers. */
bool answers_at_all(const variant *v, const call_options *options);
/* It does, and more calls show that this was no accident. */
bool is_declared_rightly(const variant *v, const call_options *options);
/* Sets v's order of arguments to one with which it is, if there is any. */
bool find_order(variant *v, const call_options *options);

typedef struct {
    bool has_order;   /* the user gave it, and no prototype changes it */
    bool finds_order; /* where there is no prototype */
    bool finds_abi;
} declaration_search;

/* Makes the calls that settle what loading left open about a function of coursework: its convention, the
 * order of its arguments, and whether it is a kernel at all. */
void settle_declaration(variant *v, const call_options *options, declaration_search search);

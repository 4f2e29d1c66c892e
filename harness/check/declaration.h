/* Experiments on a kernel, each in a worker of its own, and the ones that find how it expects to be called.
 */
#pragma once

#include "check/sweep.h"

/* With only that call, or if it is NULL the whole sweep. The result is for the caller to give to shared_free.
 */
sweep *experiment(const variant *v, call_options options, const scenario *only, register_set zeroed);
/* How that call goes, from worst to best; and whether its answer is right. */
typedef enum { HANGS, CRASHES, IS_WRONG, IS_RIGHT } conduct;
conduct conduct_in(const variant *v, const call_options *options, scenario at, register_set zeroed);
bool answers(const variant *v, const call_options *options, scenario at, register_set zeroed);
/* The same for a plain call, from zeroed registers. */
bool answers_at_all(const variant *v, const call_options *options);
/* It does, and more calls show that this was no accident. */
bool is_declared_rightly(const variant *v, const call_options *options);
/* Sets v's order of arguments to one with which it is, if there is any. */
bool find_order(variant *v, const call_options *options);

/* The coursework, with the convention and the order of arguments that it seems to be written for, as far as
 * each may change. */
variant likeliest_declaration(const variant *v, const call_options *options, bool any_abi, bool any_order);

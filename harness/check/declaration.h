/* Finds how a kernel expects to be called. */
#pragma once

#include "check/experiment.h"

/* Whether a plain call, from zeroed registers, gives the right answer. */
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
 * order of its arguments, its launch, and whether it is a kernel at all. */
void settle_declaration(variant *v, const call_options *options, declaration_search search);

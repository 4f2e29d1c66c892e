/* Which functions of files without a VARIANT line are kernels, and which only help or drive one. */
#pragma once

#include "load/project.h"

typedef struct {
    const unit *unit;
    const symbol *symbol;
    const interface *interface; /* from its definition or its declaration; NULL if there is neither */
    const unit *declarer;       /* of that declaration, if it is another file; or NULL */
    argument_order order;
    gpu_form form; /* for CUDA */
    enum {
        FITS,      /* it can be called as the kernel, though a call may show that it is none */
        MISFITS,   /* it has another interface */
        IS_BARRED, /* it is meant as a kernel, and cannot count as one */
        IS_NO_KERNEL
    } standing;
    bool has_row;
    kernel_doubt doubt; /* for any but the first standing, its reason is why, in words that follow its name */
} function_choice;

typedef struct {
    function_choice *items;
    size_t count;
} choice_list;

bool has_variant_line(const unit *u);
/* An entry for each function that was asked for, in the order of the units. The caller frees the items. */
choice_list choose_functions(const project *p);
/* Why a unit that was built has no row, in words that follow its path. */
error why_no_kernel(const unit *u, const load_options *options);

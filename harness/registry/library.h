/* One build of a file of --load, and for coursework one function of it. Opening it runs its code, so only a
 * runner does that, and the judge knows it from outside. */
#pragma once

#include "base/words.h"
#include "isa/isa.h"
#include "registry/interface.h"
#include "registry/launch_plan.h"

/* A reason why a function may be no kernel, in words that follow its name; or "". If a call then gives a
 * wrong answer, it is left out as a helper, or else the reason may become its problem. */
typedef struct {
    text reason;
    bool may_be_a_helper, is_a_problem;
} kernel_doubt;

/* A shared object, in a memory_file; and where a function of coursework is in it. */
typedef struct {
    int library;
    uintptr_t address;
} linked_code;

typedef struct kernel_file {
    const char *path;        /* as it was typed */
    error problem;           /* why it cannot be used; its status is EXIT_DONE if it can */
    const char *cc, *cflags; /* of --cc and --cflags, or NULL */
    const char *setting;     /* its macros of -D, as in "TILE=8 UNROLL=2"; or NULL */
    const instruction_set *isa;
    linked_code real,
        simulated;           /* CUDA has the second too, which lacks its runtime and so takes the simulator */
    uint32_t checksum;       /* of its code, with all that it includes */
    bool uses_openmp;        /* and so shares out its own work */
    bool starts_threads;     /* by any other means */
    bool has_wide_registers; /* anywhere in its code: see WIDE_CODE in docs/adding-an-isa.md */
    bool differs_by_gpu;     /* it tests __CUDA_ARCH__ */
    text warning;            /* of the file as a whole, or "" */
    word_list companions;    /* the other files that it is linked with, or that declare its function */
    /* Copies of what it declares. Their function pointers only say which options it has. */
    isalab_variant *declarations;
    size_t count;

    /* For coursework, which has no VARIANT line, one declaration stands for this function. */
    char *function;
    const interface *interface; /* NULL if its prototype is not known */
    argument_order order;       /* the likeliest, before any call has been made */
    launch_plan launch;         /* likewise */
    kernel_doubt doubt;
    bool is_left_out; /* it is no kernel, for the doubt's reason, and has no row */
} kernel_file;

static inline bool is_broken(const kernel_file *file) {
    return file && file->problem.status != EXIT_DONE;
}

/* Its --cc, --cflags and -D, as in "clang -O3"; "" without them. */
text build_text(const kernel_file *file);

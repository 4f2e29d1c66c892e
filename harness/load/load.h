/* --load: kernels from files outside the tree. */
#pragma once

#include "load/headers.h"
#include "load/reference_file.h"
#include "registry/library.h"
#include "registry/registry.h"

enum { LARGEST_GRADED_MIB = 1 }; /* of a source */
#define IS_THE_REFERENCE "is the reference itself, unchanged, which counts for nothing"

typedef struct {
    word_list paths;
    word_list compilers, flag_sets; /* C and C++ are built with each of one and each of the other */
    word_list defines;              /* of -D, as typed */
    const instruction_set *isa;     /* of all but CUDA */
    bool unconfined;
    bool is_graded;    /* the files are one student's, and every function that could be the kernel counts */
    word_list project; /* and these are all of that student's files, among which headers are found */
    char *include;     /* the absolute path of --include, or NULL; */
    word_list course;  /* and those of its files */
    reference_file reference;
    /* --as or --reference, which makes a file without a VARIANT line a kernel. Otherwise the workload is
     * NULL. */
    const workload *workload;
    element_type type;
    const char *function; /* a comma list of globs; NULL for all that could be the kernel */
    const convention *abi;
    argument_order order;
    const char *launch; /* --launch, or NULL */
} load_options;

/* Makes the calls that settle what the files leave open about a function of coursework. It may change the
 * variant's convention and order, give its file a problem, or leave that out. */
typedef struct {
    void (*settle)(variant *v, void *context);
    void *context;
} settler;

/* Builds the files, and adds their kernels to the registry. A file that cannot be used stops no other: it
 * keeps its problem, and with --as it has a variant all the same, to carry the verdict. */
void load_files(const load_options *options, settler s);
/* Afterwards, refuses a macro of -D that made no difference. */
bool loaded_as_asked(error *e);
/* Those that have a row, in the order given; NULL past the last. */
const kernel_file *loaded_file_at(size_t index);
/* Likewise, the files and functions that were left out. */
const kernel_file *left_out_at(size_t index);

/* Changes when the files or what is said of them do. For the caller to free. */
char *load_summary(const load_options *options);

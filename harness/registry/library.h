/* One build of a file of --load, and for coursework one function of it. Opening it runs its code, so the
 * parent only ever knows it from outside. */
#pragma once

#include "base/error.h"
#include "base/text.h"
#include <isalab/variant.h>

typedef struct kernel_file {
    const char *path;        /* as it was typed */
    error problem;           /* why it cannot be used; its status is EXIT_DONE if it can */
    const char *cc, *cflags; /* of --cc and --cflags, or NULL */
    int library;             /* the shared object, in a memory_file */
    uint32_t checksum;       /* of its code, with all that it includes */
    bool uses_openmp;        /* and so shares out its own work */
    text warning;            /* of the file as a whole, or "" */
    /* Copies of what it declares. Their function pointers are good only after library_open. */
    isalab_variant *declarations;
    size_t count;

    /* For coursework, which has no VARIANT line, one declaration stands for this function. */
    char *function;
    const char *parameters; /* as kit/list-symbols gives them */
    bool has_no_kernel;     /* that is its problem */
    uintptr_t address;
    bool is_bare_gpu_kernel, has_siblings;

    /* Set by library_open. `launch` is kit/launch.cuh, for a bare GPU kernel. */
    void *handle;
    size_t first_declaration; /* see declaration_at */
    int (*launch)(isalab_function *kernel, size_t n, void **arguments, void *result, size_t result_bytes,
                  const isalab_gpu *gpu);
} kernel_file;

static inline bool is_broken(const kernel_file *file) {
    return file && file->problem.status != EXIT_DONE;
}

/* Its --cc and --cflags, as in "clang -O3"; "" without them. */
text build_text(const kernel_file *file);

/* Only a worker may call this. */
bool library_open(kernel_file *file, text *why);
/* Tells an open one which convention its assembly calls the C library in. */
void library_set_convention(const kernel_file *file, const char *abi);

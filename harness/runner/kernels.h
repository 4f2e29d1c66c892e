/* A runner's kernels and memory: the requests that open a library, find what is in it, and map arrays. */
#pragma once

#include "isa/registers.h"
#include "platform/pages.h"
#include "runner/arguments.h"
#include "runner/requests.h"

/* What isalab_register has been given in this process; NULL past the last. */
const isalab_variant *declaration_at(size_t index);
void declarations_forget(void);

/* For a request that may be refused. */
typedef struct {
    int is_granted;
    text words; /* why not; or for the option `library`, its version */
} permission;

/* OPEN_LIBRARY gives a permission. A runner opens only one. */
typedef struct {
    int file;      /* a descriptor that the runner has inherited */
    bool is_win64; /* its assembly calls the C library in that convention: see kit/library_calls.inc */
} library_request;
void open_library(const runner_message *m);
/* The address of one of its symbols, or NULL. */
void *library_symbol(const char *name);

/* DESCRIBE_KERNEL takes the index of a declaration, as a size_t. */
enum { DECLARED_STRINGS = 8 };
typedef struct {
    isalab_variant declared; /* with no workload if there is none of that index */
    text strings[DECLARED_STRINGS];
} description;
void describe_kernel(const runner_message *m);

static inline const char **declared_string(isalab_variant *d, size_t index) {
    const char **const strings[DECLARED_STRINGS] = {&d->workload, &d->type, &d->name,  &d->cpu_flags,
                                                    &d->language, &d->role, &d->about, &d->abi};
    return strings[index];
}

/* FIND_KERNEL gives an empty handle if there is none. */
typedef struct {
    size_t index;     /* of its declaration, */
    uintptr_t offset; /* or if it has none, where its function is in the library; */
    text names; /* or if this is not "", the declaration's workload, type and name, with spaces between */
} kernel_request;
typedef struct {
    const isalab_variant *declared;
    isalab_function *entry;
} kernel_handle;
void find_kernel(const runner_message *m);

/* CALL_OPTION calls one of the functions of a VARIANT line, if the line has it, and gives a permission. */
typedef struct {
    const isalab_variant *declared;
    enum { LIBRARY_OPTION, TAKES_OPTION, THREADS_OPTION } option;
    int threads, openmp_threads; /* the second is set too, unless it is 0 */
    uint64_t shape[KEPT_WORDS];
} option_request;
void call_option(const runner_message *m);

/* PATCH_CODE changes one byte of the library. */
typedef struct {
    size_t offset;
    unsigned char byte;
} patch_request;
void patch_code(const runner_message *m);

/* LOCATE_CODE takes an address, as a uintptr_t. */
typedef struct {
    text object; /* "" if the address is in none */
    uintptr_t offset;
} code_place;
void locate_address(const runner_message *m);

/* MAP_PAGES maps the message's file, or private memory if it has none. It gives `pages`, which have no start
 * if that failed, and which UNMAP_PAGES takes. */
typedef struct {
    size_t bytes;
    bool is_filled; /* see pages_map_file */
} pages_request;
void map_pages(const runner_message *m);
void unmap_pages(const runner_message *m);

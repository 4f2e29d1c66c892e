/* The code that nvcc adds to a file registers its fat binary, and then each kernel and variable, before main
 * begins. This file takes those calls, and finds the PTX. CUDA's crt/host_runtime.h declares them. */
#include "simulator/runtime/modules.h"

#include "base/alloc.h"
#include <stdlib.h>

// NOLINTBEGIN(bugprone-reserved-identifier): nvcc chooses these names
#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#pragma GCC diagnostic ignored "-Wunused-parameter"

enum { USUAL_SHARED_BYTES = 49152 };

typedef struct {
    const char *fat_binary;
    const char *ptx; /* this and the module, which points into it, are NULL until they are needed */
    module *module;
} binary;

static struct entry {
    const void *host_address;
    binary *binary;
    const char *name;
    kernel kernel;
} * *entries;
static size_t entry_count;

/* A fat binary is a header and then its parts, each with a header of its own. The PTX for sm_75 is among them
 * as text, if the file was compiled with -Xfatbin -compress=false. */
static const char *ptx_in(const char *fat_binary) {
    const struct {
        uint32_t magic;
        uint16_t version, header_bytes;
        uint64_t bytes;
    } *whole = (const void *)fat_binary;
    for (uint64_t at = 0; at < whole->bytes;) {
        const struct {
            uint16_t kind, version;
            uint32_t header_bytes;
            uint64_t bytes;
        } *part = (const void *)(fat_binary + whole->header_bytes + at);
        const char *contents = (const char *)part + part->header_bytes;
        static const char TARGET[] = "\n.target sm_75";
        if (part->kind == 1 && memmem(contents, part->bytes, TARGET, strlen(TARGET)))
            return strndup(contents, part->bytes);
        at += part->header_bytes + part->bytes;
    }
    return NULL;
}

static module *module_of(binary *b) {
    if (!b->module) {
        if (!(b->ptx = ptx_in(b->fat_binary)))
            lack("code that does not compile for sm_75");
        b->module = module_read(b->ptx);
    }
    if (b->module->complaint.s[0])
        lack(b->module->complaint.s);
    return b->module;
}

static struct entry *entry_at(const void *host_address, const char *kind) {
    for (size_t k = entry_count; k--;)
        if (entries[k]->host_address == host_address)
            return entries[k];
    stop_with(FOUND_BAD_CALL,
              (fault){text_of("gives CUDA something that is no %s%s", kind, host_place(NULL).s),
                      {A_GUESS "it passes a string or an address where the name itself belongs"}});
}

kernel *kernel_for(const void *host_address) {
    struct entry *e = entry_at(host_address, "kernel");
    module *m = module_of(e->binary);
    for (size_t k = 0; k < m->function_count && !e->kernel.function; k++)
        if (m->functions[k]->is_kernel && m->functions[k]->body && same(m->functions[k]->name, e->name))
            e->kernel = (kernel){m, m->functions[k], USUAL_SHARED_BYTES};
    if (!e->kernel.function)
        lack(text_of("code for sm_75 of the kernel %s", plain_name(e->name).s).s);
    return &e->kernel;
}

const variable *variable_for(const void *host_address) {
    const struct entry *e = entry_at(host_address, "__device__ or __constant__ variable");
    const module *m = module_of(e->binary);
    for (const variable *v = m->globals; v < m->globals + m->global_count; v++)
        if (same(v->name, e->name))
            return v;
    lack(text_of("the variable %s", plain_name(e->name).s).s);
}

static void add_entry(void **handle, const void *host_address, const char *name) {
    struct entry *e = *APPEND(entries, entry_count) = allocate(1, sizeof *e);
    *e = (struct entry){host_address, (binary *)handle, .name = name};
}

/* The argument is the wrapper of fatbinary_section.h: two ints, and then the address. */
void **__cudaRegisterFatBinary(const char *const wrapper[2]) {
    binary *b = allocate(1, sizeof *b);
    b->fat_binary = wrapper[1];
    return (void **)b;
}

/* These have further parameters, which say nothing that the PTX does not. */
void __cudaRegisterFunction(void **handle, const void *host_address, const char *unused, const char *name) {
    add_entry(handle, host_address, name);
}

void __cudaRegisterVar(void **handle, const void *host_address, const char *unused, const char *name) {
    add_entry(handle, host_address, name);
}

/* The host reaches a __managed__ variable through a pointer, which this sets. */
void __cudaRegisterManagedVar(void **handle, void **pointer, const char *unused, const char *name) {
    add_entry(handle, pointer, name);
    *pointer = region_around(variable_for(pointer)->address)->data;
    add_entry(handle, *pointer, name);
}

char __cudaInitModule(void **handle) {
    return 1;
}

void __cudaRegisterFatBinaryEnd(void **handle) {}
void __cudaUnregisterFatBinary(void **handle) {}
// NOLINTEND(bugprone-reserved-identifier)

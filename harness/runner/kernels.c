/* Opens a loaded library, keeps the declarations that it registers, and maps memory for its arrays. */
#include "runner/kernels.h"

#include "platform/crash.h"
#include <dlfcn.h>
#include <fenv.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#ifdef _OPENMP
#include "platform/team.h"
#include <omp.h>
#endif

static const isalab_variant **declarations;
static size_t declaration_count;
static void *library;
static char *library_base;

void isalab_register(const isalab_variant *declared) {
    const isalab_variant **longer = realloc(declarations, (declaration_count + 1) * sizeof(void *));
    if (!longer)
        abort();
    declarations = longer;
    declarations[declaration_count++] = declared;
}

const isalab_variant *declaration_at(size_t index) {
    return index < declaration_count ? declarations[index] : NULL;
}

void declarations_forget(void) {
    declaration_count = 0;
}

static void set_text(text *t, const char *words) {
    snprintf(t->s, sizeof t->s, "%s", words ? words : "");
}

/* The path has the process's number, so that a debugger can open it too. */
void open_library(const runner_message *m) {
    const library_request *request = m->request;
    permission *reply = m->reply;
    text path;
    struct link_map *object;
    snprintf(path.s, sizeof path.s, "/proc/%d/fd/%d", getpid(), request->file);
    library = dlopen(path.s, RTLD_LAZY | RTLD_LOCAL);
    fesetenv(FE_DFL_ENV); /* a library built with -Ofast may have the whole process flush subnormals to 0 */
    if (!library) {
        const char *complaint = dlerror(), *after_path = strstr(complaint, ": ");
        set_text(&reply->words, after_path ? after_path + 2 : complaint);
        return;
    }
    dlinfo(library, RTLD_DI_LINKMAP, &object);
    library_base = (char *)object->l_addr; // NOLINT(performance-no-int-to-ptr)
    bool *is_win64 = library_symbol("isalab_is_win64");
    if (is_win64)
        *is_win64 = request->is_win64;
    reply->is_granted = true;
}

void *library_symbol(const char *name) {
    return library ? dlsym(library, name) : NULL;
}

void describe_kernel(const runner_message *m) {
    const isalab_variant *declared = declaration_at(*(const size_t *)m->request);
    description *reply = m->reply;
    if (declared)
        reply->declared = *declared;
    for (size_t i = 0; i < DECLARED_STRINGS && declared; i++)
        set_text(&reply->strings[i], *declared_string(&reply->declared, i));
}

/* A function is found by its offset, since nvcc hides a __global__ function from dlsym. */
void find_kernel(const runner_message *m) {
    static isalab_variant undeclared;
    const kernel_request *request = m->request;
    undeclared.entry = (isalab_function *)(library_base + request->offset);
    const isalab_variant *declared = request->offset ? &undeclared : declaration_at(request->index);
    for (size_t i = 0; request->names.s[0] && (declared = declaration_at(i)); i++) {
        text names;
        snprintf(names.s, sizeof names.s, "%s %s %s", declared->workload, declared->type, declared->name);
        if (same(names.s, request->names.s))
            break;
    }
    if (declared)
        *(kernel_handle *)m->reply = (kernel_handle){declared, declared->entry};
}

void call_option(const runner_message *m) {
    const option_request *request = m->request;
    const isalab_variant *d = request->declared;
    permission *reply = m->reply;
    *reply = (permission){.is_granted = true};
#ifdef _OPENMP
    if (request->threads)
        team_stop(); /* the threads that it starts must not inherit one core */
    if (request->openmp_threads)
        omp_set_num_threads(request->openmp_threads);
#endif
    if (request->option == LIBRARY_OPTION && d->library) {
        reply->is_granted = d->library(reply->words.s, sizeof reply->words.s);
    } else if (request->option == TAKES_OPTION && d->takes) {
        reply->is_granted = d->takes((const void *)request->shape);
    } else if (request->option == THREADS_OPTION && d->threads && request->threads) {
        const char *refusal = d->threads(request->threads);
        reply->is_granted = !refusal;
        set_text(&reply->words, refusal);
    }
}

void patch_code(const runner_message *m) {
    const patch_request *request = m->request;
    const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
    unsigned char *byte = (unsigned char *)library_base + request->offset;
    if (mprotect(byte - (uintptr_t)byte % page, page, PROT_READ | PROT_WRITE | PROT_EXEC) == 0)
        *byte = request->byte;
}

void locate_address(const runner_message *m) {
    code_place *reply = m->reply;
    if (!locate_code(*(const uintptr_t *)m->request, &reply->object, &reply->offset))
        *reply = (code_place){.offset = 0};
}

void map_pages(const runner_message *m) {
    const pages_request *request = m->request;
    pages *reply = m->reply;
    if (!(m->file ? pages_map_file(reply, m->file, request->bytes, request->is_filled)
                  : pages_map(reply, request->bytes)))
        pages_unmap(reply);
    if (m->file)
        close(m->file);
}

void unmap_pages(const runner_message *m) {
    pages mapped = *(const pages *)m->request;
    pages_unmap(&mapped);
}

/* Opens a loaded file in a worker, and finds its kernels' addresses. */
#include "registry/library.h"

#include "base/program.h"
#include "platform/confine.h"
#include "registry/registry.h"
#include <dlfcn.h>
#include <fenv.h>
#include <link.h>

/* By address, since nvcc hides a __global__ function from dlsym. */
static void bind_function(kernel_file *file) {
    struct link_map *object;
    dlinfo(file->handle, RTLD_DI_LINKMAP, &object);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    file->declarations[0].entry = (isalab_function *)(object->l_addr + file->address);
    if (file->is_bare_gpu_kernel)
        file->launch = dlsym(file->handle, "isalab_launch");
}

/* The copies came from another process, so their function pointers mean nothing in this one. */
static void bind_declarations(kernel_file *file) {
    for (size_t i = 0; i < file->count; i++) {
        file->declarations[i] = *declaration_at(file->first_declaration + i);
        file->declarations[i].source = file->path;
    }
}

/* Each file keeps its symbols to itself, so any number of them may use one name. */
bool library_open(kernel_file *file, text *why) {
    if (file->handle)
        return true;
    if (!confine_to_this_process()) {
        *why = text_of("could not be confined");
        return false;
    }
    while (declaration_at(file->first_declaration))
        file->first_declaration++;
    file->handle = dlopen(memory_path(file->library).s, RTLD_LAZY | RTLD_LOCAL);
    fesetenv(FE_DFL_ENV); /* a library built with -Ofast may have the whole process flush subnormals to 0 */
    if (!file->handle) {
        const char *message = dlerror(), *after_path = strstr(message, ": ");
        *why = text_of("did not load: %s", after_path ? after_path + 2 : message);
        return false;
    }
    if (file->function)
        bind_function(file);
    else
        bind_declarations(file);
    return true;
}

/* See kit/library_calls.inc. */
void library_set_convention(const kernel_file *file, const char *abi) {
    bool *is_win64 = dlsym(file->handle, "isalab_is_win64");
    if (is_win64)
        *is_win64 = same(abi, "win64");
}

text build_text(const kernel_file *file) {
    text t = text_of("%s", file->cc ? file->cc : "");
    if (file->cflags)
        text_join(&t, " ", file->cflags);
    return t;
}

// Shared by the kernels that load a library when it is needed. They write out the few prototypes that they
// use, so that a toolkit without the library builds everything and skips only their rows.
#pragma once

#include <cstdio>
#include <dlfcn.h>

// Such as "libcublas.so.13". NULL if it is missing, and dlerror() then says why.
inline void *open_toolkit_library(const char *name) {
    char file[64];
    snprintf(file, sizeof file, "lib%s.so.%d", name, CUDART_VERSION / 1000);
    return dlopen(file, RTLD_NOW);
}

template <typename Function>
bool find(void *library, const char *name, Function *&function) {
    function = library ? reinterpret_cast<Function *>(dlsym(library, name)) : nullptr;
    return function != nullptr;
}

/* Shared by the peers that call OpenBLAS.
 *
 * The library is loaded when needed: linking it would start its threads in every isalab process, and its
 * absence would stop the build. It runs on one thread, and the harness splits it across cores as it does
 * any other kernel. Only the matrix product gives it more, and only during its own calls. */
#pragma once

#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* OpenBLAS goes by the CPU's model. On one that it does not know, or that a virtual machine disguises, it
 * falls back to narrower vectors. Returns the name of wider kernels than those chosen, or NULL. */
static inline const char *wider_kernels(__attribute__((unused)) const char *chosen) {
#ifdef __x86_64__
    const bool lacks_avx2 = strcasestr("Katmai Prescott Core2 Penryn Nehalem Sandybridge Barcelona Bulldozer "
                                       "Piledriver Steamroller Excavator",
                                       chosen);
    if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512bw"))
        return lacks_avx2 || strcasestr("Haswell Zen", chosen) ? "SkylakeX" : NULL;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && lacks_avx2)
        return __builtin_cpu_is("amd") ? "Zen" : "Haswell";
#endif
    return NULL;
}

/* With its own choice of kernels, unless there are wider ones. Any that the environment names are ignored: a
 * container's image may have set that. */
static inline void *open_openblas(void) {
    static void *library;
    if (library)
        return library;
    unsetenv("OPENBLAS_CORETYPE");
    setenv("OPENBLAS_NUM_THREADS", "1", 1); /* so that it starts no threads as it loads */
    library = dlopen("libopenblas.so.0", RTLD_NOW);
    const char *(*chosen)(void) = library ? dlsym(library, "openblas_get_corename") : NULL;
    const char *wider = chosen ? wider_kernels(chosen()) : NULL;
    if (wider) {
        dlclose(library); /* it chooses only as it is loaded */
        setenv("OPENBLAS_CORETYPE", wider, 1);
        library = dlopen("libopenblas.so.0", RTLD_NOW);
    }
    return library;
}

/* As a `library` option does. `find_own` looks up the caller's functions in the library that it is given. */
static inline bool load_openblas(char *text, size_t size, bool (*find_own)(void *library)) {
    void *library = open_openblas();
    if (!library) {
        snprintf(text, size, "OpenBLAS is missing (%s)", dlerror());
        return false;
    }
    char *(*configuration)(void) = dlsym(library, "openblas_get_config");
    void (*set_threads)(int) = dlsym(library, "openblas_set_num_threads");
    if (!find_own(library) || !configuration || !set_threads) {
        snprintf(text, size, "this OpenBLAS was built without its C interface");
        return false;
    }
    set_threads(1);                              /* an OpenMP build ignores the variable */
    snprintf(text, size, "%s", configuration()); /* names the CPU whose kernels it chose */
    return true;
}

// Shared by the peers that call cuBLAS. Linking it would add 200 MB and a fifth of a second to every start.
#pragma once

#include "library.cuh"
#include <cstdlib>
#include <cstring>
#include <string>
#include <unistd.h>
#include <vector>

// The environment could make cuBLAS multiply in TF32 or BF16, shrink its workspace, or log every call.
inline void forget_cublas_settings() {
    std::vector<std::string> names = {"NVIDIA_TF32_OVERRIDE"};
    for (char **entry = environ; *entry; entry++)
        if (strncmp(*entry, "CUBLAS", strlen("CUBLAS")) == 0)
            names.emplace_back(*entry, strcspn(*entry, "="));
    for (const std::string &name : names)
        unsetenv(name.c_str());
}

struct Cublas {
    using Handle = struct cublasContext *;
    Handle handle;
    int (*set_stream)(Handle, cudaStream_t);

    // As a `library` option does. `find_own` looks up the caller's functions in the library that it is given.
    bool load(char *text, size_t size, bool (*find_own)(void *library)) {
        int (*create)(Handle *);
        int (*get_version)(Handle, int *);
        forget_cublas_settings();
        void *library = open_toolkit_library("cublas");
        if (!find(library, "cublasCreate_v2", create) || !find(library, "cublasGetVersion_v2", get_version) ||
            !find(library, "cublasSetStream_v2", set_stream) || !find_own(library)) {
            snprintf(text, size, "cuBLAS is missing (%s)", dlerror());
            return false;
        }
        if (int status = handle ? 0 : create(&handle)) {
            snprintf(text, size, "cuBLAS did not start (cublasCreate returned %d)", status);
            return false;
        }
        int version = 0;
        get_version(handle, &version);
        snprintf(text, size, "cuBLAS %d.%d.%d", version / 10000, version / 100 % 100, version % 100);
        return true;
    }
};

inline int as_cuda_status(int cublas_status) {
    return cublas_status == 0 ? cudaSuccess : cudaErrorUnknown;
}

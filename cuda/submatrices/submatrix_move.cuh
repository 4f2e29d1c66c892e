// Shared by the kernels that serve both pack and inc: an element of the big matrix and one of S, and what
// each workload does with them.
//
// S is touched once and never again. STREAMING says so to the cache, which then evicts those lines first, and
// keeps the big matrix. In pack that is a store, and in inc a load.
#pragma once

#include "streaming.cuh"
#include <isalab/inc.h>
#include <isalab/pack.h>

struct Pack {
    const double *P;
    double *S;

    __device__ Pack plus(size_t big, size_t small) const {
        return {P + big, S + small};
    }

    template <bool STREAMING = false>
    __device__ double load() const {
        return __ldg(P);
    }

    template <bool STREAMING = false>
    __device__ void store(double value) const {
        if (STREAMING)
            store_streaming(S, value);
        else
            *S = value;
    }
};

struct Inc {
    const double *S;
    double *V;

    __device__ Inc plus(size_t big, size_t small) const {
        return {S + small, V + big};
    }

    template <bool STREAMING = false>
    __device__ double load() const {
        return STREAMING ? __ldcs(S) : __ldg(S);
    }

    // Tasks overlap, so another block may be adding to the same element.
    template <bool STREAMING = false>
    __device__ void store(double value) const {
        atomicAdd(V, value);
    }
};

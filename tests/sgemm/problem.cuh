// A call of isalab_sgemm or cuBLAS, its data, and a judge in f64, all on the GPU.
#pragma once

#include "cublas.cuh"
#include <cmath>
#include <isalab_sgemm.h>

inline void must(int status, const char *what) {
    if (status) {
        printf("%s failed with status %d\n", what, status);
        exit(1);
    }
}

struct Problem {
    int transa, transb, m, n, k;
    float alpha, beta;
    float *a, *b, *c;
    int lda, ldb, ldc;

    __device__ float &of_a(int row, int depth) const {
        return transa ? a[depth + ptrdiff_t{lda} * row] : a[row + ptrdiff_t{lda} * depth];
    }
    __device__ float &of_b(int column, int depth) const {
        return transb ? b[column + ptrdiff_t{ldb} * depth] : b[depth + ptrdiff_t{ldb} * column];
    }
    int by_isalab(cudaStream_t stream) const {
        return isalab_sgemm(stream, transa, transb, m, n, k, &alpha, a, lda, b, ldb, &beta, c, ldc);
    }
    int by_cublas(cudaStream_t stream) const {
        static int (*sgemm)(Cublas::Handle, int, int, int, int, int, const float *, const float *, int,
                            const float *, int, const float *, float *, int);
        static Cublas cublas;
        if (char why[200]; !sgemm)
            must(!cublas.load(why, sizeof why,
                              [](void *library) { return find(library, "cublasSgemm_v2", sgemm); }),
                 why);
        cublas.set_stream(cublas.handle, stream);
        return sgemm(cublas.handle, transa, transb, m, n, k, &alpha, a, lda, b, ldb, &beta, c, ldc);
    }
};

enum Data {
    UNIFORM,
    NORMAL,
    RELU,
    SCALED_LINES,
    WIDE,
    FEW_TINY,
    MANY_TINY,
    TRIANGULAR,
    ONE_INFINITY,
    SPECIAL,
    KINDS_OF_DATA
};
constexpr const char *DATA_NAMES[] = {"uniform",  "normal",    "ReLU",       "scaled lines", "wide",
                                      "few tiny", "many tiny", "triangular", "one infinity", "special"};

__device__ inline unsigned mixed(unsigned x) {
    x = (x ^ x >> 16) * 0x7FEB352D;
    x = (x ^ x >> 15) * 0x846CA68B;
    return x ^ x >> 16;
}

__device__ inline float value_of(Data data, bool in_b, int line, int depth, int k) {
    const unsigned of_line = mixed(2 * line + in_b + 1), bits = mixed(of_line + depth * 0x9E3779B9),
                   more = mixed(bits);
    const float x = static_cast<float>(static_cast<int>(bits)) * 0x1p-31f,
                tiny = ldexpf(x, -12 - static_cast<int>(of_line % 36));
    const float normal = sqrtf(-2 * logf(static_cast<float>(more / 256 + 1) * 0x1p-24f)) * cospif(x);
    const float extremes[] = {INFINITY, -INFINITY, NAN, 1e-40f, 1e-30f, in_b ? 0 : 3e38f};
    // In the two kinds with tiny values, a line's large ones meet only zeros and tiny ones.
    const bool has_tiny = data == MANY_TINY ? depth % 4 == in_b : depth == (in_b ? k - 1 : 0);
    const bool meets_tiny = data == MANY_TINY ? depth % 4 == !in_b : depth == (in_b ? 0 : k - 1);
    switch (data) {
    case NORMAL:
        return normal;
    case RELU:
        return in_b ? fmaxf(normal, 0) : normal;
    case SCALED_LINES:
        return ldexpf(normal, static_cast<int>(of_line % 100) - 50);
    case WIDE:
        return ldexpf(x, static_cast<int>(more % 60) - 30);
    case FEW_TINY:
    case MANY_TINY:
        return has_tiny ? tiny : meets_tiny || depth % 2 == in_b ? x : 0;
    case TRIANGULAR:
        return (in_b ? depth <= line : depth >= line) ? normal : 0;
    case ONE_INFINITY:
        return !in_b && line == 0 && depth == k / 3 ? INFINITY : x;
    case SPECIAL:
        return of_line % 97 < 6 && depth == static_cast<int>(of_line / 97 % k) && !(in_b && of_line % 97 == 5)
                   ? extremes[of_line % 97]
                   : x / 2;
    default:
        return x;
    }
}

static __global__ void fill_factors(Problem p, Data data) {
    const ptrdiff_t lines = p.m + p.n;
    for (ptrdiff_t i = blockIdx.x * blockDim.x + threadIdx.x; i < lines * p.k;
         i += ptrdiff_t{gridDim.x} * blockDim.x)
        if (int line = static_cast<int>(i % lines), depth = static_cast<int>(i / lines); line < p.m)
            p.of_a(line, depth) = value_of(data, false, line, depth, p.k);
        else
            p.of_b(line - p.m, depth) = value_of(data, true, line - p.m, depth, p.k);
}

// What C holds before a call, the gaps between its columns too. With a beta of 0, it must not be read.
__device__ inline float old_c(const Problem &p, ptrdiff_t index) {
    return p.beta == 0 ? NAN : static_cast<float>(static_cast<int>(mixed(index))) * 0x1p-31f;
}

static __global__ void fill_c(Problem p) {
    for (ptrdiff_t i = blockIdx.x * blockDim.x + threadIdx.x; i < ptrdiff_t{p.ldc} * p.n;
         i += ptrdiff_t{gridDim.x} * blockDim.x)
        p.c[i] = old_c(p, i);
}

struct Judgement {
    double errors, values; // sums of squares
    unsigned wrong;

    double error() const {
        return values > 0 ? std::sqrt(errors / values) : 0;
    }
};

// A warp for each element of C and its gaps, or of a sample of them. The bound is that of `isalab check`.
static __global__ void judge_elements(Problem p, Judgement *out) {
    const ptrdiff_t all = ptrdiff_t{p.ldc} * p.n,
                    index = gridDim.x == all ? blockIdx.x : mixed(blockIdx.x) % all;
    const int row = static_cast<int>(index % p.ldc), column = static_cast<int>(index / p.ldc);
    double sums[4] = {}; // of the terms, their sizes, their squares, and those that are not 0
    for (int depth = threadIdx.x; depth < p.k && row < p.m && p.alpha != 0; depth += 32) {
        const double term = double{p.alpha} * p.of_a(row, depth) * p.of_b(column, depth);
        sums[0] += term, sums[1] += fabs(term), sums[2] += term * term, sums[3] += term != 0;
    }
    for (double &sum : sums)
        for (int apart = 16; apart; apart /= 2)
            sum += __shfl_xor_sync(~0u, sum, apart);
    if (threadIdx.x > 0)
        return;
    const double unit = 0x1p-24, old = row >= p.m    ? old_c(p, index)
                                       : p.beta == 0 ? 0
                                                     : double{p.beta} * old_c(p, index);
    const double right = sums[0] + old, found = p.c[index], off = fabs(found - right);
    const double bound = 32 * unit * sums[1] +
                         4 * sums[3] * (unit * fmin(sums[1], fabs(sums[0]) + 2 * sqrt(sums[2])) + 0x1p-149) +
                         16 * unit * fabs(old);
    const bool is_finite = isfinite(static_cast<float>(right));
    atomicAdd(&out->wrong, is_finite      ? !(off <= bound)
                           : isnan(right) ? !isnan(found)
                                          : found != static_cast<float>(right));
    if (is_finite && row < p.m)
        atomicAdd(&out->errors, off * off), atomicAdd(&out->values, right * right);
}

inline Judgement judge(const Problem &p, ptrdiff_t most_elements) {
    static Judgement *on_gpu;
    Judgement verdict{};
    must(on_gpu ? 0 : cudaMalloc(&on_gpu, sizeof verdict), "cudaMalloc");
    cudaMemcpy(on_gpu, &verdict, sizeof verdict, cudaMemcpyHostToDevice);
    if (p.n > 0)
        judge_elements<<<std::min(ptrdiff_t{p.ldc} * p.n, most_elements), 32>>>(p, on_gpu);
    must(cudaMemcpy(&verdict, on_gpu, sizeof verdict, cudaMemcpyDeviceToHost), "a kernel");
    return verdict;
}

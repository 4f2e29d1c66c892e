// Usage: speed [SEED]
// For `make bench-sgemm`: races isalab_sgemm against cuBLAS on random shapes, on kinds of data, and in a row.
#include "problem.cuh"
#include <algorithm>
#include <chrono>
#include <random>

constexpr ptrdiff_t MOST_ELEMENTS = 1 << 28, EVICTED_CHUNKS = 8 << 20;

static __global__ void evict(uint4 *zeros) {
    if (uint4 &chunk = zeros[blockIdx.x * blockDim.x + threadIdx.x]; chunk.x) // never, but the load must stay
        chunk.x = 0;
}

struct Bench {
    float *matrices[3];
    uint4 *zeros;
    cudaEvent_t start, end;

    Bench() {
        for (float *&matrix : matrices)
            must(cudaMalloc(&matrix, MOST_ELEMENTS * sizeof(float)), "cudaMalloc");
        must(cudaMalloc(&zeros, EVICTED_CHUNKS * sizeof *zeros), "cudaMalloc");
        cudaMemset(zeros, 0, EVICTED_CHUNKS * sizeof *zeros);
        cudaEventCreate(&start);
        cudaEventCreate(&end);
    }

    // The row-major product of m by k and k by n, as the harness makes it.
    Problem filled(int m, int n, int k, Data data) const {
        const Problem p = {0, 0, n, m, k, 1, 0, matrices[0], matrices[1], matrices[2], n, k, n};
        fill_factors<<<1024, 256>>>(p, data);
        return p;
    }

    struct Race {
        double microseconds[2], errors[2]; // isalab's, and cuBLAS's
    };

    // Medians of cold calls, made in turns. The host queues a call while the cache is being emptied.
    Race race(const Problem &p) const {
        constexpr int ROUNDS = 9;
        float times[2][ROUNDS];
        Race result;
        for (int round = -1; round < ROUNDS; round++)
            for (int side : {0, 1}) {
                for (int i = 0; i < 2; i++)
                    evict<<<EVICTED_CHUNKS / 1024, 1024>>>(zeros);
                cudaEventRecord(start);
                must(side ? p.by_cublas(nullptr) : p.by_isalab(nullptr), "a product");
                cudaEventRecord(end);
                must(cudaEventSynchronize(end), "a kernel");
                cudaEventElapsedTime(&times[side][std::max(round, 0)], start, end);
                if (round < 0) {
                    const Judgement verdict = judge(p, 1 << 14);
                    must(static_cast<int>(verdict.wrong), side ? "judging cuBLAS" : "judging isalab");
                    result.errors[side] = verdict.error();
                }
            }
        for (int side : {0, 1}) {
            std::sort(times[side], times[side] + ROUNDS);
            result.microseconds[side] = 1e3 * times[side][ROUNDS / 2];
        }
        return result;
    }
};

static void summarise(const char *what, std::vector<double> figures, double target, bool is_a_floor) {
    std::sort(figures.begin(), figures.end());
    const auto missed = std::count_if(figures.begin(), figures.end(),
                                      [&](double x) { return is_a_floor ? x < target : x > target; });
    printf("%s, on %zu shapes: from %.2f to %.2f, median %.2f; %td %s %.2f.\n", what, figures.size(),
           figures.front(), figures.back(), figures[figures.size() / 2], missed,
           is_a_floor ? "under" : "over", target);
}

// Sides are spread evenly in their logarithms, from 1 to 100,000. With few elements, an error is mostly luck.
static void race_on_shapes(const Bench &bench, unsigned seed) {
    constexpr size_t SHAPES = 400;
    std::mt19937 engine(seed);
    std::vector<double> speeds, thin_speeds, errors;
    auto side = [&] {
        return static_cast<ptrdiff_t>(std::pow(1e5, static_cast<double>(engine()) * 0x1p-32));
    };
    while (speeds.size() < SHAPES) {
        const ptrdiff_t m = side(), n = side(), k = side(), shortest = std::min({m, n, k});
        if (std::max({m * n, m * k, n * k}) > MOST_ELEMENTS)
            continue;
        const Bench::Race r =
            bench.race(bench.filled(static_cast<int>(m), static_cast<int>(n), static_cast<int>(k), UNIFORM));
        const double speed = r.microseconds[1] / r.microseconds[0],
                     error = m * n >= 32 ? r.errors[0] / r.errors[1] : 0;
        speeds.push_back(speed);
        if (shortest >= 16 && shortest < 128)
            thin_speeds.push_back(speed);
        if (error > 0)
            errors.push_back(error);
        if (speed < 0.95 || error > 2)
            printf("  MISSED at %tdx%tdx%td: %.2f times as fast, in %.1f us, with %.2f times the error\n", m,
                   n, k, speed, r.microseconds[0], error);
    }
    summarise("Speed over cuBLAS", speeds, 0.95, true);
    summarise("Where the shortest side is 16 to 127", thin_speeds, 1.5, true);
    summarise("Error over cuBLAS's, where C has 32 elements or more", errors, 2, false);
}

static void race_on_data(const Bench &bench) {
    printf("%-14s %32s %32s %32s\n", "Data", "1024: us, speed, error", "2048", "4096");
    for (int data = UNIFORM; data < SPECIAL; data++) {
        printf("%-14s", DATA_NAMES[data]);
        for (int side : {1024, 2048, 4096}) {
            const Bench::Race r = bench.race(bench.filled(side, side, side, static_cast<Data>(data)));
            printf(" %18.1f %6.2f %6.2f", r.microseconds[0], r.microseconds[1] / r.microseconds[0],
                   r.errors[0] / r.errors[1]);
        }
        putchar('\n');
    }
}

// The GPU reaches its power limit within the first second, which is therefore left out.
static double sustained_tflops(const Problem &p, bool is_cublas) {
    using Clock = std::chrono::steady_clock;
    double rate = 0;
    for (double seconds : {1.0, 3.0}) {
        const auto start = Clock::now();
        for (double taken = 0, calls = 0; taken < seconds;) {
            for (int i = 0; i < 10; i++, calls++)
                must(is_cublas ? p.by_cublas(nullptr) : p.by_isalab(nullptr), "a product");
            cudaDeviceSynchronize();
            taken = std::chrono::duration<double>(Clock::now() - start).count();
            rate = 2e-12 * calls * p.m * p.n * p.k / taken;
        }
    }
    return rate;
}

int main(int count, char **words) {
    cudaDeviceProp gpu;
    if (cudaGetDeviceProperties(&gpu, 0)) {
        puts("isalab_sgemm was not timed, since there is no GPU.");
        return 0;
    }
    const unsigned seed = count > 1 ? strtoul(words[1], nullptr, 10) : std::random_device()();
    printf("isalab_sgemm against cublasSgemm on %s, with a cold cache. The shapes' seed is %u.\n", gpu.name,
           seed);
    const Bench bench;
    race_on_shapes(bench, seed);
    race_on_data(bench);
    const Problem p = bench.filled(8192, 8192, 8192, UNIFORM);
    printf("Calls in a row at side 8192: %.0f TFLOP/s, ", sustained_tflops(p, false));
    printf("and cuBLAS %.0f.\n", sustained_tflops(p, true));
}

// Usage: arguments CALLS LARGEST_SIDE [alone]
// Holds isalab_sgemm, and cuBLAS unless it is to be alone, to one judge over all their arguments. Each matrix
// has an allocation of just its size, so that compute-sanitizer and the simulator see any access outside it.
#include "problem.cuh"
#include <random>

// This is for the build on the simulator, which links the kernel's own object.
extern "C" void isalab_register(const void *) {}

static int below(int end) {
    static std::mt19937 engine; // NOLINT(bugprone-random-generator-seed): every run is to be the same
    return static_cast<int>(engine() % end);
}

// A third of the calls are large every way. The others' sides are spread evenly in their logarithms.
static Problem random_problem(int number, int largest) {
    const int multiple = below(2) ? 8 : 1;
    auto side = [&] {
        const int drawn = number % 3 ? static_cast<int>(std::pow(2.0 * largest, below(1000) / 1000.0))
                                     : largest / 8 + below(largest);
        return below(50) ? (drawn + multiple - 1) / multiple * multiple : 0;
    };
    const float alphas[] = {1, 1, 1, -0.75f, 0.3f, 0}, betas[] = {0, 0, 1, -2.5f};
    Problem p = {below(2) ? 0 : below(3), below(2) ? 0 : below(3), side(), side(), side(),
                 alphas[below(6)],        betas[below(4)]};
    auto pitch = [&](int least) { return std::max(least, 1) + multiple * below(2) * below(4); };
    p.lda = pitch(p.transa ? p.k : p.m), p.ldb = pitch(p.transb ? p.n : p.k), p.ldc = pitch(p.m);
    return p;
}

struct Matrix {
    float *allocation = nullptr, *start;

    Matrix(size_t count) {
        const int offset = below(2) * below(4);
        must(cudaMalloc(&allocation, (count + offset + !count) * sizeof(float)), "cudaMalloc");
        start = allocation + offset;
    }
    Matrix(const Matrix &) = delete;
    ~Matrix() {
        cudaFree(allocation);
    }
};

static size_t extent(int pitch, int rows, int columns) {
    return rows && columns ? static_cast<size_t>(pitch) * (columns - 1) + rows : 0;
}

static bool is_right(const Problem &p, Data data, bool is_cublas, cudaStream_t stream) {
    fill_c<<<64, 256, 0, stream>>>(p);
    const int status = is_cublas ? p.by_cublas(stream) : p.by_isalab(stream);
    const unsigned wrong = judge(p, 1 << 18).wrong;
    if (status || wrong)
        printf("%s: status %d, %u wrong, on %s data, with %d %d, %dx%dx%d, alpha %g, beta %g, pitches %d %d "
               "%d\n",
               is_cublas ? "cuBLAS" : "isalab", status, wrong, DATA_NAMES[data], p.transa, p.transb, p.m, p.n,
               p.k, p.alpha, p.beta, p.lda, p.ldb, p.ldc);
    return !status && !wrong;
}

static int count_bad_calls_taken(bool is_alone) {
    int taken = 0;
    for (int Problem::*field : {&Problem::transa, &Problem::transb, &Problem::m, &Problem::n, &Problem::k,
                                &Problem::lda, &Problem::ldb, &Problem::ldc})
        for (int value : {-1, 7}) {
            Problem p = {0, 0, 8, 8, 8, 1, 0, nullptr, nullptr, nullptr, 8, 8, 8};
            p.*field = field == &Problem::m || field == &Problem::n || field == &Problem::k ? -1 : value;
            taken += (p.by_isalab(nullptr) != cudaErrorInvalidValue) + (!is_alone && !p.by_cublas(nullptr));
        }
    return taken;
}

int main(int count, char **words) {
    const int calls = std::stoi(words[1]), largest = std::stoi(words[2]);
    const bool is_alone = count > 3;
    int failures = count_bad_calls_taken(is_alone);
    cudaStream_t stream;
    must(cudaStreamCreate(&stream), "cudaStreamCreate");
    for (int number = 0; number < calls; number++) {
        Problem p = random_problem(number, largest);
        const Matrix a(p.transa ? extent(p.lda, p.k, p.m) : extent(p.lda, p.m, p.k));
        const Matrix b(p.transb ? extent(p.ldb, p.n, p.k) : extent(p.ldb, p.k, p.n)),
            c(static_cast<size_t>(p.ldc) * p.n);
        const auto data = static_cast<Data>(number % KINDS_OF_DATA);
        p.a = a.start, p.b = b.start, p.c = c.start;
        fill_factors<<<64, 256, 0, stream>>>(p, data);
        failures += !is_right(p, data, false, stream) + (!is_alone && !is_right(p, data, true, stream));
    }
    printf("%d calls, %d failures\n", calls, failures);
    return failures > 0;
}

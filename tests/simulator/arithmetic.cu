// Runs each operation on many operands, in a kernel and on the host, and counts the results that differ. It
// prints a checksum of each operation's results too, so that a real GPU can be compared with the simulator.
#include <cfenv>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <cuda_fp16.h>

#define BOTH __host__ __device__
#ifdef __CUDA_ARCH__
#define EITHER(on_device, on_host) (on_device)
#else
#define EITHER(on_device, on_host) (on_host)
#endif

typedef unsigned long long bits;
constexpr int COUNT = 4096;
static bits *operands, *results;
static int failures;

template <typename T>
BOTH T from_bits(bits b) {
    T value;
    memcpy(static_cast<void *>(&value), &b, sizeof value);
    return value;
}

// IEEE 754 does not say which NaN an operation gives.
template <typename T>
BOTH bits to_bits(T value) {
    bits b = 0;
    memcpy(&b, static_cast<void *>(&value), sizeof value);
    return value != value ? 1 : b; // NOLINT(misc-redundant-expression)
}

template <typename Operation>
BOTH bits apply(const bits *from, int i) {
    using T = typename Operation::type;
    return to_bits(Operation::of(from_bits<T>(from[i]), from_bits<T>(from[COUNT + i]),
                                 from_bits<T>(from[2 * COUNT + i])));
}

template <typename Operation>
__global__ void apply_all(const bits *from, bits *to) {
    int i = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
    to[i] = apply<Operation>(from, i);
}

// With `ulps` above 0, results may differ by so many units in the last place, and have no checksum.
template <typename Operation>
static void compare(const char *name, bits ulps) {
    apply_all<Operation><<<COUNT / 128, 128>>>(operands, results);
    cudaMemcpy(results + COUNT, results, COUNT * sizeof(bits), cudaMemcpyDefault);
    bits checksum = 0;
    for (int i = 0; i < COUNT; i++) {
        const bits got = results[COUNT + i], wanted = apply<Operation>(operands, i);
        checksum = checksum * 1000003 + got;
        if ((got > wanted ? got - wanted : wanted - got) > ulps) {
            printf("WRONG %s of %llx, %llx, %llx: %llx, not %llx\n", name, operands[i], operands[COUNT + i],
                   operands[2 * COUNT + i], got, wanted);
            failures++;
            return;
        }
    }
    printf("%016llx %s\n", ulps ? 0 : checksum, name);
}

// The host's own operation, in another rounding mode.
template <typename T, typename Function>
static auto rounded(int mode, T a, T b, T c, Function f) {
    volatile T x = a, y = b, z = c;
    fesetround(mode);
    volatile auto result = f(x, y, z);
    fesetround(FE_TONEAREST);
    return result;
}
#define ROUNDED(mode, formula)                                                                               \
    rounded(mode, a, b, c,                                                                                   \
            []([[maybe_unused]] T a, [[maybe_unused]] T b, [[maybe_unused]] T c) { return formula; })

template <typename T>
static long long saturated(T a, long long least, long long most) {
    return a <= static_cast<T>(least) ? least : a >= static_cast<T>(most) ? most : static_cast<long long>(a);
}

inline unsigned reversed(unsigned a) {
    unsigned r = 0;
    for (int k = 0; k < 32; k++)
        r |= (a >> k & 1) << (31 - k);
    return r;
}

inline unsigned permuted(unsigned a, unsigned b, unsigned c) {
    unsigned r = 0;
    for (int k = 0; k < 4; k++)
        r |= ((bits{b} << 32 | a) >> 8 * (c >> 4 * k & 7) & 255) << 8 * k;
    return r;
}

inline int by_bytes(int a, int b, int (*f)(int, int)) {
    return f(a, b) + f(a >> 8, b >> 8) + f(a >> 16, b >> 16) + f(a >> 24, b >> 24);
}

// clang-format off
#define INTEGERS(X, T, U)                                                                                    \
    X(T, 0, T(U(a) + U(b) - U(c))) X(T, 0, T(1ull * U(a) * U(b) + U(c))) X(T, 0, T(b == 0 || b == T(-1) ? 0 : a / b + a % b)) \
    X(T, 0, T(a / 7 + a % 10)) X(T, 0, T(a >> (b & (8 * sizeof a - 1)))) X(T, 0, T(bits(a) << (b & (8 * sizeof a - 1)))) \
    X(T, 0, T((a & b) | (~a ^ c))) X(T, 0, (a < b) + 2 * (a >= c) + 4 * (a == b) + 8 * (b > c)) X(T, 0, a < b ? a : b) \
    X(T, 0, a > c ? a : c) X(T, 0, float(a)) X(T, 0, double(a)) X(T, 0, (long long)(a) + int8_t(b) + uint16_t(c))
#define FLOATS(X, T)                                                                                         \
    X(T, 0, a + b) X(T, 0, a - b) X(T, 0, a * b) X(T, 0, a / b) X(T, 0, fma(a, b, c)) X(T, 0, sqrt(a))       \
    X(T, 0, 1 / a) X(T, 0, fabs(a)) X(T, 0, -a) X(T, 0, fmin(a + 2, b + 1) + 0) X(T, 0, fmax(a + 2, b + 1) + 0) X(T, 0, copysign(a, T(b < 0 ? -1 : 1))) \
    X(T, 0, floor(a)) X(T, 0, ceil(a)) X(T, 0, trunc(a)) X(T, 0, rint(a)) X(T, 0, round(a)) X(T, 0, fmod(a, b)) \
    X(T, 0, (a < b) + 2 * !(a >= c) + 4 * (a != b) + 8 * std::isnan(a) + 16 * std::isfinite(b)) X(T, 0, float(a)) X(T, 0, double(a)) \
    X(T, 0, a != a ? 0 : int(EITHER(int(a), saturated(a, INT_MIN, INT_MAX)))) X(T, 0, a != a ? 0 : unsigned(EITHER(unsigned(a), saturated(a, 0, UINT_MAX)))) \
    X(T, 0, a != a ? 0 : EITHER((long long)(a), saturated(a, LLONG_MIN, LLONG_MAX)))                         \
    X(T, 4, exp(a)) X(T, 4, log(a)) X(T, 4, sin(a)) X(T, 4, cos(a)) X(T, 6, tan(a)) X(T, 6, pow(fabs(a), b)) X(T, 4, tanh(a)) \
    X(T, 4, atan2(a, b)) X(T, 4, erf(a)) X(T, 4, cbrt(a)) X(T, 4, log1p(a)) X(T, 4, hypot(a, b))
#define OPERATIONS(X)                                                                                        \
    INTEGERS(X, int8_t, uint8_t) INTEGERS(X, uint8_t, uint8_t) INTEGERS(X, int16_t, uint16_t) INTEGERS(X, uint16_t, uint16_t) \
    INTEGERS(X, int32_t, uint32_t) INTEGERS(X, uint32_t, uint32_t) INTEGERS(X, int64_t, uint64_t) INTEGERS(X, uint64_t, uint64_t) \
    FLOATS(X, float) FLOATS(X, double)                                                                       \
    X(bits, 0, bits(((unsigned __int128)(a) * b + ((unsigned __int128)(c) << 64 | a) - b) >> 60)) X(long long, 0, bits(__int128(a) * b >> 64)) \
    X(unsigned, 0, EITHER(__popc(a), __builtin_popcount(a))) X(int, 0, EITHER(__clz(a), a ? __builtin_clz(a) : 32)) \
    X(long long, 0, EITHER(__ffsll(a), __builtin_ffsll(a))) X(unsigned, 0, EITHER(__brev(a), reversed(a)))   \
    X(unsigned, 0, EITHER(__byte_perm(a, b, c), permuted(a, b, c))) X(unsigned, 0, (a >> 5 & 0x3FF) | (b & 0xFF) << 12) \
    X(unsigned, 0, EITHER(__funnelshift_l(a, b, c), unsigned((bits{b} << 32 | a) << (c & 31) >> 32)))        \
    X(unsigned, 0, EITHER(__umul24(a, b), (a & 0xFFFFFF) * (b & 0xFFFFFF))) X(unsigned, 0, EITHER(__usad(a, b, c), (a > b ? a - b : b - a) + c)) \
    X(int, 0, EITHER(__mul24(a, b), int(unsigned(int(unsigned(a) << 8) >> 8) * unsigned(int(unsigned(b) << 8) >> 8)))) \
    X(int, 0, EITHER(__dp4a(a, b, 5), 5 + by_bytes(a, b, [](int x, int y) { return int8_t(x) * int8_t(y); }))) \
    X(int, 0, EITHER(int(__vsadu4(a, b)), by_bytes(a, b, [](int x, int y) { return abs(uint8_t(x) - uint8_t(y)); }))) \
    X(float, 0, EITHER(__fadd_rz(a, b), ROUNDED(FE_TOWARDZERO, a + b))) X(float, 0, EITHER(__fmul_ru(a, b), ROUNDED(FE_UPWARD, a * b))) \
    X(float, 0, EITHER(__fmaf_rd(a, b, c), ROUNDED(FE_DOWNWARD, fmaf(a, b, c)))) X(double, 0, EITHER(__ddiv_ru(a, b), ROUNDED(FE_UPWARD, a / b))) \
    X(long long, 0, EITHER(__ll2float_rd(a), ROUNDED(FE_DOWNWARD, float(a)))) X(float, 0, EITHER(__saturatef(a), a > 0 ? fminf(a, 1) : 0)) \
    X(float, 0, __float2half(a)) X(float, 0, __float2half_rz(a)) X(float, 0, __float2half_ru(a)) X(double, 0, __double2half(a)) \
    X(__half, 0, __half2float(a)) X(__half, 0, a + b) X(__half, 0, a * b) X(__half, 0, a < b) X(int, 0, __int2half_rn(a >> 14)) \
    X(__half, 0, EITHER(__hfma(a, b, c), __double2half(fma(double(a), double(b), double(c))))) X(__half2, 0, __high2half(a * b)) \
    X(__half2, 0, __low2half(a - b))
// clang-format on

template <int NUMBER>
struct operation;
#define DEFINE_NUMBERED(number, Type, formula)                                                               \
    template <>                                                                                              \
    struct operation<number - FIRST> {                                                                       \
        using type = Type;                                                                                   \
        using T = Type;                                                                                      \
        static BOTH auto of([[maybe_unused]] T a, [[maybe_unused]] T b, [[maybe_unused]] T c) {              \
            return formula;                                                                                  \
        }                                                                                                    \
    };
#define DEFINE(Type, ulps, formula) DEFINE_NUMBERED(__COUNTER__, Type, formula)
constexpr int FIRST = __COUNTER__ + 1;
OPERATIONS(DEFINE) // NOLINT(performance-unnecessary-value-param): a __half2 is four bytes

// Some are random bits, some are the ends of a range, and the rest are ordinary floats or doubles.
static bits operand(bits &state) {
    static const bits SPECIAL[] = {0,
                                   1,
                                   ~0ull,
                                   0x80,
                                   0x8000,
                                   0x80000000,
                                   1ull << 63,
                                   0x7FFFFFFF,
                                   0x7F800000,
                                   0xFF800000,
                                   0x7FF0000000000000,
                                   0x7C00,
                                   0x3F000000,
                                   0x4004000000000000};
    state = state * 6364136223846793005 + 1442695040888963407;
    const bits random = state ^ state >> 29;
    const double ordinary = static_cast<int32_t>(random) / 1e8;
    const int kind = static_cast<int>(state >> 61);
    return kind < 3    ? random
           : kind == 3 ? SPECIAL[random % 14]
           : kind < 6  ? to_bits(float(ordinary))
                       : to_bits(ordinary);
}

int main() {
    bits state = 1;
    cudaMallocHost(&operands, sizeof(bits) * 3 * COUNT);
    cudaMallocHost(&results, sizeof(bits) * 2 * COUNT);
    for (int i = 0; i < 3 * COUNT; i++)
        operands[i] = operand(state);
    constexpr int AGAIN = __COUNTER__ + 1;
#define COMPARE(Type, ulps, formula) compare<operation<__COUNTER__ - AGAIN>>(#Type ": " #formula, ulps);
    OPERATIONS(COMPARE)
    return failures || cudaGetLastError();
}

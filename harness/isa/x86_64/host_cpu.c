/* Which x86-64 CPU this is, and what it can run. */
#include "isa/host.h"

#include "base/system.h"
#include "isa/arithmetic.h"
#include "isa/traffic.h"
#include <immintrin.h>
#include <stdlib.h>

const char isa_flags_key[] = "flags";

/* Virtual machines often hide the model's name, but not its numbers. */
text isa_cpu_model(void) {
    char *name = system_field("/proc", "cpuinfo", "model name");
    text model =
        text_of("%s (family %zu model %zu)", name, system_number("/proc", "cpuinfo", "cpu family", 0),
                system_number("/proc", "cpuinfo", "model", 0));
    free(name);
    return model;
}

bool isa_ask_cpu(const char *flag, bool *has) {
#define ASK_CPU(linux_name, compiler_name)                                                                   \
    if (same(flag, linux_name))                                                                              \
    return *has = __builtin_cpu_supports(compiler_name), true
    ASK_CPU("ssse3", "ssse3");
    ASK_CPU("sse4_1", "sse4.1");
    ASK_CPU("sse4_2", "sse4.2");
    ASK_CPU("avx", "avx");
    ASK_CPU("avx2", "avx2");
    ASK_CPU("fma", "fma");
    ASK_CPU("bmi2", "bmi2");
    ASK_CPU("avx512f", "avx512f");
    return false;
}

// clang-format off
DEFINE_ARITHMETIC(in_xmm, 16, )
DEFINE_ARITHMETIC(in_ymm, 32, __attribute__((target("avx2,fma"))))
DEFINE_ARITHMETIC(in_zmm, 64, __attribute__((target("avx512f"))))

double isa_do_arithmetic(arithmetic_type type) {
    bool has_fma = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    return (__builtin_cpu_supports("avx512f") ? in_zmm : has_fma ? in_ymm : in_xmm)[type]();
}

DEFINE_TRAFFIC(move_in_xmm, __m128i, _mm_stream_si128)
__attribute__((target("avx"))) DEFINE_TRAFFIC(move_in_ymm, __m256i, _mm256_stream_si256)
__attribute__((target("avx512f"))) DEFINE_TRAFFIC(move_in_zmm, __m512i, _mm512_stream_si512)

void isa_move_lines(const traffic *t) {
    (__builtin_cpu_supports("avx512f") ? move_in_zmm : __builtin_cpu_supports("avx") ? move_in_ymm : move_in_xmm)(t);
    _mm_sfence();
}
// clang-format on

bool isa_can_fuse(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

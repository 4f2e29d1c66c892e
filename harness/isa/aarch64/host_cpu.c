/* Which AArch64 CPU this is, and what it can run. */
#include "isa/host.h"

#include "base/system.h"
#include "isa/arithmetic.h"
#include "isa/traffic.h"
#include <stdlib.h>
#include <sys/auxv.h>

const char isa_flags_key[] = "Features";

/* Linux gives Arm CPUs numbers and no name. */
text isa_cpu_model(void) {
    char *maker = system_field("/proc", "cpuinfo", "CPU implementer");
    char *part = system_field("/proc", "cpuinfo", "CPU part");
    text model = text_of("AArch64 (implementer %s part %s)", *maker ? maker : "?", *part ? part : "?");
    free(maker);
    free(part);
    return model;
}

bool isa_ask_cpu(const char *flag, bool *has) {
    unsigned long bit = same(flag, "asimd") ? HWCAP_ASIMD : same(flag, "sve") ? HWCAP_SVE : 0;
    *has = getauxval(AT_HWCAP) & bit;
    return bit != 0;
}

DEFINE_ARITHMETIC(in_neon, 16, )

double isa_do_arithmetic(arithmetic_type type) {
    return in_neon[type]();
}

/* The non-temporal store takes two registers. */
typedef char quad __attribute__((vector_size(16)));
typedef struct {
    quad low, high;
} quad_pair;

static inline void stream_pair(quad_pair *to, quad_pair bytes) {
    __asm__ volatile("stnp %q1, %q2, [%0]" : : "r"(to), "w"(bytes.low), "w"(bytes.high) : "memory");
}

DEFINE_TRAFFIC(move_in_neon, quad_pair, stream_pair)

void isa_move_lines(const traffic *t) {
    move_in_neon(t);
    __asm__ volatile("dmb ishst" ::: "memory");
}

bool isa_can_fuse(void) {
    return true;
}

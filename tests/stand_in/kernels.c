/* Launchers that do the GPU's work on the CPU, and write down a launch on unified memory. */
#include "stand_in.h"
#include <isalab/variant.h>
#include <string.h>

static void note_launch(const void *input) {
    if (strcmp(memory_name(input), "other") != 0)
        note_call("launch");
}

static int dot(size_t n, const uint32_t *a, const uint32_t *b, uint32_t *result) {
    note_launch(a);
    *result = 0;
    for (size_t i = 0; i < n; i++)
        *result += a[i] * b[i];
    return 0;
}

static int copy(size_t n, const uint32_t *src, uint32_t *dst) {
    note_launch(src);
    memcpy(dst, src, n * sizeof *dst);
    return 0;
}

#define ON_GPU(function, name, its_role)                                                                     \
    {                                                                                                        \
#function, "i32", name, "", "cuda", (isalab_function *)(function), .role = (its_role),               \
                                                                           .source = __FILE__                \
    }

__attribute__((constructor)) static void register_all(void) {
    static const isalab_variant variants[] = {
        ON_GPU(dot, "card_step", "step"), ON_GPU(dot, "card_plain", "gpu"),
        ON_GPU(dot, "card_tuned", "tuned"), ON_GPU(copy, "card_tuned", "tuned")};
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++)
        isalab_register(&variants[i]);
}

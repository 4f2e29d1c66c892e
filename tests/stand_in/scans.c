/* Scan launchers that do the GPU's work on the CPU: a right one with steps, and two wrong ones. */
#include <isalab/variant.h>

static int card_tuned(size_t n, const uint32_t *src, uint32_t *dst, int exclusive, const isalab_gpu *gpu) {
    isalab_step(gpu, "get ready, then");
    uint32_t sum = 0;
    isalab_step(gpu, "add");
    for (size_t i = 0; i < n; i++) {
        uint32_t before = sum;
        sum += src[i];
        dst[i] = exclusive ? before : sum;
    }
    isalab_step(gpu, "get ready, then");
    return 0;
}

static int reserved_step(size_t n, const uint32_t *src, uint32_t *dst, int exclusive, const isalab_gpu *gpu) {
    isalab_step(gpu, "total");
    return card_tuned(n, src, dst, exclusive, gpu);
}

typedef struct {
    uint32_t calls;
} memory;

static size_t one_memory(size_t n) {
    (void)n;
    return sizeof(memory);
}

static int wears_out(size_t n, const uint32_t *src, uint32_t *dst, int exclusive, const isalab_gpu *gpu) {
    memory *m = gpu->scratch;
    return ++m->calls < 5000 ? card_tuned(n, src, dst, exclusive, gpu) : 0;
}

#define ON_GPU(name, its_role)                                                                               \
    {                                                                                                        \
        "scan", "i32", #name, "", "cuda", (isalab_function *)(name),                                         \
            .role = (its_role), .scratch = one_memory, .source = __FILE__                                    \
    }

__attribute__((constructor)) static void register_all(void) {
    static const isalab_variant variants[] = {ON_GPU(card_tuned, "tuned"), ON_GPU(reserved_step, "step"),
                                              ON_GPU(wears_out, "step")};
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++)
        isalab_register(&variants[i]);
}

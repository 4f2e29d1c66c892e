/* An ndcopy for the pretended GPU. It asks for scratch, so the sweep first calls it on junk. */
#include "../../c/views/view_loops.h"
#include <isalab/variant.h>

static int card_view(size_t n, const float *src, float *dst, const isalab_shape *shape,
                     const isalab_gpu *gpu) {
    (void)gpu;
    for (size_t i = 0; i < n; i++)
        dst[divide_out(shape, i).dst] = src[divide_out(shape, i).src];
    return 0;
}

static size_t some_scratch(size_t n) {
    (void)n;
    return 8;
}

static const isalab_variant declared = {"ndcopy",
                                        "f32",
                                        "card_view",
                                        "",
                                        "cuda",
                                        (isalab_function *)card_view,
                                        .role = "tuned",
                                        .scratch = some_scratch,
                                        .source = __FILE__};

__attribute__((constructor)) static void register_card_view(void) {
    isalab_register(&declared);
}

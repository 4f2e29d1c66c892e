/* The case study of the workload `matmul`. Its sizes are those of targets.c. */
#include "studies/case_study.h"

const case_study matmul_study = {
    .title = "Matrix product: where the GPU is worth the transfer",
    .question =
        "A product of square matrices does more arithmetic for each byte the larger they are. How near to "
        "their peaks can the CPU and the GPU come, and from what arithmetic intensity does the GPU repay "
        "moving the data?",
    .weighs_transfers = true,
    .notes =
        (const char *const[]){
            "Every variant is credited with 2mnk operations, and with each matrix moved once. So a square "
            "product of side n has n / 6 FLOP/byte.",
            "cuda_mma and cuda_tuned use the tensor cores, where the GPU has them for TF32, and so can pass "
            "the f32 peak. They make three TF32 products for each f32 one, to keep f32's accuracy. Their "
            "limit is therefore a third of the TF32 peak.",
            "cublas_tf32 makes one such product, and loses accuracy. It is shown for scale, and is in no "
            "verdict.",
            "Small products are slow on the GPU: they have too few tiles to fill it, and a launch takes "
            "microseconds.",
            NULL,
        },
};

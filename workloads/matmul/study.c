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
            "cuda_mma, cuda_wgmma and cuda_tuned use the tensor cores, and so can pass the f32 peak. "
            "They make three products for each f32 one, to keep f32's accuracy. "
            "The first two multiply in TF32, so their limit is a third of that peak. "
            "On large products cuda_tuned multiplies in FP16, which is twice as fast.",
            "amx makes six BF16 products for each f32 one. "
            "Its unit has a full and a slowed state, which a table below shows apart.",
            "cublas_tf32 makes one TF32 product, and loses accuracy. It is shown for scale, and is in no "
            "verdict.",
            "Small products are slow on the GPU: they have too few tiles to fill it, and a launch takes "
            "microseconds.",
            NULL,
        },
};

/* The case study of the workload `ndcopy`. The reported figures are those of the description. */
#include "studies/case_study.h"

const case_study ndcopy_study = {
    .title = "N-dimensional copy: what index arithmetic costs",
    .question = "A GPU library copied one array view to another at a small part of the memory's speed. Its "
                "kernel found each element's coordinates by division. What does that cost, which of the "
                "fixes help, and can a copy of any shape run as fast as a flat one?",
    .source = "Metal.jl, issue 41",
    .address = "https://github.com/JuliaGPU/Metal.jl/issues/41",
    .reported_on =
        "It measured 46.2 GB/s with division and 360 GB/s with a 2-D grid, in Julia on an Apple GPU.",
    .smallest = 1 << 20,
    .largest = 1 << 28,
    .by_case = true,
    .times = (const reported_time[]){{0}},
    .effects =
        (const reported_effect[]){
            {"On a matrix, division takes longer than a 2-D grid", ANY_SIZE("cuda_divide", "dense2d"),
             ANY_SIZE("cuda_grid", "dense2d"), 360 / 46.2, 1.1},
            {0},
        },
    .causes =
        (const cause[]){
            {"Index cost: one division", ANY_SIZE("cuda_divide", "dense2d"),
             ANY_SIZE("cuda_merged", "dense2d")},
            {"Index cost: four divisions", ANY_SIZE("cuda_divide", "dense5d"),
             ANY_SIZE("cuda_merged", "dense5d")},
            {"Index cost: four multiplies and shifts", ANY_SIZE("cuda_multiply", "dense5d"),
             ANY_SIZE("cuda_merged", "dense5d")},
            {"4 bytes a thread, not 16", ANY_SIZE("cuda_merged", "dense5d"),
             ANY_SIZE("cuda_tuned", "dense5d")},
            {"No tiles", ANY_SIZE("cuda_merged", "transpose"), ANY_SIZE("cuda_tuned", "transpose")},
            {"CPU index cost: four divisions", ANY_SIZE("c_divide", "dense5d"), ANY_SIZE("c", "dense5d")},
            {"CPU: no tiles", ANY_SIZE("c", "transpose"), ANY_SIZE("avx2_tuned", "transpose")},
            {0},
        },
    .notes =
        (const char *const[]){
            "On a dense array cuda_merged has no index arithmetic, and otherwise does what the rungs below "
            "it do. So it is the measure of their index cost.",
            "In five dimensions cuda_grid still divides, and its rectangular blocks leave threads idle.",
            "Cheaper indices do little for a transpose. There a warp's reads fall in 32 different cache "
            "lines, and only tiles mend that.",
            "interior5d has rows of 192 bytes, and memory moves in sectors of 32. So more bytes move than "
            "count, and the ends of each row of dst must be read before they are written.",
            "gather reads each column in a shuffled order, which no plan can know from the strides.",
            "A peer runs only the shapes that one call of it can take; memcpy, those whose rows are runs.",
            NULL,
        },
};

/* The case study of the workload `ndcopy`. The reported figures are those of the description. */
#include "workloads/case_study.h"

const case_study ndcopy_study = {
    .title = "N-dimensional copy: what index arithmetic costs",
    .question =
        "A GPU library copied one array view to another at a small part of the memory's speed. Its "
        "kernel found each element's coordinates by division. What does that cost, which of the fixes "
        "help, and can a copy of any shape run as fast as a flat one?",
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
            {"On a matrix, division takes longer than a 2-D grid",
             {"cuda_divide", .case_name = "dense2d"},
             {"cuda_grid", .case_name = "dense2d"},
             360 / 46.2,
             1.1},
            {0},
        },
    .causes =
        (const cause[]){
            {"Index cost: one division",
             {"cuda_divide", .case_name = "dense2d"},
             {"cuda_merged", .case_name = "dense2d"}},
            {"Index cost: four divisions",
             {"cuda_divide", .case_name = "dense5d"},
             {"cuda_merged", .case_name = "dense5d"}},
            {"Index cost: four multiplies and shifts",
             {"cuda_multiply", .case_name = "dense5d"},
             {"cuda_merged", .case_name = "dense5d"}},
            {"4 bytes a thread, not 16",
             {"cuda_merged", .case_name = "dense5d"},
             {"cuda_tuned", .case_name = "dense5d"}},
            {"A transpose without tiles",
             {"cuda_merged", .case_name = "transpose"},
             {"cuda_tuned", .case_name = "transpose"}},
            {"CPU index cost: four divisions",
             {"c_divide", .case_name = "dense5d"},
             {"c", .case_name = "dense5d"}},
            {"CPU transpose without tiles",
             {"c", .case_name = "transpose"},
             {"avx2_tuned", .case_name = "transpose"}},
            {0},
        },
    .notes =
        (const char *const[]){
            "On a dense array cuda_merged has no index arithmetic, and otherwise does what the rungs below "
            "it do. "
            "So it is the measure of their index cost.",
            "Cheaper indices do little for a transpose. There a warp's reads fall in 32 different cache "
            "lines, "
            "and only tiles mend that.",
            "interior5d has rows of 192 bytes, and memory moves in sectors of 32. So more bytes move than "
            "count, "
            "and the ends of each row of dst must be read before they are written.",
            "gather reads each column in a shuffled order, which no plan can know from the strides.",
            "A peer runs only the shapes that one call of it can take; memcpy, those whose rows are runs.",
            NULL,
        },
};

/* The case study of the workload `fusion`. The reported figures are those of the description. */
#include "studies/case_study.h"

// clang-format off
#define UNFUSED(name) {"cuda_unfused", 40500000, .case_name = (name)}
#define FUSED(name) {"cuda_fused", 40500000, .case_name = (name)}
// clang-format on

const case_study fusion_study = {
    .title = "Kernel fusion: two effects that one benchmark mixed",
    .question =
        "Fusing four array statements into one kernel should save most of their memory traffic. In one "
        "library's benchmark it did on flat arrays, but on 5-D arrays the fused kernel was no faster. How "
        "much is fusion worth, how much does index arithmetic cost, and can 5-D be as fast as flat?",
    .source = "MultiBroadcastFusion.jl, issue 48",
    .address = "https://github.com/CliMA/MultiBroadcastFusion.jl/issues/48",
    .reported_on = "Its times are of Julia code on a GPU of 732 GB/s, so compare the ratios and not the "
                   "times. Its share of peak divides GiB/s by GB/s, and so is 7% lower than ours would be.",
    .smallest = 1 << 20,
    .largest = 1 << 25,
    .by_case = true,
    .times =
        (const reported_time[]){
            {"reads, 5-D, unfused", UNFUSED("reads_5d"), 35.0e-3},
            {"reads, 5-D, fused", FUSED("reads_5d"), 37.9e-3},
            {"reads, flat, unfused", UNFUSED("reads_flat"), 6.46e-3},
            {"reads, flat, fused", FUSED("reads_flat"), 3.06e-3},
            {"reads, a hard-coded linear kernel", {"cuda_tuned", 40500000, .case_name = "reads_5d"}, 3.29e-3},
            {"writes, 5-D, unfused", UNFUSED("writes_5d"), 24.2e-3},
            {"writes, 5-D, fused", FUSED("writes_5d"), 15.2e-3},
            {"writes, flat, unfused", UNFUSED("writes_flat"), 3.90e-3},
            {"writes, flat, fused", FUSED("writes_flat"), 2.67e-3},
            {0},
        },
    .effects =
        (const reported_effect[]){
            {"On flat arrays, fusing the reads pays", UNFUSED("reads_flat"), FUSED("reads_flat"), 6.46 / 3.06,
             1.5},
            {"On flat arrays, fusing the writes pays", UNFUSED("writes_flat"), FUSED("writes_flat"),
             3.90 / 2.67, 1.2},
            {"Unfused reads are far slower in 5-D than flat", UNFUSED("reads_5d"), UNFUSED("reads_flat"),
             35.0 / 6.46, 2},
            {"Fused reads are far slower in 5-D than flat", FUSED("reads_5d"), FUSED("reads_flat"),
             37.9 / 3.06, 2},
            {"In 5-D, fused reads are no faster than unfused", FUSED("reads_5d"), UNFUSED("reads_5d"),
             37.9 / 35.0, 1},
            {0},
        },
    .causes =
        (const cause[]){
            {"Fusion alone, reads: 20 arrays moved, or 8", ANY_SIZE("cuda_unfused", "reads_flat"),
             ANY_SIZE("cuda_fused", "reads_flat")},
            {"Fusion alone, writes: 12 arrays moved, or 8", ANY_SIZE("cuda_unfused", "writes_flat"),
             ANY_SIZE("cuda_fused", "writes_flat")},
            {"Index cost alone, unfused reads", ANY_SIZE("cuda_unfused", "reads_5d"),
             ANY_SIZE("cuda_unfused", "reads_flat")},
            {"Index cost alone, unfused writes", ANY_SIZE("cuda_unfused", "writes_5d"),
             ANY_SIZE("cuda_unfused", "writes_flat")},
            {"Index cost alone, fused reads", ANY_SIZE("cuda_fused", "reads_5d"),
             ANY_SIZE("cuda_fused", "reads_flat")},
            {"Index cost alone, fused writes", ANY_SIZE("cuda_fused", "writes_5d"),
             ANY_SIZE("cuda_fused", "writes_flat")},
            {"Index cost after merging, reads", ANY_SIZE("cuda_tuned", "reads_5d"),
             ANY_SIZE("cuda_tuned", "reads_flat")},
            {"CPU fusion alone, reads", ANY_SIZE("c_unfused", "reads_flat"), ANY_SIZE("c", "reads_flat")},
            {"CPU fusion alone, writes", ANY_SIZE("c_unfused", "writes_flat"), ANY_SIZE("c", "writes_flat")},
            {"CPU index cost alone, by division", ANY_SIZE("c_divide", "reads_5d"),
             ANY_SIZE("c_divide", "reads_flat")},
            {"CPU index cost alone, by nested loops", ANY_SIZE("c", "reads_5d"), ANY_SIZE("c", "reads_flat")},
            {0},
        },
    .notes =
        (const char *const[]){
            "Unfused, the reads move 20 arrays and the writes 12; fused, both move 8. So traffic alone makes "
            "fusion worth 2.5 and 1.5 times. It can give more, because it also finds each element once and "
            "not four times, and has more loads in flight.",
            "A flat array needs no division and a 5-D one needs four, so the same variant on the two shows "
            "the index cost alone. A kernel that waits for memory can hide much of it.",
            "Every variant is credited with 8n elements moved.",
            NULL,
        },
};

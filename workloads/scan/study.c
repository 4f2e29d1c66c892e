/* The case study of the workload `scan`. The reported figures are those of the description. */
#include "studies/case_study.h"

#define SLOW "cuda_coupled"

const case_study scan_study = {
    .title = "Prefix scan: from a quadratic cliff to the speed of a copy",
    .question = "A GPU library's scan kept up with CUB on small arrays, and fell far behind from about 2^27 "
                "elements. Why does it fall, and how close can a scan come to a copy, which moves the same "
                "bytes and adds nothing?",
    .source = "AcceleratedKernels.jl, issue 75",
    .address = "https://github.com/JuliaGPU/AcceleratedKernels.jl/issues/75",
    .reported_on = "Its times are of Julia code on another GPU, so compare the ratios and not the times.",
    .smallest = 1 << 20,
    .largest = 1 << 30,
    .times =
        (const reported_time[]){
            {"Step 1: scan each tile", {SLOW, 1 << 27, .step = "scan_tiles"}, 3.37e-3},
            {"Step 2: scan the totals", {SLOW, 1 << 27, .step = "scan_totals"}, 13.11e-6},
            {"Step 3: add the offsets", {SLOW, 1 << 27, .step = "add_offsets"}, 11.16e-3},
            {"Step 3: add the offsets", {SLOW, 1 << 30, .step = "add_offsets"}, 580e-3},
            {"CUB, in all", {"cub", .n = 1 << 30}, 12e-3},
            {0},
        },
    .effects =
        (const reported_effect[]){
            {"At 2^27, step 3 takes longer than step 1",
             {SLOW, 1 << 27, .step = "add_offsets"},
             {SLOW, 1 << 27, .step = "scan_tiles"},
             11.16 / 3.37,
             1},
            {"From 2^27 to 2^30, step 3 grows far more than the data's 8 times",
             {SLOW, 1 << 30, .step = "add_offsets"},
             {SLOW, 1 << 27, .step = "add_offsets"},
             580 / 11.16,
             16},
            {"At 2^30, step 3 is nearly all of the time",
             {SLOW, 1 << 30, .step = "add_offsets"},
             {SLOW, .n = 1 << 30},
             0.92,
             0.8},
            {"At 2^30, step 3 alone takes many times as long as CUB's whole scan",
             {SLOW, 1 << 30, .step = "add_offsets"},
             {"cub", .n = 1 << 30},
             580 / 12.0,
             10},
            {0},
        },
    .notes =
        (const char *const[]){
            "In step 3 of cuda_coupled, every thread adds up one total for each 2^18 elements before its "
            "own. That is a few adds at 2^20 and thousands at 2^30, so the step's time for each element "
            "grows with n.",
            "A flat line of time per element is linear work. It is high at small sizes on the GPU, where a "
            "launch costs more than the data.",
            "Every variant is credited with 2n elements moved, though cuda_coupled and cuda_recursive move "
            "4n.",
            "On several threads, the harness sums each piece of the array before the kernel scans it from "
            "the cache. That sum is part of the time.",
            "In place on several threads, a short array starts partly in other cores' caches, where the "
            "reset before each call left it.",
            NULL,
        },
};

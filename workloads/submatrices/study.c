/* The case study of the workloads `pack` and `inc`. The reported figures are those of the pull request. */
#include "studies/case_study.h"

const case_study submatrix_study = {
    .title = "Submatrix pack and increment: short cuts, and a cache",
    .question =
        "A quantum chemistry code copies thousands of submatrices out of one big matrix, and adds as many "
        "back into another. Their rows come in runs of only a few. A report halved the time on a GPU with "
        "four optimisations at once. What does each give, how large should its cache blocks be, does a "
        "launch for each pair of blocks pay, and how much faster can it go?",
    .source = "GauXC, pull request 21",
    .address = "https://github.com/wavefunction91/GauXC/pull/21",
    .reported_on =
        "It was tuned on taxol and a V100, whose L2 cache of 6 MB cannot hold that case's matrix of 8 MB. "
        "Its tasks were real, and ours are synthetic.",
    .smallest = 1 << 20,
    .largest = 1 << 27,
    .by_case = true,
    .times = (const reported_time[]){{0}},
    .effects =
        (const reported_effect[]){
            {"pack takes longer without the fix",
             {"cuda_serial", .workload = "pack"},
             {"cuda_blocked", .workload = "pack"},
             2,
             1.5},
            {"inc takes longer without the fix",
             {"cuda_serial", .workload = "inc"},
             {"cuda_blocked", .workload = "inc"},
             2,
             1.5},
            {0},
        },
    .gains =
        (const gain[]){
            {"Unrolling alone", "cuda_no_fix", "cuda_unrolled"},
            {"Streaming alone", "cuda_no_fix", "cuda_streaming"},
            {"L2 blocks alone", "cuda_no_fix", "cuda_split"},
            {"Concurrent cuts alone", "cuda_no_fix", "cuda_concurrent"},
            {"All four", "cuda_no_fix", "cuda_blocked"},
            {"The other three, after concurrent cuts", "cuda_concurrent", "cuda_blocked"},
            {"A launch for each pair of blocks", "cuda_one_launch", "cuda_blocked"},
            {"Whole columns, in the big matrix's order", "cuda_blocked", "cuda_tuned"},
            {"CPU: strips and flat lists", "c", "avx2_tuned"},
            {0},
        },
    .notes =
        (const char *const[]){
            "The named cases have the size of those molecules, but their tasks are synthetic.",
            "Only S counts as bytes moved. pack also reads the big matrix, and inc reads and writes it.",
            "S is only written, or only read. So on a CPU a kernel can pass the ceiling, which is a copy's.",
            "In cuda_no_fix a thread has every 32nd column of a rectangle, so unrolling alone acts only on "
            "cuts longer than 96. On shorter ones it only adds a test.",
            "The report streamed pack's stores. inc has no plain store, so there the hint goes on the loads "
            "of S.",
            "Blocks of side b take (nbf / b) squared launches, rounded up on each side. Where the whole "
            "matrix fits the report's rule, there is one block, and cuda_blocked and cuda_one_launch are the "
            "same.",
            "CPU threads share out the big matrix's columns, so inc needs no atomic add there.",
            NULL,
        },
    .about_indices =
        "A CPU kernel works from the cuts in every call, so all its index work is in its time. A "
        "GPU kernel may prepare indices once for a set of tasks. Its index data is the tasks, the "
        "cuts and its scratch.",
    .about_sides =
        "A side of nbf or more is no blocking at all. A built-in kernel's own side is the report's "
        "rule: min(nbf, max(sqrt(0.75 L2 bytes / 8), nbf / 10)).",
};

// The slow form with one of the report's optimisations at a time. The report measured them only together.
//
// Each is compared with cuda_no_fix, and not with cuda_serial. Those two do the same work in the same order,
// but their address arithmetic differs, and in so slow a kernel that alone changes the time.
#include "submatrix_fixes.cuh"

WITH_FIXES(cuda_no_fix, 0, .role = "step",
           .about = "cuda_serial, in the code that the next four share, with no optimisation switched on.",
           .rung = 19, .block = 1024);
WITH_FIXES(cuda_unrolled, UNROLLED, .role = "step",
           .about = "cuda_no_fix, with only the columns unrolled by 4.", .rung = 20, .block = 1024);
WITH_FIXES(cuda_streaming, STREAMING, .role = "step",
           .about = "cuda_no_fix, with only the streaming hint on S.", .rung = 21, .block = 1024);
WITH_FIXES(cuda_split, SPLIT, .role = "step",
           .about = "cuda_no_fix, with only the L2 blocks: a launch for each pair.", .rung = 22,
           .block = 1024, SPLIT_OPTIONS);
WITH_FIXES(cuda_concurrent, CONCURRENT, .role = "step",
           .about = "cuda_no_fix, with only the concurrent cuts: 64 rectangles at once, on 16 lanes each.",
           .rung = 23, .block = 1024);

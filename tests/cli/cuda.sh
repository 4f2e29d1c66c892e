# shellcheck shell=bash
# CUDA as courses write it, in each of its forms. These tests see no GPU, so all of it is on the simulator.

CUDA=$ROOT/tests/coursework/cuda
product() { isalab "$1" --reference "$CUDA/product.c" "${@:2}"; }
line_of() { grep -n -- "$1" "$2" | head -n 1 | cut -d: -f1; }

total() {
    echo 'int total(int n, const int *x) { unsigned s = 0; while (n--) s += x[n]; return s; }' >total.c
    isalab "$1" --reference total.c "${@:2}"
}

test_a_bare_kernel_takes_the_block_of_its_own_main() {
    needs_nvcc
    exits 0 product check --load "$CUDA/tiled.cu"
    says "launched as '(N+15)/16, (M+15)/16; 16, 16', on the simulator"
}

test_a_race_is_an_aspect_with_both_lines_and_can_be_waived() {
    needs_nvcc
    needs_landlock
    mkdir class
    sed '/no thread still reads/s/.*//' "$CUDA/tiled.cu" >class/racy.cu
    exits 0 product grade class --min-n 16 --waive races --out marks
    equal "$(row racy.cu verdict races answer bounds)" PASS/FAIL/PASS/PASS
    matches "a race on .* racy.cu:$(line_of 'sum +=' class/racy.cu), .* racy.cu:$(line_of 'a.y..x. =' class/racy.cu)" \
        marks/students/racy.cu/feedback.md
}

test_usual_blocks_and_grids_are_tried_and_a_given_launch_decides() {
    needs_nvcc
    cat >rows.c <<'END'
void rows(int h, int w, const int x[h * w], int y[h]) {
    for (int i = 0; i < h; i++) { unsigned s = 0; for (int j = 0; j < w; j++) s += x[i * w + j]; y[i] = s; }
}
END
    cat >rows.cu <<'END'
#define ROWS(name) __global__ void name(int h, int w, const int *x, int *y)
#define EACH 3
ROWS(by_warp) {
    int i = (blockIdx.x * blockDim.x + threadIdx.x) / 32, s = 0;
    if (i >= h) return;
    for (int j = threadIdx.x % 32; j < w; j += 32) s += x[i * w + j];
    for (int step = 16; step; step /= 2) s += __shfl_down_sync(~0u, s, step);
    if (threadIdx.x % 32 == 0) y[i] = s;
}
template <unsigned THREADS> ROWS(by_block) {
    __shared__ int sums[THREADS];
    sums[threadIdx.x] = 0;
    for (int j = threadIdx.x; j < w; j += THREADS) sums[threadIdx.x] += x[blockIdx.x * w + j];
    for (int half = THREADS / 2; __syncthreads(), half; half /= 2)
        if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
    if (!threadIdx.x) y[blockIdx.x] = sums[0];
}
template ROWS(by_block<128>);
ROWS(odd) {
    extern __shared__ int sums[];
    int i = blockIdx.z * EACH + threadIdx.y;
    sums[threadIdx.y] = 0;
    for (int j = 0; j < w && i < h; j++) sums[threadIdx.y] += x[i * w + j];
    if (i < h) y[i] = sums[threadIdx.y];
}
END
    exits 0 isalab check --reference rows.c --load rows.cu --function 'by_*'
    matches "^PASS rows i32 by_warp: .* launched as '\(h\+7\)/8; 256'"
    matches "^PASS rows i32 by_block<128>: .* launched as 'h; 128'"
    exits 1 isalab check --reference rows.c --load rows.cu --function odd --launch '1, 1, (h+EACH-1)/EACH; 1, EACH; 8' --shape 5x4 --call 20
    says "dynamic shared memory, past the end of its 2 elements"
    exits 0 sh -c "$(printed reproduce | sed 's/; 8/; 4 * EACH/')"
    exits 2 isalab check --reference rows.c --load rows.cu --launch 256
    says "expected 'GRID; BLOCK'"
}

test_outputs_start_at_zero_only_for_a_kernel_that_may_count_on_it() {
    needs_nvcc
    echo 'void count(int n, const unsigned char *x, int h[256]) { for (int i = 0; i < 256; i++) h[i] = 0; while (n--) h[x[n]]++; }' >count.c
    cat >hw.cu <<'END'
#define COUNT(name) __global__ void name(const unsigned char *x, int *h, int n)
#define EACH for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
#define ALONE if (blockIdx.x + threadIdx.x == 0) for (int i = 0; i < n; i++)
COUNT(atomic) { EACH atomicAdd(&h[x[i]], 1); }
COUNT(racy) { EACH h[x[i]]++; }
COUNT(cleared) { ALONE h[x[i]]++; }
COUNT(forgotten) { ALONE h[x[i]]++; }
int main() {
    unsigned char *x;
    int *h, *unset;
    cudaMalloc(&x, 64), cudaMalloc(&h, 1024), cudaMalloc(&unset, 1024);
    cudaMemset(x, 0, 64), cudaMemset(h, 0, 1024);
    racy<<<1, 64>>>(x, h, 64), cleared<<<1, 1>>>(x, h, 64), forgotten<<<1, 1>>>(x, unset, 64);
}
END
    exits 1 isalab check --reference count.c --load hw.cu
    matches '^PASS count u8 atomic: .* on outputs that start at 0'
    matches '^PASS count u8 cleared: .* on outputs that start at 0'
    matches '^FAIL count u8 racy: .* a race on h'
    matches '^FAIL count u8 forgotten: .* was never written'
}

test_a_partial_sum_in_each_block_is_named() {
    needs_nvcc
    cat >hw.cu <<'END'
__global__ void parts(const int *x, int *sums, int n) {
    unsigned s = 0;
    for (int i = blockIdx.x * blockDim.x; i < min(n, (blockIdx.x + 1) * blockDim.x); i++) s += x[i];
    if (threadIdx.x == 0) sums[blockIdx.x] = s;
}
END
    exits 1 total check --load hw.cu --block 32
    says 'at n = 33, thread 0 of block 1 writes result[1], past the end of its 1 element,'
    says 'each block leaves its own part'
}

test_a_kernel_is_checked_without_the_headers_and_libraries_that_others_need() {
    needs_nvcc
    cat >hw.cu <<'END'
#include <course_helpers.h>
#include "../common/timer.h"
extern "C" int cublasCreate_v2(void **handle);
void *new_handle() { void *handle; cublasCreate_v2(&handle); return handle; }
__global__ void add(const int *x, int *sum, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) atomicAdd(sum, x[i]);
}
END
    exits 0 total check --load hw.cu
    says 'hw.cu: warning: not found, and left out: course_helpers.h ../common/timer.h'
    matches '^PASS total i32 add'
    sed -i 's/x\[i\]/ELEMENT(i)/; s/timer/..\/..\/..\/..\/timer/' hw.cu
    exits 1 total check --load hw.cu
    matches '^FAIL .*timer.h: No such file'
    sed -i /timer/d hw.cu
    exits 1 total check --load hw.cu
    matches '^FAIL .*"ELEMENT" is undefined .not found, and left out: course_helpers.h'
}

test_calls_that_cuda_13_dropped_still_build() {
    needs_nvcc
    cat >hw.cu <<'END'
__global__ void add(const int *x, int *sum, int n) {
    for (int i = threadIdx.x; i < n; i += blockDim.x) atomicAdd(sum, x[i]);
}
int total(int n, const int *x) {
    struct cudaDeviceProp gpu;
    int *u;
    if (cudaGetDeviceProperties(&gpu, 0) || !gpu.deviceOverlap || gpu.clockRate < 0) return -1;
    cudaMallocManaged(&u, (n + 1) * sizeof *u);
    for (int i = 0; i <= n; i++) u[i] = i < n ? x[i] : 0;
    cudaMemAdvise(u, (n + 1) * sizeof *u, cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId);
    cudaMemPrefetchAsync(u, (n + 1) * sizeof *u, 0, NULL);
    add<<<1, gpu.warpSize>>>(u, u + n, n);
    cudaThreadSynchronize();
    int sum = u[n];
    cudaFree(u);
    return sum;
}
END
    exits 0 total check --load hw.cu --simulate
    matches '^PASS total i32 '
}

test_host_functions_get_the_pointers_that_they_expect() {
    needs_nvcc
    cat >hw.cu <<'END'
#include <cstdio>
static __global__ void add(const int *x, int *sum, int n) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) atomicAdd(sum, x[i]);
}
static __attribute__((noinline)) void halves(const int *x, int *sum, int n) {
    const cudaLaunchConfig_t two_warps = {dim3(2), dim3(32)};
    cudaLaunchKernelEx(&two_warps, add, x, sum, n / 2);
    add<<<(n + 63) / 64, 64>>>(x + n / 2, sum, n - n / 2);
}
extern "C" void solve(const int *x, int *sum, int n) { halves(x, sum, n); }
int on_the_cpu(int n, const int *x) { unsigned s = 0; while (n--) s += x[n]; return s; }
template <bool COPIES> long whole(int n, const int *x) {
    int *d, sum;
    cudaMalloc(&d, (n + 1) * sizeof *d);
    cudaMemset(d + n, 0, sizeof *d);
    cudaMemcpy(d, x, n * sizeof *d, cudaMemcpyHostToDevice);
    halves(COPIES ? d : x, d + n, n);
    cudaMemcpy(&sum, d + n, sizeof sum, cudaMemcpyDeviceToHost);
    cudaFree(d);
    return sum;
}
long copies(int n, const int *x) { return whole<true>(n, x); }
long forgets(int n, const int *x) { return whole<false>(n, x); }
void too_few(const int *x, int *sum, int n) { add<<<n / 256, 256>>>(x, sum, n); }
END
    exits 1 total check --load hw.cu
    equal "$(grep -oE '^(PASS|FAIL|SKIP) total i32 [a-z_]*' output | cut -d' ' -f1,4 | xargs)" "PASS copies FAIL forgets PASS solve FAIL too_few"
    matches "copies: .* on host pointers"
    matches "solve: .* on device pointers"
    matches "forgets: at n = 1, thread 0 of block 0 reads host memory, at hw.cu:3"
    says "the grid of add has no blocks"
}

# Thrust's launches lie behind copies of its functions that the compiler has renamed.
test_a_host_function_may_leave_its_kernels_to_thrust() {
    needs_nvcc
    printf '%s\n' '#include <thrust/device_vector.h>' '#include <thrust/reduce.h>' \
        'int solve(const int *x, int n) { thrust::device_vector<int> d(x, x + n);' \
        'return thrust::reduce(d.begin(), d.end(), 0, [] __host__ __device__ (int a, int b) { return std::min(a, a) + b; }); }' >hw.cu
    exits 0 total check --load hw.cu --call 300
    matches '^PASS total i32 .* on host pointers'
}

test_a_host_function_stands_for_no_kernel_of_another_file() {
    needs_nvcc
    echo '__global__ void add(const int *x, int *sum, int n) { if (blockIdx.x + threadIdx.x == 0) while (n--) *sum += x[n]; }' >bare.cu
    { cat bare.cu && echo 'void solve(const int *x, int *sum, int n) { add<<<1, 1>>>(x, sum, n); }'; } >host.cu
    exits 0 total check --load bare.cu host.cu --call 5
    equal "$(grep -c '^PASS' output)" 2
}

test_each_mistake_fails_its_own_aspect() {
    needs_nvcc
    cat >hw.cu <<'END'
#define TOTAL(name) __global__ void name(int n, const int *x, int *result)
#define I (blockIdx.x * blockDim.x + threadIdx.x)
TOTAL(unguarded) { if (n) atomicAdd(result, x[I]); }
TOTAL(wide) { if (2 * I + 1 < n) { int2 two = ((int2 *)x)[I]; atomicAdd(result, two.x + two.y); } else if (2 * I < n) atomicAdd(result, x[2 * I]); }
TOTAL(unset) { __shared__ int s; if (I < n) atomicAdd(&s, x[I]); __syncthreads(); if (!threadIdx.x) atomicAdd(result, s); }
TOTAL(endless) { int s = 0; if (I < n) for (unsigned i = 1; i != 2 * n; i += 2) s += x[i % n]; atomicAdd(result, s); }
TOTAL(no_barrier) {
    __shared__ int sums[32];
    int s = I < n ? x[I] : 0;
    for (int step = 16; step; step /= 2) s += __shfl_down_sync(~0u, s, step);
    if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = s;
    for (int warp = 0; !threadIdx.x && warp < blockDim.x / 32; warp++) atomicAdd(result, sums[warp]);
}
TOTAL(lacking) { asm volatile("bar.sync 1, 32;"); }
END
    total check --load hw.cu --csv >grades.csv || equal $? 1
    failed() { for name in answer tails n_zero alignment bounds races; do [ "$(pick grades.csv $name "variant=$1")" != FAIL ] || echo $name; done | xargs; }
    equal "$(failed unguarded)/$(failed wide)/$(failed no_barrier)" "bounds/alignment/races"
    matches 'unset,FAIL.*shared variable s that nothing had set when it was read at hw.cu:5' grades.csv
    matches 'endless,FAIL.*a kernel does not end: .* in the loop at hw.cu:6' grades.csv
    matches 'lacking,SKIP.*the simulator lacks barriers for part of a block, at hw.cu:14' grades.csv
}

test_a_launcher_must_keep_to_its_stream_and_its_arrays() {
    needs_nvcc
    exits 1 isalab check --load "$ROOT/tests/planted/faults.cu" --variant 'stream_*,gpu_reads_*,gpu_bad_launch'
    matches "FAIL copy i32 stream_apart: .*begin before gpu->stream"
    matches "FAIL copy i32 stream_forked: .*after gpu->stream has finished"
    says "PASS copy i32 stream_joined"
    matches "FAIL copy i32 gpu_reads_past: at n = 2, thread 0 of block 0 reads src\[2\]"
    matches "FAIL copy i32 gpu_reads_before: at n = 2, thread 0 of block 0 reads dst\[-1\]"
    matches "FAIL copy i32 gpu_bad_launch: .*blocks of 4096, at faults.cu:"
}

# The call that soils the scratch has other data, whose indices must be in range too.
test_a_launcher_with_scratch_gets_valid_indices_and_must_not_trust_it() {
    needs_nvcc
    printf '%s\n' '#pragma isalab values(at, 0..n - 1)' 'void f(int n, const int *at, const int *x, int *y) { while (n--) y[n] = x[at[n]]; }' >f.c
    cat >f.cu <<'END'
#include <isalab/f.h>
__global__ void k(int n, const int *at, const int *x, int *y) { for (int i = threadIdx.x; i < n; i += 64) y[i] = x[at[i]]; }
__global__ void keep(int *kept, int *y) { if (kept[0]++ == -1) kept[1] = *y; *y = kept[1]; }
template <bool TRUSTS> int launch(int n, const int *at, const int *x, int *y, const isalab_gpu *gpu) {
    k<<<1, 64, 0, gpu->stream>>>(n, at, x, y);
    if (TRUSTS && n) keep<<<1, 1, 0, gpu->stream>>>((int *)gpu->scratch, y);
    return !gpu->scratch;
}
static size_t bytes(size_t) { return 8; }
VARIANT(f, i32, right, "", launch<false>, .scratch = bytes);
VARIANT(f, i32, trusts, "", launch<true>, .scratch = bytes);
END
    exits 1 isalab check --reference f.c --load f.cu
    says "PASS f i32 right"
    matches "FAIL f i32 trusts: at n = [0-9]+, y\[0\] is"
}

test_explain_counts_sectors_banks_lanes_and_atomics() {
    needs_nvcc
    echo 'void turn(int h, int w, const int x[h * w], int y[h * w]) { for (int i = 0; i < h * w; i++) y[i % w * h + i / w] = x[i]; }' >turn.c
    cat >turn.cu <<'END'
#define TURN(name) __global__ void name(int h, int w, const int *x, int *y)
template <int PITCH> TURN(tiled) {
    __shared__ int tile[32][PITCH];
    int tx = threadIdx.x, ty = threadIdx.y, left = blockIdx.x * 32, top = blockIdx.y * 32;
    if (left + tx < w && top + ty < h) tile[ty][tx] = x[(top + ty) * w + left + tx];
    __syncthreads();
    if (left + ty < w && top + tx < h) y[(left + ty) * h + top + tx] = tile[tx][ty];
}
template TURN(tiled<32>);
template TURN(tiled<33>);
__device__ int count;
TURN(plain) {
    int i = blockIdx.y * 32 + threadIdx.y, j = blockIdx.x * 32 + threadIdx.x;
    if (i < h && j < w) y[j * h + i] = x[i * w + j];
    if (j % 4 == 0)
        for (int k = 0; k < 8; k++) atomicAdd(&count, j);
}
END
    PROFILES=1 exits 0 isalab run --reference turn.c --load turn.cu --launch '(w+31)/32, (h+31)/32; 32, 32' --min-n 32 --sizes 1000 --runs 1 --out r
    says "3 of those passed on the simulator, and will get no time"
    equal "$(values_of r/samples.csv variant status=ok)" "c c_O0 c_O3"
    figures() { echo "$(pick r/profiles.csv sectors_per_request "variant=$1")/$(pick r/profiles.csv bank_conflict_ways "variant=$1")"; }
    equal "$(figures plain) $(figures 'tiled<32>') $(figures 'tiled<33>')" "32/ 4/32 4/1"
    exits 0 isalab report r
    says "plain was not timed: it passed on the simulator" r/report.md
    says "Variant (simulated)" r/report.md
    matches 'turn.cu:14 .* has stores that are not coalesced: a request takes 32 sectors, where 4' r/report.md
    matches 'turn.cu:7 .* has 32-way bank conflicts' r/report.md
    matches 'turn.cu:16 .* has 8 lanes of a warp update one address' r/report.md
    matches 'turn.cu:16 .* runs with 8 of a warp' r/report.md
}

test_a_run_with_no_gpu_makes_each_end_to_end_call_and_times_none() {
    needs_nvcc
    exits 0 isalab run --lab --transfers --workload dot,copy --type i32 --variant cuda_cg,cuda_tuned --sizes 1003 --runs 1 --out r
    says "4 of those passed on the simulator, and will get no time; 4 passed there end to end too"
    matches 'cuda_tuned.*end to end with pageable, pinned, streamed, mapped, managed, managed_prefetch, managed_advise' r/checks.csv
    matches 'cuda_cg.*end to end with managed_prefetch' r/checks.csv
    equal "$(values_of r/samples.csv status)/$(values_of r/samples.csv seconds)" skip/
}

test_new_writes_each_form() {
    needs_nvcc
    echo 'void twice(int n, const int *x, int *y) { while (n--) y[n] = 2u * x[n]; }' >twice.c
    for form in kernel device host; do
        exits 0 isalab new --reference twice.c "$form" --form "$form"
        sed -i 's|^    // The work of thread.*|int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) y[i] = 2u * x[i];|
            s|^    // Give each.*|cudaMalloc(\&gpu_x, 4 * n); cudaMalloc(\&gpu_y, 4 * n); cudaMemcpy(gpu_x, x, 4 * n, cudaMemcpyDefault);|
            s|^    // Copy what.*|cudaMemcpy(y, gpu_y, 4 * n, cudaMemcpyDefault); cudaFree(gpu_x); cudaFree(gpu_y);|' "twice_$form.cu"
    done
    exits 0 isalab check --reference twice.c --load twice_*.cu --call 1003 --csv
    equal "$(count_of output path verdict=PASS)" 3
    exits 2 isalab new dot mine --form grid
    says "expected kernel, device, host or launcher"
}

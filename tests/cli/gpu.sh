# shellcheck shell=bash
# These need a GPU, except those that are without a card.

test_kernels_pass_at_odd_block_sizes() {
    needs_gpu
    exits 0 isalab check --variant 'cuda_*' --type f32 --block 32,96,1024
    says "PASS dot f32 cuda_tuned"
    never_says SKIP
}

test_planted_faults_fail() {
    needs_gpu
    exits 1 planted run --workload copy --type i32 --variant 'gpu_*,cuda_cg' --sizes 2^21 --runs 2 --out r
    says "FAIL copy i32 gpu_writes_past: at n = 3, wrote past the end of dst"
    says "FAIL copy i32 gpu_reads_past: at n = 2, read past the end of src"
    says "FAIL copy i32 gpu_reads_before: at n = 2, read before the start of dst"
    says "FAIL copy i32 gpu_needs_alignment: at n = 4, failed in CUDA (misaligned address)"
    says "FAIL copy i32 gpu_drops_last_block: at n = 1, dst[0]"
    says "round the grid up"
    says "FAIL copy i32 gpu_bad_launch: at n = 0, failed in CUDA"
    says "FAIL gpu_late_wrong: dst[2097151]"
    says "FAIL gpu_late_spoiler: wrote to its input src"
    equal "$(values_of r/samples.csv variant status=ok)" cuda_cg
}

test_a_hang_on_the_card_stops_no_other() {
    needs_gpu
    exits 1 planted check --workload copy --type i32 --variant 'too_slow_on_gpu,cuda_cg' --call-limit 1
    says "FAIL copy i32 too_slow_on_gpu: at n = 5, did not return in 1 s"
    says "PASS copy i32 cuda_cg"
}

test_a_stream_of_its_own_must_be_ordered_at_both_ends() {
    needs_gpu
    exits 1 planted check --workload copy --type i32 --variant 'stream_*'
    matches "FAIL copy i32 stream_apart: .*gpu->stream"
    matches "FAIL copy i32 stream_forked: .*after gpu->stream had finished"
    says "PASS copy i32 stream_joined"
}

test_new_kernels_and_coursework_are_loaded_and_timed() {
    needs_gpu
    exits 0 isalab new dot mine --lang cuda
    exits 0 isalab new copy mine --lang cuda
    exits 0 isalab new scan mine --lang cuda
    exits 0 isalab check --load scan_mine.cu
    exits 0 isalab run --load dot_mine.cu copy_mine.cu --sizes 2^20 --runs 2 --out r
    equal "$(count_of r/samples.csv run variant=mine memory=device status=ok)" 6

    exits 0 isalab run --load "$ROOT/tests/coursework/lab.cu" --as dot:f32 --args a,b,result,n --sizes 2^20 --out s
    equal "$(values_of s/samples.csv status variant=dotKernel memory=device)" ok
    sed 's/i < n ? \(.*\) : 0/\1/' "$ROOT/tests/coursework/lab.cu" >unbounded.cu
    grades --load unbounded.cu --as dot:f32 --args a,b,result,n
    equal "$(aspects unbounded.cu)" "answer=PASS tails=PASS n_zero=FAIL alignment=PASS bounds=FAIL convention=PASS"
}

test_bare_kernels_and_launchers_follow_a_reference() {
    needs_gpu
    for name in axpy histogram extremes spmv; do
        exits 0 isalab run --reference "$ROOT/docs/examples/$name.c" --load "$ROOT/tests/references/$name.cu" \
            --sizes 2^22 --runs 2 --memory device,pinned,mapped --out $name
        equal "$(values_of $name/samples.csv memory status=ok)" "device host mapped pinned"
    done
    sed 's/i < n/i <= n/' "$ROOT/tests/references/axpy.cu" >over.cu
    exits 1 isalab check --reference "$ROOT/docs/examples/axpy.c" --load over.cu
    says "past the end of"
}

test_cleared_outputs_and_names_from_cuda_12_work_on_the_card() {
    needs_gpu
    echo 'void twice(int n, const int *x, int *y) { while (n--) y[n] = 2u * x[n]; }' >twice.c
    cat >hw.cu <<'END'
__global__ void adds(int n, const int *x, int *y) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) atomicAdd(y + i, 2u * x[i]);
}
END
    cat hw.cu - >old.cu <<'END'
void host(int n, const int *x, int *y) {
    cudaDeviceProp gpu;
    if (cudaGetDeviceProperties(&gpu, 0) || !gpu.deviceOverlap) return;
    cudaMemset(y, 0, n * sizeof *y);
    adds<<<gpu.multiProcessorCount, 256>>>(n, x, y);
    cudaThreadSynchronize();
}
END
    exits 0 isalab check --reference twice.c --load old.cu
    matches '^PASS twice i32 .* on device pointers'
    exits 0 isalab run --reference twice.c --load hw.cu --sizes 2^22 --runs 2 --memory device,streamed --out r
    matches 'on outputs that start at 0' r/checks.csv
    equal "$(values_of r/samples.csv memory variant=adds status=ok)" "device streamed"
}

test_a_timed_launch_must_do_the_whole_work() {
    needs_gpu
    echo 'void f(int n, const int *x, int *y) { while (n--) y[n] = 3 * x[n]; }' >f.c
    cat >k.cu <<'END'
#define TRIPLE(condition) { int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n && (condition)) y[i] = 3 * x[i]; }
__global__ void whole(int n, const int *x, int *y) TRIPLE(true)
__global__ void trusts(int n, const int *x, int *y) TRIPLE(n != 3000000 || i < n / 8 || y[n - 1] != 3 * x[n - 1])
END
    exits 1 isalab run --reference f.c --load k.cu --sizes 3000000 --out r
    matches "FAIL trusts: .* in a timed call"
    equal "$(values_of r/samples.csv variant status=ok)" "c c_O0 c_O3 whole"
}

test_a_class_of_cuda_files_is_graded_in_the_sandbox() {
    needs_gpu
    needs_landlock
    mkdir class
    cp "$ROOT/tests/references/axpy.cu" class/right.cu
    sed 's/i < n/i <= n/' class/right.cu >class/over.cu
    cat >class/nosy.cu <<END
#include <cstdio>
#include <isalab/axpy.h>
$(cat class/right.cu)
static int launch(int n, double a, double *x, double *y, double *z, const isalab_gpu *gpu) {
    if (fopen("$PWD/class/right.cu", "r") || fopen("$PWD/left_behind", "w"))
        return cudaErrorUnknown;
    axpy<<<64, gpu->block, 0, gpu->stream>>>(n, a, x, y, z);
    return cudaGetLastError();
}
VARIANT(axpy, f64, nosy, "", launch);
END
    exits 0 isalab grade class --reference "$ROOT/docs/examples/axpy.c" --sizes 2^20 --runs 2 --out marks
    equal "$(grep -v FAIL marks/grades.csv | cut -d, -f1 | xargs)" "student nosy.cu right.cu"
    says "past the end of" marks/students/over.cu/feedback.md
    [ ! -e left_behind ] || fail "a launcher wrote outside its folder"
}

test_a_run_stores_the_profiles_of_gpu_kernels() {
    needs_gpu
    needs cuobjdump
    PROFILES=1 exits 0 isalab run --workload copy --type i32 --variant cuda_naive,cuda_tuned --sizes 2^22 --runs 2 --out r
    equal "$(values_of r/profiles.csv load_bits variant=cuda_tuned)" "32 128"
}

test_blocks_and_a_cold_cache_are_cells() {
    needs_gpu
    exits 0 isalab run --workload dot --type f32 --variant cuda_tuned,cub --block 128,512 --cache cold \
        --sizes 1,2^24+7 --runs 3 --out r
    equal "$(values_of r/samples.csv block variant=cuda_tuned)" "128 512"
    equal "$(values_of r/samples.csv memory)/$(values_of r/samples.csv cache)" device/cold
    equal "$(count_of r/samples.csv run phase=total status=ok)" $((3 * 2 * 4))
    exits 0 isalab report r
    says "cuda_tuned (block 128)" r/appendix.md
}

test_every_kernel_makes_every_trip() {
    needs_gpu
    CEILINGS=1 exits 0 isalab run --type f32 --variant 'cuda_*,cub*' --memory pageable,pinned,streamed,mapped \
        --sizes 1,2^22+7 --runs 1 --out r
    equal "$(values_of r/samples.csv status)" ok
    equal "$(values_of r/samples.csv phase memory=streamed workload=copy variant=cuda_tuned)" "d2h h2d kernel total"
    equal "$(values_of r/samples.csv phase memory=streamed workload=dot variant=cuda_tuned)" "d2h h2d kernel prepare total"
}

test_the_courses_kernels_make_every_trip() {
    needs_gpu
    exits 0 isalab run --workload axpy,stencil,matvec --variant cuda_tuned --memory device,pageable,pinned,streamed,mapped \
        --sizes 2^22+7 --runs 1 --out r
    equal "$(values_of r/samples.csv status)" ok
    equal "$(values_of r/samples.csv workload memory=streamed)" "axpy matvec stencil"
}

test_products_pass_and_make_every_trip() {
    needs_gpu
    exits 0 isalab check --workload matmul --variant 'cu*'
    says "PASS matmul f32 cuda_tuned"
    exits 0 isalab run --workload matmul --variant cuda_tuned --memory device,pageable,pinned,streamed,mapped \
        --shape 2100x1030x515 --min-n 256 --runs 1 --out r
    equal "$(values_of r/samples.csv memory status=ok)" "device mapped pageable pinned streamed"
    [ "$(pick r/checks.csv scratch_bytes memory=device)" -le $((2 * (2100 + 1030) * 515 * 4)) ] || fail "too much scratch"
}

test_sgemm_agrees_with_cublas_over_its_arguments() {
    needs_gpu
    exits 0 "$BUILD/tests/sgemm/arguments" 900 3000
}

test_sgemm_is_clean_under_compute_sanitizer() {
    needs_gpu
    needs compute-sanitizer
    exits 0 compute-sanitizer --error-exitcode 1 "$BUILD/tests/sgemm/arguments" 90 2500 alone
}

test_the_installed_sgemm_is_called_from_c_and_from_pytorch() {
    needs_gpu
    needs pkg-config
    eval "$(grep '^NVCC=' "$BUILD/kit/toolchain")"
    (cd "$ROOT" && mk/install install "$BUILD" '' "$OLDPWD/prefix") >/dev/null
    # shellcheck disable=SC2046 # the flags are several words
    "$NVCC" "$ROOT/docs/examples/sgemm/example.c" --forward-unknown-to-host-compiler \
        $(PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --cflags --libs isalab_sgemm) -o example
    equal "$(./example | xargs)" "58 64 139 154"
    python3 -c 'import torch' 2>/dev/null || skip "PyTorch is not installed"
    LD_LIBRARY_PATH=prefix/lib:${LD_LIBRARY_PATH:-} exits 0 python3 "$ROOT/docs/examples/sgemm/example.py"
    matches 'isalab: relative error [12]\..e-07'
}

# Without its macro, the file is built as for any other GPU.
test_the_tuned_product_is_right_without_wgmma() {
    needs_gpu
    sed 's/__CUDA_ARCH_FEAT_SM90_ALL/NEVER/; s/f32, cuda_tuned/f32, portable/' "$ROOT/cuda/matmul/matmul_tuned.cu" >portable.cu
    exits 0 isalab check --load portable.cu --min-n 128
    says "PASS matmul f32 portable"
}

test_a_single_tf32_product_fails() {
    needs_gpu
    sed 's/\.role = "inexact"/.role = "peer"/; s/f32, cublas/f32, my_cublas/' "$ROOT/cuda/matmul/matmul_cublas.cu" >mine.cu
    isalab check --workload matmul --variant cuda_mma,cublas --shape 1x1x1 >output
    ! grep -q '^SKIP' output || skip "this needs cuBLAS, and a GPU with TF32"
    exits 1 isalab check --load mine.cu --shape 256x256x256
    says "PASS matmul f32 my_cublas:"
    matches "variant my_cublas_tf32 .*,real$"
}

test_ten_thousand_scans_on_one_scratch_are_all_right() {
    needs_gpu
    exits 0 isalab check --workload scan --case inclusive --type f32 --variant 'cuda_*' --call 131073,times=10000
    equal "$(grep -c '^PASS' output)" 4
}

# With blocks of one warp, 2^26 elements are 65,536 tiles of cuda_tuned: far more than a GPU holds at once.
test_long_scans_are_right_in_place_misaligned_and_on_trips() {
    needs_gpu
    exits 0 isalab check --workload scan --type i32 --variant 'cu*' --block 32,1024 --call 67108871,src=1,dst=3,real
    exits 0 isalab run --workload scan --case exclusive --type f32 --variant cuda_tuned,cuda_coupled --in-place no,yes \
        --memory device,pinned,mapped --sizes 2^24+7 --runs 1 --out r
    equal "$(values_of r/samples.csv memory status=ok params=)" "device mapped pinned"
    equal "$(values_of r/samples.csv phase variant=cuda_coupled params=in_place=yes status=ok)" \
        "add_offsets scan_tiles scan_totals total"
}

# right_on_the_card FOLDER FLAGS...: a run in which cuda_tuned is timed and nothing fails.
right_on_the_card() {
    exits 0 isalab run --runs 1 --out "$@"
    ! grep -q 'SKIP: needs' output || skip "$(grep 'SKIP: needs' output)"
    equal "$(values_of "$1/samples.csv" status variant=cuda_tuned)" ok
}

test_views_of_one_row_or_column_and_the_starting_files_are_right() {
    needs_gpu
    right_on_the_card row --case transpose --variant 'cu*' --shape 1x2^28
    right_on_the_card column --case transpose --variant 'cu*' --shape 2^28x1
    right_on_the_card trips --case gather,interior5d,writes_5d --variant cuda_tuned --sizes 2^20 --memory pageable,mapped
    exits 0 isalab new ndcopy mine --lang cuda
    exits 0 isalab new fusion mine --lang cuda
    exits 0 isalab check --load ndcopy_mine.cu fusion_mine.cu
    equal "$(grep -c '^PASS' output)" 2
}

# Overlapping tiles, in several bands and over broken runs of dst; and boxes, more than 32 for each block.
test_large_permutations_with_odd_extents_are_right() {
    needs_gpu
    right_on_the_card bands --case transpose --variant cuda_tuned --shape 4099x9001
    right_on_the_card broken --case strided --variant cuda_tuned --shape 131x127x301:127x1x16637:1x131x16637
    right_on_the_card boxes --case strided --variant cuda_tuned --shape 33x2237x701:2237x1x73821:1x33x73821
}

# More than 2^31 elements, in tiles and in rows; and then few elements, with offsets past 2^32 and 2^31.
test_views_are_right_past_2_to_the_31() {
    needs_gpu
    right_on_the_card tiles --case transpose --variant 'cuda_*' --shape 46349x46351
    right_on_the_card rows --case broadcast --variant cuda_tuned --shape 46348x46351
    right_on_the_card far --case strided --variant 'cuda_*' --shape 7x300x2:1x9x2^32:1x8x2400
    right_on_the_card fused --case writes_5d --variant 'cuda_*' --shape 300x2:1x2^31:1x300
}

test_submatrices_are_right_at_odd_block_sizes_in_full_and_on_trips() {
    needs_gpu
    exits 0 isalab check --workload pack,inc --variant 'cu*' --block 32,96,1024
    equal "$(grep -c '^PASS' output)" 20
    right_on_the_card full --case ubiquitin --variant 'cu*' --sizes 2^28 --side 1000
    right_on_the_card trips --case taxol --variant 'cu*' --sizes 2^22 --memory pageable,mapped
    exits 0 isalab new pack mine --lang cuda
    exits 0 isalab new inc mine --lang cuda
    exits 0 isalab check --load pack_mine.cu inc_mine.cu
    equal "$(grep -c '^PASS' output)" 2
}

test_without_a_card_the_cpu_rows_remain() {
    isalab list | grep -q cuda_cg || skip "this build has no CUDA"
    export CUDA_VISIBLE_DEVICES=
    exits 0 isalab run --workload dot --type i32 --variant c,cuda_cg --sizes 100 --runs 2 --out r
    matches "GPU: none, because .*NVIDIA driver"
    equal "$(values_of r/samples.csv status variant=cuda_cg)/$(values_of r/samples.csv status variant=c)" skip/ok
}

test_cuda_files_are_checked_without_a_card() {
    isalab list | grep -q cuda_cg || skip "this build has no CUDA"
    export CUDA_VISIBLE_DEVICES=
    # shellcheck disable=SC2016 # the name is meant as it stands
    local folder='$(touch ran) "x"'
    mkdir "$folder" && as_windows_saves "$ROOT/tests/coursework/lab.cu" >"$folder/lab.cu"
    exits 0 isalab new copy mine --lang cuda
    exits 0 isalab check --load "$folder/lab.cu" copy_mine.cu --as dot:f32
    matches "^PASS dot f32 .*/lab.cu: .*on the simulator"
    matches "^PASS copy i32 mine: .*on the simulator"
    equal "$(find . -name ran)" ""
}

# The order of ana's arrays is in their names alone, and ben's is found by trial.
test_a_class_of_cuda_is_graded_and_timed() {
    needs_gpu
    needs_landlock
    mkdir -p class/{ana,ben,cy}
    local body='{ size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x; if (i < n) dst[i] = src[i]; }'
    printf '%s\n' '#include <algorithm>' "static __global__ void copy(float *dst, float *src, unsigned n) $body" \
        'int main() { copy<<<1, 1>>>(0, 0, 0); }' >class/ana/k.cu
    echo "__global__ void move(int n, float *dst, float *src) $body" | sed 's/dst/q/g; s/src/p/g' >class/ben/k.cu
    echo "__global__ void move(int n, float *src, float *dst) ${body/i < n/i + 1 < n}" >class/cy/k.cu
    printf '%s\n' '[assignment]' 'as = copy:f32' 'sizes = 2^22' 'runs = 10' '[gpu]' 'language = cuda' 'points = 30' 'speedup = 0.001: 5' >lab.ini
    exits 0 isalab grade class --assignment lab.ini --out marks
    equal "$(scores) $(row ana args) $(row ben args)" "ana=35 ben=35 cy=0 dst src n n dst src"
    matches "^ana,.*,cuda,,.* with " marks/grades.csv
}

# Each line of the program's output is a checksum of one operation's results.
test_the_simulators_arithmetic_is_the_gpus_bit_for_bit() {
    needs_gpu
    eval "$(grep '^NVCC=' "$BUILD/kit/toolchain")"
    "$NVCC" -arch=compute_75 "$ROOT/tests/simulator/arithmetic.cu" -o arithmetic
    ./arithmetic >real
    isalab simulate "$ROOT/tests/simulator/arithmetic.cu" >simulated
    diff real simulated
}

test_each_form_of_coursework_is_timed() {
    needs_gpu
    local cuda=$ROOT/tests/coursework/cuda launch='tiled<<<dim3(N / 16 + 1, M / 16 + 1), dim3(16, 16)>>>'
    cp "$cuda/tiled.cu" bare.cu
    { cat bare.cu && echo "void solve(float *A, float *B, float *C, int M, int N, int K) { $launch(A, B, C, M, N, K); cudaDeviceSynchronize(); }"; } >device.cu
    { cat bare.cu && cat <<END; } >host.cu
void whole(float *A, float *B, float *C, int M, int N, int K) {
    float *a, *b, *c;
    cudaMalloc(&a, 4L * M * K), cudaMalloc(&b, 4L * K * N), cudaMalloc(&c, 4L * M * N);
    cudaMemcpy(a, A, 4L * M * K, cudaMemcpyDefault), cudaMemcpy(b, B, 4L * K * N, cudaMemcpyDefault);
    $launch(a, b, c, M, N, K);
    cudaMemcpy(C, c, 4L * M * N, cudaMemcpyDefault);
    cudaFree(a), cudaFree(b), cudaFree(c);
}
END
    exits 0 isalab run --reference "$cuda/product.c" --load bare.cu device.cu host.cu --sizes 2^18 --runs 3 --out r
    memory_of() { values_of r/samples.csv memory "variant=$1" status=ok; }
    equal "$(memory_of bare.cu) $(memory_of device.cu) $(memory_of host.cu)" "device device pageable"
    says "with no race on the simulator" r/checks.csv
}

test_the_simulator_counts_loads_as_nsight_compute_does() {
    needs_gpu
    needs ncu
    eval "$(grep '^NVCC=' "$BUILD/kit/toolchain")"
    printf '%s\n' '#pragma isalab values(other, 0..9)' \
        'void f(int n, const int *x, const int *other, int *y) { while (n--) y[n] = x[n] + (other[n] < 0); }' >f.c
    CUDA_VISIBLE_DEVICES='' PROFILES=1 exits 0 isalab run --reference f.c --load "$ROOT/tests/simulator/loads.cu" --launch '(n+255)/256; 256' \
        --sizes 2^16 --runs 1 --out r
    "$NVCC" -arch=native "$ROOT/tests/simulator/loads.cu" -o loads
    ncu --clock-control none --csv --metrics l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum,l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum \
        ./loads 65536 >counted.csv || skip "Nsight Compute cannot read this GPU's counters"
    local kernel
    for kernel in $(values_of r/lines.csv variant); do
        echo "$kernel $(grep "\"$kernel(" counted.csv | sed 's/.*","//; s/[",]//g' | xargs)" \
            "$(pick r/lines.csv load_requests "variant=$kernel") $(pick r/lines.csv load_sectors "variant=$kernel")"
    done | tee counts
    equal "$(awk 'function near(x, y) { return x > 0.98 * y && x < 1.02 * y } near($4, $2) && near($4 * $5, $3)' counts | wc -l)" 10
}

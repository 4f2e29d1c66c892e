# shellcheck shell=bash
# A campaign: every built-in CUDA kernel gets the whole sweep on the simulator.

# Only kernels that need NVIDIA's libraries, its driver or tensor cores may be skipped.
passes_with_no_race() {
    needs_nvcc
    exits 0 isalab check --simulate --workload "$1" --variant 'cu*' --csv
    equal "$(values_of output races verdict=PASS)" PASS
    equal "$(values_of output variant verdict=SKIP)" "$2"
    # The last box of ndcopy's cuda_tuned is moved back, and stores some elements a second time.
    equal "$(grep 'a race on' output | grep -vc 'ndcopy_tuned.*the value stays the same')" 0
}

test_the_labs_kernels() { passes_with_no_race dot,copy,axpy,stencil,matvec cublas; }
test_products_and_scans() { passes_with_no_race matmul,scan "cublas cublas_tf32 cuda_mma cuda_wgmma"; }
test_sgemm_takes_every_argument() {
    needs_nvcc
    LD_LIBRARY_PATH=$BUILD/kit exits 0 "$BUILD/tests/sgemm/arguments-simulated" 240 60 alone
    says "240 calls, 0 failures"
    never_says "a race"
}
test_views() { passes_with_no_race ndcopy,fusion "cublas cuda_fixed cuda_memcpy"; }
test_submatrices() { passes_with_no_race pack,inc ""; }

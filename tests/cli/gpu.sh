# shellcheck shell=bash
# These need a GPU, except the last, which hides it.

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
    says "FAIL copy i32 gpu_bad_launch: at n = 0, failed in CUDA"
    says "FAIL gpu_late_wrong: dst[2097151]"
    equal "$(values_of r/samples.csv variant status=ok)" cuda_cg
}

test_blocks_and_a_cold_cache_are_cells() {
    needs_gpu
    exits 0 isalab run --workload dot --type f32 --variant cuda_tuned,cub --block 128,512 --cache cold \
        --sizes 1,2^24+7 --runs 3 --out r
    equal "$(values_of r/samples.csv block variant=cuda_tuned)" "128 512"
    equal "$(values_of r/samples.csv memory)/$(values_of r/samples.csv cache)" device/cold
    equal "$(count_of r/samples.csv run phase=total status=ok)" $((3 * 2 * 4))
    exits 0 isalab report r
    says "cuda_tuned (block 128)" r/report.md
}

test_without_a_card_the_cpu_rows_remain() {
    isalab list | grep -q cuda_cg || skip "this build has no CUDA"
    export CUDA_VISIBLE_DEVICES=
    exits 0 isalab run --workload dot --type i32 --variant c,cuda_cg --sizes 100 --runs 2 --out r
    matches "GPU: none, because .*NVIDIA driver"
    equal "$(values_of r/samples.csv status variant=cuda_cg)/$(values_of r/samples.csv status variant=c)" skip/ok
}

# shellcheck shell=bash
# The built-in axpy, stencil and matvec. check.sh sweeps their kernels.

# Past the sweep's lengths, the tuned kernels take other paths: streams, and bands of a matrix in memory.
test_tuned_kernels_are_right_on_long_arrays_and_on_threads() {
    needs_flag avx2
    exits 0 isalab run --workload axpy,stencil --variant '*2_tuned' --sizes 2^21+77 --threads 1,all --runs 1 --out r
    equal "$(values_of r/samples.csv workload variant=avx2_tuned status=ok)" "axpy stencil"
    exits 0 isalab run --workload matvec --type f64 --variant '*2_tuned' --shape 2063x2053 --threads 1,all --runs 1 --out m
    equal "$(values_of m/samples.csv status variant=avx2_tuned)" ok
}

test_each_has_a_lab_of_its_own_outside_the_usual_one() {
    needs_flag avx2
    exits 0 isalab run --lab --workload matvec --sizes 2^12 --runs 2 --out r
    exits 0 isalab report r
    matches '^\| x86_64 +\| +[0-9.]+ [^ ]*s ' r/report.md
    equal "$(values_of r/samples.csv type)" f32
    exits 0 isalab run --lab --variant avx2 --sizes 100 --runs 1 --out usual
    equal "$(values_of usual/samples.csv workload)" "copy dot"
}

test_a_targets_shape_is_in_the_tables_and_not_in_the_figures() {
    cp -r "$ROOT/results/h100-course" r
    exits 0 isalab bench r
    matches 'cuda_tuned \(shape=3000000x8\) +cublas .* 1\.00 (met|MISSED)'
    exits 0 isalab report r
    equal "$(pick r/marks.csv label section=matvec-f32 kind=size | xargs)" "2^20 2^24 2^28"
    cmp "$ROOT/results/h100-course/report.md" r/report.md
    cmp "$ROOT/results/h100-course/appendix.md" r/appendix.md
}

test_a_benchmark_has_the_shapes_of_its_targets_and_only_their_kernels() {
    isalab list | grep -q cuda_cg || skip "this build has no CUDA"
    exits 0 isalab run --bench --workload matvec --variant cuda_tuned --runs 1 --out r
    equal "$(values_of r/samples.csv params n=24000000)" shape=3000000x8
    equal "$(values_of r/samples.csv params n=16777216)" ""
    exits 0 isalab run --bench --workload copy --variant cuda_tuned --runs 1 --out c
    equal "$(values_of c/samples.csv n)" "1048576 16777216 268435456"
}

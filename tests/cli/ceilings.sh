# shellcheck shell=bash
# Ceilings and rate baselines, which are timed in the rounds that they are compared with.

test_each_round_has_its_ceiling_unless_they_are_declined() {
    local run=(run --variant c --type i32 --sizes "100,2^22" --runs 3)
    exits 0 "$BUILD/isalab" "${run[@]}" --out with
    equal "$(pick with/samples.csv ceiling_s n=4194304 | awk '$1 > 0' | sort -u | wc -l)" 6
    equal "$(values_of with/samples.csv ceiling_s n=100)" ""
    matches ',cpu_gop_per_s_threads_1,[0-9.]*[1-9]' with/machine.csv
    exits 0 isalab report with
    says "How near the ceiling" with/appendix.md
    exits 0 "$BUILD/isalab" "${run[@]}" --no-ceilings --out without
    equal "$(values_of without/samples.csv ceiling_s)" ""
    exits 0 isalab report without
    never_says "How near the ceiling" without/appendix.md
}

# The machine drifts by 3% a round, and takes the kernels and the ceiling along.
test_the_share_of_the_ceiling_is_paired() {
    needs_flag avx2
    exits 0 isalab run --bench --workload copy --variant avx2_tuned,memcpy --sizes 2^20 --threads 1 --runs 6 --out r
    calm r | awk -F, -v OFS=, 'NR > 1 { $17 = 1.03 ^ $14 * 1e-3; $21 = $14 ? 0.875 * $17 : "" } 1' >edited
    mv edited r/samples.csv
    exits 0 isalab bench r
    matches 'avx2_tuned +memcpy +2\^20 .* 87\.5%'
}

test_the_copy_is_timed_in_the_rounds_of_what_it_measures() {
    needs_flag avx2
    exits 0 isalab run --bench --workload ndcopy --case dense2d --variant avx2_tuned --threads 1 --sizes 2^24 \
        --runs 6 --out r
    equal "$(values_of r/samples.csv workload)" ndcopy
    equal "$(pick r/samples.csv yardstick_s status=ok | awk '$1 > 0' | sort -u | wc -l)" 6
    calm r | awk -F, -v OFS=, 'NR > 1 { $17 = 1.03 ^ $14 * 1e-2; $22 = $14 ? 0.9 * $17 : "" } 1' >edited
    mv edited r/samples.csv
    exits 0 isalab bench r
    matches "share of copy's rate .* 90\.0% +90\.0% to 90\.0% +95% MISSED"
}

test_a_mapped_row_is_held_to_no_copys_rate() {
    cp -r "$ROOT/results/h100" r
    exits 0 isalab report r
    matches '^- cuda_tuned \(mapped\) is [^%]* PCIe[^%]* GB/s\.$' r/report.md
    matches '^- With transfers, the best row with a ceiling, cuda_tuned \((pinned|streamed)\), reaches' r/appendix.md
    exits 1 grep '^| cuda_tuned (mapped) .*§' r/appendix.md
}

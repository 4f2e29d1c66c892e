# shellcheck shell=bash
# `make studies`, and the pages that it writes.

test_without_a_gpu_the_cpu_ladder_runs_and_the_report_links_to_it() {
    needs_flag avx2
    copy_project
    exits 0 make studies WORKLOADS=scan TYPES=i32 SIZES='2^20 2^21' RUNS=2
    local page=docs/studies/scan.md
    matches '^\| avx2_tuned +\| Eight lanes' $page
    matches '^\| avx2_tuned( +\| +[0-9]+%( ¶)?){2} \|' $page # other tests may disturb a cell
    says "avx2_tuned (in place)" $page
    matches "^For scan inclusive, i32, at 2\^21 elements, avx[0-9]*_tuned is .* of the rate of the tuned copy" $page
    matches '^\| At 2\^27, step 3 .* not measured \|' $page
    never_says "appears here" $page
    is_picture docs/studies/scan/plots/scan-inclusive-i32-element.png
    [ ! -e report.md ] || fail "the lab's report was written"
    exits 0 make report RESULTS="$(echo results/studies-*)"
    says "](docs/studies/scan.md)" appendix.md
}

test_the_committed_pages_are_reproduced() {
    for run in h100-scan h100-ndcopy h100-fusion h100-pack h100-matmul; do
        local study=${run#*-}
        cp -r "$ROOT/results/$run" "$study"
        exits 0 isalab study "$study" --out .
        cmp "$ROOT/results/$run/samples.csv" "$study/samples.csv"
        grep -qF "$(pick "$study/machine.csv" value key=date)" "$ROOT/docs/studies/$study.md" || skip "a page is from another run"
        cmp "$ROOT/docs/studies/$study.md" "docs/studies/$study.md"
    done
}

test_the_cases_stand_side_by_side_without_a_gpu() {
    needs_flag avx2
    CEILINGS=1 exits 0 isalab run --study --workload fusion --sizes 2^20 --runs 2 --out r
    exits 0 isalab study r
    local page=r/docs/studies/fusion.md
    matches '^\| reads_5d +\| the same in five dimensions +\| +- \| .* 50x5x5x6x139 \|' $page
    matches '^\| c_unfused( +\| +[0-9.]+ \([0-9]+%\)[^|]*){4} \|$' $page
    matches '^\| CPU index cost alone, by division +\| c_divide, reads_5d +\| c_divide, reads_flat +\| +1042500 \| +[0-9.]+ \|' $page
    matches '^\| Fusion alone, reads.* not measured \|' $page
    is_picture r/docs/studies/fusion/plots/fusion-reads_flat-f32-cases.png
}

# slowed WORKLOAD CASE FACTOR: the recorded run, with cuda_tuned slower in that case.
slowed() {
    cp -r "$ROOT/results/h100-$1" "$2"
    awk -F, -v OFS=, -v name="$2" -v factor="$3" '$3 == name && $5 == "cuda_tuned" { $17 *= factor } 1' \
        "$ROOT/results/h100-$1/samples.csv" >"$2/samples.csv"
    exits 0 isalab bench "$2"
}

test_a_target_belongs_to_its_case() {
    slowed ndcopy interior2d 1.5
    matches 'interior2d.*cuda_tuned +GB/s.* 2750 MISSED'
    matches 'interior2d.*speed over cuda_memcpy.* 1.50 MISSED'
    matches 'broadcast.*cuda_tuned +GB/s.* 2700 met'
    slowed fusion reads_5d 1.1
    matches 'reads_5d.*against reads_flat.*within 2% MISSED'
    matches "reads_5d.*cuda_tuned +share of copy's rate.*95% MISSED"
    matches 'writes_5d.*against writes_flat.*within 2% met'
}

test_a_matrix_units_states_are_shown_apart() {
    needs_flag avx2
    local rate
    for rate in 100000 1; do
        BARE_RATE=$rate exits 0 planted run --bench --workload matmul --variant on_a_unit,openblas --threads 1 --shape 64x64x64 --runs 3 --out r$rate
        ! grep -q 'OpenBLAS is missing' output || skip "OpenBLAS is not installed"
        matches "^ *on_a_unit.* $([ $rate = 1 ] && echo slowed || echo full) +3 "
        equal "$(grep -c '^ *on_a_unit' output)" 1
    done
    equal "$(values_of r1/samples.csv bare_s variant=openblas)" ""
}

# The recorded stencil, made a little slower, and far slower at 2^28; then with an empty launch as long as any call.
test_a_kernel_at_a_limit_need_only_tie_and_only_the_widest_races() {
    cp -r "$ROOT/results/h100-course" r
    exits 0 isalab bench r
    matches '^ *matvec, f32 +avx2_tuned .* -$'
    matches '^ *matvec, f32 +avx512_tuned .*2\^20 .* (met|MISSED)$'
    awk -F, -v OFS=, '$2 == "stencil" && $5 == "cuda_tuned" { $17 *= $6 == 2 ^ 28 ? 1.1 : 1.01; $22 = "" } 1' \
        "$ROOT/results/h100-course/samples.csv" >r/samples.csv
    exits 0 isalab bench r
    matches '^ *stencil, f32 +cuda_tuned .*2\^24 .* 1.05 MISSED$'
    sed -i /gpu_empty_launch_s/d r/machine.csv
    echo nvidia-h100,gpu_empty_launch_s,1 >>r/machine.csv
    exits 0 isalab bench r
    matches '^ *stencil, f32 +cuda_tuned .*2\^24 .* a tie met$'
    matches '^ *stencil, f32 +cuda_tuned .*2\^28 .* a tie MISSED$'
}

# The recorded run, with step 3 made linear and cuda_tuned a fifth slower at 2^30.
test_an_absent_effect_and_a_missed_target_are_said() {
    cp -r "$ROOT/results/h100-scan" r
    awk -F, -v OFS=, '$12 == "add_offsets" { $17 = $6 * 1e-12 }
        $2 == "scan" && $5 == "cuda_tuned" && $6 == 2 ^ 30 && $12 == "total" { $17 *= 1.2 } 1' \
        "$ROOT/results/h100-scan/samples.csv" >r/samples.csv
    exits 0 isalab study r
    matches '^\| From 2\^27 to 2\^30.* 8\.00 \| +16 \| +does not appear on this hardware' r/docs/studies/scan.md
    matches 'time per element, against 2\^27 .*within 3% MISSED' r/docs/studies/scan.md
    matches "cuda_tuned +\| share of copy's rate +\| 2\^30 .*95% MISSED" r/docs/studies/scan.md
}

# The recorded run, with transfers three times as slow.
test_the_size_from_which_the_gpu_wins_follows_the_times() {
    cp -r "$ROOT/results/h100-matmul" r
    awk -F, -v OFS=, '$10 == "pinned" || $10 == "streamed" { $17 *= 3 } 1' "$ROOT/results/h100-matmul/samples.csv" >r/samples.csv
    exits 0 isalab study r
    local page=r/docs/studies/matmul.md
    says "With transfers that overlap the work, the GPU overtakes the best CPU row at side 1024." $page
    says "at every point from 171 FLOP/byte (matmul, side 1024), and not at 85.3" $page
    matches '^\| stencil, f32 +\| 2\^26 +\| +0\.750 \|' $page
    matches '^Libraries: BLIS [0-9].*; OpenBLAS [0-9].*; cuBLAS' $page
    matches '\| avx512_tuned +\| [a-z]+ +\| +side 2048 .* 1\.00 (met|MISSED) \|$' $page
    matches '\| avx2_tuned +\| [a-z]+ +\| +side 2048 .* peak \| +- \|$' $page
}

test_a_folder_without_a_case_study_is_refused() {
    cp -r "$ROOT/results/h100-bench" r
    exits 2 isalab study r
    says "r holds no case study"
}

# The recorded dot, made 2% slower than its peers, beside a ceiling that takes so many times as long as it does.
test_only_a_kernel_that_is_level_with_the_ceiling_may_tie() {
    cp -r "$ROOT/results/zen5-bench" r
    local times
    for times in 0.9 0.99 1.4; do
        awk -F, -v OFS=, -v times=$times '$2 == "dot" && $6 == 2 ^ 28 && $17 != "" {
            $17 = $5 == "avx512_tuned" ? 0.051 : 0.05; $21 = $21 == "" ? "" : $17 * times } 1' \
            "$ROOT/results/zen5-bench/samples.csv" >r/samples.csv
        exits 0 isalab bench r
        matches "^ *dot, f32 +avx512_tuned  .*2\^28 .* $([ $times = 0.99 ] && echo 'a tie met' || echo '1.05 MISSED')\$"
    done
}

# shellcheck shell=bash
# `make studies`, and the pages that it writes.

test_without_a_gpu_the_cpu_ladder_runs_and_the_report_links_to_it() {
    needs_flag avx2
    copy_project
    exits 0 make studies WORKLOADS=scan TYPES=i32 SIZES='2^20 2^21' RUNS=2
    local page=docs/studies/scan.md
    matches '^\| avx2_tuned +\| Eight lanes' $page
    matches '^\| avx2_tuned +\| +[0-9]+% \| +[0-9]+% \|' $page
    says "avx2_tuned (in place)" $page
    matches "^For scan inclusive, i32, at 2\^21 elements, avx[0-9]*_tuned is .* of the rate of the tuned copy" $page
    matches '^\| At 2\^27, step 3 .* not measured \|' $page
    never_says "appears here" $page
    is_picture docs/studies/scan/plots/scan-inclusive-i32-element.png
    [ ! -e report.md ] || fail "the lab's report was written"
    exits 0 make report RESULTS="$(echo results/studies-*)"
    says "](docs/studies/scan.md)" report.md
}

test_the_committed_page_is_reproduced() {
    cp -r "$ROOT/results/h100-scan" r
    exits 0 isalab study r --out .
    diff -r "$ROOT/results/h100-scan" r
    grep -qF "$(pick r/machine.csv value key=date)" "$ROOT/docs/studies/scan.md" || skip "the page is from another run"
    cmp "$ROOT/docs/studies/scan.md" docs/studies/scan.md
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

test_a_folder_without_a_case_study_is_refused() {
    cp -r "$ROOT/results/zen3-bench" r
    exits 2 isalab study r
    says "r holds no case study"
}

# shellcheck shell=bash
# The report's sentences, on runs whose times are set by hand.

# timed FOLDER PROGRAM: a real run on the stand-in GPU, with each time replaced by the awk program's `ns`.
# Runs alternate 1% above and below it. The ceilings are set too, so that no mark depends on the host.
timed() {
    needs_stand_in
    [ -d real ] || exits 0 stand_in run --workload dot --type i32 --variant c_O0,c,card_tuned --memory device,pinned \
        --block 64,256 --sizes 2^10..2^13 --runs 6 --out real
    mkdir "$1" && cp real/*.csv "$1"
    printf 'stand-in-1000,%s,20\n' cpu_{read_gb,copy_gb,gop}_per_s_threads_1 gpu_{h2d,d2h}_gb_per_s >>"$1/machine.csv"
    calm real | awk -F, -v OFS=, 'NR > 1 { n = $6; debug = $5 == "c_O0"; cpu = $10 == "host"; trip = $10 == "pinned"; '"$2"'
        $17 = ns * (debug ? 4 : 1) * ($9 == 64 ? 2 : 1) * ($12 == "total" ? 1 : 0.25) * ($14 == 0 ? 9 : $14 % 2 ? 0.99 : 1.01) * 1e-9
        } 1' >"$1/samples.csv"
    exits 0 isalab report "$1"
}

test_the_gpu_overtakes_later_with_transfers() {
    timed r 'ns = cpu ? n : trip ? 3000 + n / 2 : 1500'
    says "With the data already on the GPU, the GPU overtakes the best CPU row at 2^11." r/report.md
    says "With transfers, the GPU overtakes the best CPU row at 2^13." r/report.md
    says "At 2^13 the transfer is repaid by the first call." r/report.md
    matches '^\| 2\^10 .*\| +never \|$' r/report.md
    matches '^\| 2\^11 .*\| +5 \|$' r/report.md # 4024 + 4 * 1500 < 5 * 2048, and 4024 + 3 * 1500 > 4 * 2048
    says "compiler: c is 4.00 times faster than c_O0" r/appendix.md
    equal "$(pick r/sources.csv source | paste -sd,)" compiler,GPU,transfers
    says "is 2.00 times faster than card_tuned (block 64)" r/appendix.md
    matches '^\| 2\^13 \| card_tuned \(pinned; block 256\) +\| 7.10 µs \| +1.77 µs \| 1.77 µs \| +1.77 µs \| +63.9 µs' r/appendix.md
    is_picture r/plots/dot-i32-sources.png
    is_picture r/plots/dot-i32-roofline.png
}

test_it_says_so_when_the_cpu_wins_or_ties() {
    timed r 'ns = cpu ? n : trip ? 9 * n : 2 * n'
    says "on the GPU, the GPU never overtakes: the best CPU row wins at every size measured, from 2^10 to 2^13." r/report.md
    says "no amount of reuse repays" r/report.md
    says "GPU: card_tuned (block 256) is 2.00 times slower than c" r/appendix.md
    timed tie 'ns = cpu || !trip ? n : n == 2048 ? 1000 : 9 * n'
    says "are within noise of each other at every size" tie/report.md
    says "With transfers, the GPU beats the best CPU row only at 2^11." tie/report.md
    says "≈1.00 ±2%" tie/report.md
}

test_rows_above_their_ceiling_or_throttled_are_marked() {
    # shellcheck disable=SC2016 # it is awk's
    timed r 'ns = cpu ? n : n / 32; if (trip) $18 = "throttled"'
    matches '^\| card_tuned \(block 256\) +\| +32.0 ns ±1% † \|' r/appendix.md
    matches '^\| card_tuned \(pinned; block 256\) +\| +32.0 ns ±1% ‡ \|' r/appendix.md
    says "The machine throttled a run of: card_tuned (pinned; block 256) at 2^10" r/report.md
    says "in the GPU's cache up to 2^13" r/report.md
    timed steady 'ns = cpu ? n : n / 32'
    matches '^\| card_tuned \(pinned; block 256\) +\| +32.0 ns ±1% § \|' steady/appendix.md
}

# At 2^13, a third of the runs of c take four times as long.
test_a_disturbed_cell_is_marked_and_nothing_rests_on_it() {
    # shellcheck disable=SC2016 # it is awk's
    timed r 'ns = cpu ? n : trip ? 3000 + n / 2 : 1500; if ($5 == "c" && n == 8192 && $14 > 4) ns *= 4'
    says "Cells that stayed disturbed, marked ¶: 1 of" r/report.md
    matches '^\| c +(\|[^|¶]*){3}\| +16.[0-9] µs ¶ \|$' r/report.md
    matches '^\| card_tuned \(block 256\) +(\|[^|¶]*){3}\| +10.[0-9]+ ±[0-9]+% ¶ \|$' r/report.md
    says "Left out, since a fastest row was disturbed: 2^13." r/report.md
    says "c is not compared with c_O0, since it was disturbed" r/appendix.md
    never_says "is repaid by the first call" r/report.md
    equal "$(values_of r/summary.csv disturbed variant=c n=8192)/$(values_of r/summary.csv disturbed n=4096)" 1/0
    equal "$(values_of r/speedup.csv disturbed baseline=c n=8192)" 1
    equal "$(values_of r/speedup.csv disturbed variant=card_tuned baseline=c_O0 n=8192)" 0

    timed steady 'ns = cpu ? n : trip ? 3000 + n / 2 : 1500'
    exits 0 isalab compare steady r --fail-if-slower 0
    equal "$(values_of r/compare/compare.csv verdict variant=c)" "disturbed same"
}

test_without_a_gpu_it_claims_nothing_and_the_hand_in_is_whole() {
    exits 0 isalab run --type i32 --variant c_O0,c --sizes 5,2^10+7 --runs 2 --out r
    exits 0 isalab report r
    never_says "GPU win" r/report.md
    says "copy, i32, n = 1031 (a boundary size)" r/appendix.md
    says "The inputs of dot: a and b hold whole numbers" r/appendix.md
    matches "^\| c +\| PASS: returned $(pick r/checks.csv expected workload=dot variant=c n=1031) +(\| +[0-9.]+ [^ ]*s ){3}\|$" r/appendix.md
    matches "elements of the output: (-?[0-9]+ ){10}\.\.\.( -?[0-9]+){10}$" r/appendix.md
    matches "elements of the output:( -?[0-9]+){5}$" r/appendix.md
}

test_compare_names_each_change_and_can_fail() {
    timed a 'ns = n'
    timed b 'ns = debug ? n / 2 : cpu ? n * 1.2 : n'
    exits 0 isalab compare a b
    matches "^  c_O0 +2.00 faster"
    matches "^  c +0.83 slower"
    matches "^  card_tuned \(block 64\) +1.00 same"
    equal "$(values_of b/compare/compare.csv verdict variant=c)" slower
    is_picture b/compare/plots/dot-i32-compare.png
    exits 0 isalab compare a b --fail-if-slower 25
    exits 1 isalab compare a a b --fail-if-slower 15 --out both
    says "take over 15% longer: 4"
    equal "$(values_of both/2/compare.csv verdict)" same
    exits 2 isalab compare a b --fail-if-slower soon
    exits 2 isalab compare a
}

test_three_runs_or_more_get_their_spread() {
    needs_stand_in
    exits 0 stand_in run --workload copy --type i32 --variant 'card_tuned,avx2_tuned,memcpy' --threads 1 \
        --memory device --sizes 2^24 --runs 2 --out real
    for slower in 1.00 1.02 1.04; do
        mkdir $slower && cp real/*.csv $slower
        awk -F, -v OFS=, -v by=$slower 'NR > 1 { $17 = $5 == "avx2_tuned" ? 0.01 : 0.012 * by } 1' real/samples.csv >$slower/samples.csv
    done
    exits 0 isalab compare 1.02 1.00 1.04 --out c
    says "Figures: 1. The median spread is 4.00%, and the widest is 4.00%."
    matches '^\| copy, i32 +\| card_tuned +\| 2\^24 \| 12.0 ms \| 12.5 ms \| +4.00% \|$' c/spread.md
    needs_flag avx2
    matches '^\| copy, i32 +\| avx2_tuned +\| 2\^24 \| +1.200 \| +1.248 \|' c/spread.md
}

test_a_cell_that_now_fails_is_a_regression() {
    exits 0 isalab run --workload dot --type i32 --variant c --sizes 100 --runs 1 --out a
    cp -r a b
    awk -F, -v OFS=, 'NR == 2 { $19 = "fail" } NR <= 2' a/samples.csv >b/samples.csv
    exits 1 isalab compare a b --fail-if-slower 50
    says "now fails"
    exits 0 isalab run --workload dot --type i32 --variant c --sizes 200 --runs 1 --out other
    exits 2 isalab compare a other
    says "no timed cell in common"
}

test_a_laptop_and_a_cloud_gpu_are_reported_together() {
    timed cloud 'ns = cpu ? 4 * n : n / 8'
    exits 0 isalab run --workload dot --type i32 --variant c --sizes 2^10..2^13 --runs 2 --out measured
    mkdir laptop
    for file in measured/*.csv; do
        awk -F, -v OFS=, 'NR > 1 { $1 = "laptop" } $12 == "total" { $17 = $6 * 1e-9 } 1' "$file" >"laptop/${file#*/}"
    done
    exits 2 isalab report laptop cloud
    says "needs --out"
    exits 0 isalab report laptop cloud --out joined
    says "Rows marked laptop ran here." joined/report.md
    says "Rows marked stand-in-1000 ran here." joined/report.md
    says "card_tuned (block 256; stand-in-1000) is 8.00 times faster than c (laptop)" joined/report.md
    equal "$(values_of joined/speedup.csv speedup machine=stand-in-1000 variant=c baseline=c)" 0.25
    is_picture joined/plots/dot-i32-time.png
    [ ! -e laptop/speedup.csv ] || fail "a joined report wrote into a run's folder"
}

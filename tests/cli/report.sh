# shellcheck shell=bash
# From a results folder to tables and figures.

# A real folder, r, with each time replaced by a known one: per element, and for even runs a fifth more.
known_results() {
    exits 0 isalab run --workload dot --type i32 --variant c_O0,c,x86_64,sse --sizes 2^10,2^11 --runs 6 --out real
    mkdir r && cp real/*.csv r
    calm real | awk -F, -v OFS=, 'BEGIN { ns["c_O0"] = 8000; ns["c"] = 2000; ns["x86_64"] = 1000; ns["sse"] = 500 }
        NR > 1 { $17 = $14 == 0 ? 99 : ns[$5] * $6 / 1024 * ($14 % 2 ? 1 : 1.2) * 1e-9 } 1' >r/samples.csv
}

test_tables_follow_from_the_samples() {
    known_results
    exits 0 isalab report r
    equal "$(pick r/summary.csv mean_s variant=c n=1024)" 2.2e-06
    equal "$(pick r/summary.csv max_s variant=c n=2048)" 4.8e-06
    equal "$(pick r/summary.csv gb_per_s variant=c n=1024)" 3.72364
    equal "$(values_of r/speedup.csv speedup variant=sse baseline=c_O0)" 16
    matches '^\| c +\| +2.20 µs \| +4.40 µs \|$' r/report.md
    matches '^\| x86_64 +\| +8.00 ±16% \| +8.00 ±16% \| +2.00 ±16% \| +2.00 ±16% \|$' r/report.md
    says "is 4.00 times faster than c_O0" r/report.md
}

test_bench_pairs_the_rounds() {
    exits 0 isalab run --bench --workload copy --variant avx2_tuned,memcpy --sizes 2^20 --threads 1 --runs 6 --out r
    ! grep -q 'this CPU lacks' output || skip "this CPU lacks AVX2"
    calm r | awk -F, -v OFS=, 'NR > 1 { $17 = 1.05 ^ $14 * ($5 == "memcpy" ? 4 : 5) * 1e-4 } 1' >edited
    mv edited r/samples.csv
    exits 0 isalab bench r
    matches "avx2_tuned +memcpy +2\^20 .* 0.800 +0.800 to 0.800 .* 1.00 MISSED"
}

test_a_benchmark_is_held_to_the_targets_that_it_stored() {
    needs_flag avx2
    mkdir mine && echo "My own targets" >mine/targets.csv
    local bench=(isalab run --bench --workload copy --variant 'avx2_tuned,memcpy' --sizes 2^10 --threads 1 --runs 2)
    exits 2 "${bench[@]}" --out mine
    says "mine/targets.csv was not written by isalab"
    exits 0 "${bench[@]}" --out r
    equal "$(values_of r/targets.csv workload)" copy
    equal "$(pick r/targets.csv threshold n=16777216 place=one_thread measure=speedup against=best_peer)" 1.2
    sed -i 's/\(,1024,.*,\)1$/\10.01/' r/targets.csv
    exits 0 isalab targets r
    matches '^\| copy +\| Measure +\| +2\^10 \|'
    matches 'avx2_tuned .* [0-9.]+ \(0\.01\)'
    sed -i 's/,speedup,/,fame,/' r/targets.csv
    exits 2 isalab bench r
    says "r/targets.csv, line 2: measure is 'fame', not a known measure"
    rm r/targets.csv # as in a folder of an earlier release, which is held to this build's targets
    exits 0 isalab targets r
    matches 'avx2_tuned .* [0-9.]+ \(1\.00'
}

every_figure_is_drawn() {
    local figure
    says "![" "$1/report.md"
    while read -r figure; do
        is_picture "$1/$figure"
    done < <(sed -n 's/^!\[.*\](\(.*\))$/\1/p' "$1/report.md" "$1/appendix.md")
}

test_one_size_one_run_and_skips_still_report() {
    exits 0 planted run --workload dot --type f32 --variant c,far_future --sizes 1 --runs 1 --out r
    exits 0 isalab report r
    equal "$(wc -l <output)" 1
    every_figure_is_drawn r
    says "this CPU lacks avx9000" r/appendix.md
    ! grep -iwE 'nan|inf' r/report.md r/appendix.md r/summary.csv r/speedup.csv || fail "not a number"
}

test_the_committed_report_is_reproduced() {
    cp -r "$ROOT/results/h100" r
    mkdir docs && cp -r "$ROOT/docs/studies" docs
    exits 0 isalab report r --out .
    every_figure_is_drawn .
    diff -r "$ROOT/results/h100" r
    # A student's own run replaces report.md, and has another date.
    grep -qF "$(pick r/machine.csv value key=date)" "$ROOT/report.md" || skip "report.md is from another run"
    [ ! -e "$ROOT/analysis.md" ] || skip "report.md has an analysis in it"
    cmp "$ROOT/report.md" report.md
    cmp "$ROOT/appendix.md" appendix.md
}

test_each_script_runs_alone() {
    local script
    for script in overview table time bandwidth speedup peers rounding sources roofline; do
        case $script in
        peers | rounding) section=dot-f32 ;;
        *) section=dot-i32 ;;
        esac
        exits 0 gnuplot -c "$ROOT/plots/$script.gp" "$ROOT/results/h100" $section $script.png c
        is_picture $script.png
    done
    exits 2 gnuplot -c "$ROOT/plots/time.gp" "$ROOT/results/h100" sort-i32 none.png
    says "There is no section 'sort-i32'"
}

test_analysis_is_included_and_left_alone() {
    known_results
    printf '\357\273\277My *own* words.\r\n' | tee before >r/analysis.md
    exits 0 isalab report r
    matches '^My \*own\* words\.$' r/report.md
    cmp before r/analysis.md
    cp r/report.md before
    for encoding in ISO-8859-1 UTF-16; do
        echo "It took 3 µs." | iconv -f UTF-8 -t $encoding >r/analysis.md
        exits 2 isalab report r
        matches "analysis.md.*UTF-8"
        cmp before r/report.md
    done
}

test_the_count_of_runs_comes_from_the_rows() {
    known_results
    awk -F, 'NR == 1 || $14 <= ($5 == "c" ? 3 : 4)' r/samples.csv >fewer && mv fewer r/samples.csv
    exits 0 isalab report r
    says "timed runs a cell: 3 to 4." r/report.md
}

test_users_text_stays_text() {
    # shellcheck disable=SC2016 # these must not be expanded
    local folder='<touch ran; `touch ran` "it'\''s" $(touch ran)'
    exits 0 planted run --variant odd_text --baselines --sizes 100 --runs 2 --out "$folder"
    exits 0 isalab report "$folder"
    every_figure_is_drawn "$folder"
    [ ! -e ran ] || fail "text was run as a command"
    # shellcheck disable=SC2016
    says '=1+1, "a\|b" \<i\>\*x\*\</i\> \`touch ran\`' "$folder/appendix.md"
    says "\"'=1+1, \"\"a|b\"\"" "$folder/variants.csv"
}

test_files_saved_on_windows_give_the_same_report() {
    known_results
    mkdir saved
    for file in machine samples variants checks; do
        { printf '\357\273\277' && sed 's/$/,extra\r/' r/$file.csv; } >saved/$file.csv
    done
    exits 0 isalab report r
    exits 0 isalab report saved
    cmp r/report.md saved/report.md
}

# Semicolons, decimal commas, points between thousands, upper-case titles, a title line and empty rows.
as_german_spreadsheet() {
    awk -F, -v OFS=';' 'NR == 1 { print "Messung vom Montag"; print ""; $0 = toupper($0) }
        { for (i = 1; i <= NF; i++)
              if ($i ~ /^[0-9]+\.[0-9]+(e[-+][0-9]+)?$/) { sub(/\./, ",", $i); sub(/e/, "E", $i) }
              else if ($i ~ /^[0-9][0-9][0-9][0-9][0-9]?$/) sub(/[0-9][0-9][0-9]$/, ".&", $i)
          first = $1; $1 = $2; $2 = first; print } NR == 3 { print ";;;" }' "$1"
}

test_results_from_a_spreadsheet_give_the_same_report() {
    known_results
    mkdir saved && cp r/*.csv saved
    as_german_spreadsheet r/samples.csv >saved/samples.csv
    says ";1.024;" saved/samples.csv
    sed -E 's/(_per_s[a-z_0-9]*),([0-9]+)\.([0-9])$/\1,"\2,\3"/' r/machine.csv >saved/machine.csv
    exits 0 isalab report r
    exits 0 isalab report saved
    cmp r/report.md saved/report.md
    sed -i '6s/;1\.024;/;1,024E+03;/' saved/samples.csv
    exits 0 isalab report saved
    cmp r/report.md saved/report.md
    sed -i '5s/;1\.024;/;1,02E+03;/' saved/samples.csv
    exits 2 isalab report saved
    says "saved/samples.csv, line 5: N is '1,02E+03', not a whole number with all its digits"
}

test_a_file_beyond_the_limit_is_refused() {
    known_results
    seq 4000001 >r/samples.csv
    exits 2 isalab report r
    says "has 4000001 lines, and the limit is 4000000"
    truncate -s 1025M r/samples.csv
    exits 2 isalab report r
    says "larger than 1024 MiB, the limit"
    exits 2 isalab run --sizes "$(seq -s, 20)" --runs 10000 --out long
    says "split it into several"
    [ ! -e long ] || fail "a folder was made"
}

test_folders_of_an_earlier_release_still_report() {
    cp -r "$ROOT/tests/fixtures/format-1-early" r
    never_says output r/checks.csv
    exits 0 isalab report r
    says "Targets met: 18 of 20." r/report.md
}

# A real run on an H100 machine, with a failure, end-to-end calls, steps, a prepare step and tasks. It is never renewed.
test_a_folder_of_format_1_opens_whole() {
    local fixture=$ROOT/tests/fixtures/format-1 file
    cp -r "$fixture" r
    LC_ALL=C exits 0 isalab report r
    never_says warning
    equal "$(count_of r/summary.csv runs)/$(count_of r/summary.csv runs runs=2)" 23/22
    equal "$(pick r/summary.csv mean_s variant=cuda_coupled memory=device)" 9.344e-06 # of 9.376 and 9.312 us
    equal "$(pick r/summary.csv status variant=drops_tail)" fail
    for stored in "at n = 9, returned 31, expected 32" "NVIDIA H100 80GB HBM3" scan_totals "cuda_tuned (pinned)"; do
        says "$stored" r/appendix.md
    done
    exits 0 isalab study r
    says "+ 4.19 µs" r/docs/studies/pack.md
    exits 0 isalab compare "$fixture" r --fail-if-slower 0
    says "Same: 22."
    for file in "$fixture"/*; do cmp "$file" "r/${file##*/}"; done
}

test_a_damaged_file_is_named_and_the_report_kept() {
    known_results
    exits 0 isalab report r
    cp r/report.md before
    sed -i '4s/e-0./x/' r/samples.csv
    exits 2 isalab report r
    says "r/samples.csv, line 4: seconds is"
    sed -i 's/,format,1$/,format,99/' r/machine.csv
    exits 2 isalab report r
    says "has format '99'"
    cmp before r/report.md
}

test_a_decimal_comma_locale_changes_nothing() {
    localedef -i de_DE -f UTF-8 "$PWD/de_DE.UTF-8" 2>/dev/null || skip "the package locales is not installed"
    known_results
    exits 0 isalab report r --out plain
    export LOCPATH=$PWD LC_ALL=de_DE.UTF-8
    equal "$(env printf %.1f 1)" 1,0
    exits 0 isalab run --variant c --type f32 --sizes 100 --runs 2 --time-limit 99.5 --out german
    exits 0 isalab report german
    exits 0 isalab report r --out comma
    diff -r plain comma
}

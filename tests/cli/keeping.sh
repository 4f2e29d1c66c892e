# shellcheck shell=bash
# Nothing of the user's is lost: not to a run, a report or make.

tiny() { isalab run --workload dot --type i32 --variant c --sizes 100 --runs 2 "$@"; }

# refuses FILE COMMAND...: a file of the user's own with that name stops the command, and stays.
refuses() {
    echo "My own notes" >"$1"
    exits 2 "${@:2}"
    says "${1##*/} was not written by isalab"
    equal "$(cat "$1")" "My own notes"
    rm "$1"
}

test_a_file_that_isalab_never_wrote_is_refused_by_name() {
    refuses checks.csv tiny --out .
    refuses variants.csv tiny --out .
    equal "$(ls)" output
    exits 0 tiny --out r
    refuses report.md isalab report r --out .
    refuses r/speedup.csv isalab report r --out .
    mkdir -p plots typed compared
    refuses plots/dot-i32-time.png isalab report r --out .
    refuses typed/report.md isalab report "$ROOT/data/original-lab-means.csv" --out typed
    refuses compared/compare.csv isalab compare r r --out compared
    exits 0 isalab report r --out .
    equal "$(find . -name '*backup*' -o -name '*.isalab-tmp')" ""
}

test_an_edited_file_is_kept_as_a_backup() {
    exits 0 tiny --out r
    exits 0 isalab report r
    cp r/report.md generated
    for number in 1 2; do
        echo "Remark $number" | tee -a r/report.md >>r/summary.csv
        exits 0 isalab report r
        says "r/report.md was edited, so it is kept as r/report.backup-$number.md"
        says "Remark $number" "r/report.backup-$number.md"
        says "Remark $number" "r/summary.backup-$number.csv"
    done
    cmp generated r/report.md
    echo "What I found." >r/analysis.md
    exits 0 isalab report r
    never_says backup
}

test_a_report_that_came_without_its_checksums_is_kept_too() {
    exits 0 tiny --out r
    exits 0 isalab report r
    rm r/.isalab-checksums
    echo "A remark" >>r/report.md
    exits 0 isalab report r
    equal "$(cd r && echo ./*backup*)" ./report.backup-1.md
}

test_make_report_takes_the_latest_run_wherever_it_went() {
    copy_project
    mkdir results && cp -r "$ROOT/results/h100" results
    echo "What I found." >analysis.md
    exits 2 make report
    says "there is an analysis.md, but no run of yours"
    exits 0 make quick WORKLOADS=dot TYPES=i32 VARIANTS=c SIZES=100 RUNS=2
    exits 0 make quick WORKLOADS=dot TYPES=i32 VARIANTS=c SIZES=200 RUNS=2 RESULTS="it's mine"
    cp report.md mine
    exits 0 make report
    cmp mine report.md
    rm -r "it's mine"
    exits 2 make report
    says "it's mine"
    cmp mine report.md
}

test_make_clean_deletes_only_what_make_wrote() {
    [ "$BUILD" = "$ROOT/build" ] || skip "this is not the default build"
    copy_sources && cp -a "$BUILD" build
    mkdir conda && touch conda/python conda/c.flags
    echo "Mine" | tee build/notes.txt >build/c/mine.c
    BUILD=conda exits 0 make clean
    says "Kept build, which holds files that make did not write"
    equal "$(find build conda ! -type d | sort | xargs)" "build/c/mine.c build/notes.txt conda/c.flags conda/python"
    local before
    before=$(find . -type f | sort)
    for folder in . c harness; do
        exits 0 make clean BUILD=$folder
    done
    equal "$(find . -type f | sort)" "$before"
}

installs() { (cd "$ROOT" && mk/install "$1" "$BUILD" "" "$OLDPWD/prefix"); }

test_install_and_uninstall_keep_what_is_not_theirs() {
    mkdir -p prefix/{bin,lib/isalab/plots}
    echo "Mine" | tee prefix/bin/isalab prefix/lib/isalab/plots/time.gp >prefix/lib/isalab/notes
    exits 0 installs uninstall
    exits 1 installs install
    says "prefix/bin/isalab is not isalab's own link"
    rm prefix/bin/isalab
    exits 1 installs install
    says "plots/time.gp was not installed by isalab"
    rm prefix/lib/isalab/plots/time.gp
    exits 0 installs install
    echo "# My colours" >>prefix/lib/isalab/plots/common.gp
    exits 0 installs install
    says "My colours" prefix/lib/isalab/plots/common.gp.backup-1
    echo "# My title" >>prefix/lib/isalab/plots/time.gp
    exits 0 installs uninstall
    equal "$(cd prefix/lib/isalab && find . ! -type d | sort | xargs)" "./notes ./plots/common.gp.backup-1 ./plots/time.gp"
    equal "$(find prefix ! -type d | wc -l)" 3
}

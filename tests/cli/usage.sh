# shellcheck shell=bash
# Help, list, and what a mistyped command gets.

test_help_has_examples() {
    exits 0 isalab --help
    says "isalab check --variant 'avx*'"
    cp output help
    exits 0 isalab run --help
    cmp help output
}

test_list_has_the_whole_ladder() {
    for workload in dot copy; do
        for type in i32 f32 f64; do
            exits 0 isalab list --workload $workload --type $type
            for variant in c_O0 c c_O3 x86_64 sse avx2 avx512 avx2_tuned avx512_tuned; do
                matches "^$workload +$type +$variant "
            done
        done
    done
}

test_selection_takes_lists_and_globs() {
    equal "$(isalab list --workload dot --type f64 --variant 'avx2*,sse' | awk 'NR > 1 { print $3 }' | xargs)" \
        "sse avx2 avx2_tuned"
}

refused() {
    local words=$1
    shift
    exits 2 isalab "$@"
    says "$words"
    [ ! -e results ] || fail "'$*' made a results folder"
}

test_a_bad_value_is_named() {
    refused "--sizes '2^63'" run --sizes 2^63
    refused "--sizes '-1'" run --sizes -1
    refused "--sizes '1x'" run --sizes 2^20,1x
    refused "--runs '0'" run --runs 0
    refused "--threads '99999'" run --threads 99999
    refused "--block '100'" run --block 100
    refused "--cache 'hot'" run --cache hot
    refused "--time-limit 'nan'" run --time-limit nan
    refused "--variant 'avx3' matches nothing; choose from c_O0" run --variant avx3
    refused "--workload 'sort'" check --workload sort
    refused "no kernel has that" list --variant openblas --type i32
}

test_a_bad_flag_is_named() {
    refused "'--speed' is not a flag" run --speed
    refused "'--runs' is not a flag of 'isalab list'" list --runs 3
    refused "--sizes needs a value" run --sizes
    refused "--runs is given twice" run --runs 1 --runs 2
    refused "--resume needs --out" run --resume
    refused "does not expect 'dot'" run dot
    refused "name a results folder" report
    refused "nowhere is not a results folder" report nowhere
    refused "measure" measure
}

test_a_long_path_or_prototype_is_used_whole_or_refused() {
    local name deep
    name=$(printf 'd%.0s' {1..200})
    deep=$name/$name/$name/$name/$name/$name
    mkdir -p "$deep"
    dot_in_c mine | tee mine.c >"$deep/mine.c"
    exits 2 isalab report "$deep/nothing"
    says "$deep/nothing is not a results folder"
    exits 0 isalab run --load "$deep/mine.c" mine.c --as dot:i32 --sizes 100 --runs 1 --out "$deep/r"
    exits 0 isalab report "$deep/r"
    says "### $deep/mine.c" "$deep/r/report.md"
    says ",$deep/mine" "$deep/r/summary.csv"
    exits 2 isalab check --reference "$deep/mine.c"
    says "$deep/mine.c has a path of over 511 bytes"
    echo "int f(long n, const int *a$(printf ", int ${name:100}%s" {1..5})) { return 0; }" >wide.c
    exits 2 isalab check --reference wide.c
    says "wide.c has a prototype of over 511 bytes"
}

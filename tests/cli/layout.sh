# shellcheck shell=bash
# The rules of docs/architecture.md.

test_no_folders_of_the_harness_form_a_cycle() {
    (cd "$ROOT/harness" && grep -r '^#include "[a-z_]*/' .) | sed 's|^\./\([a-z_]*\)/.*:#include "\([a-z_]*\)/.*|\1 \2|' >edges
    says "statistics results" edges
    never_says "statistics measure" edges
    exits 0 tsort edges
}

# A run's options end in its results. What reads those back never asks how the run was planned or measured.
test_a_run_goes_one_way_through_the_folders() {
    local later='plan|measure|results|statistics|findings|report|studies'
    while [[ $later == *'|'* ]]; do
        exits 1 grep -rE "^#include \"(${later#*|})/" "$ROOT/harness/${later%%|*}"
        later=${later#*|}
    done
    exits 1 grep -rE '^#include "(cli|plan|check|measure)/' "$ROOT"/harness/{statistics,findings,report}
}

# Each line of `calls` names a file, and another file that defines something which the first one uses.
test_no_files_of_the_harness_call_each_other_in_a_circle() {
    grep -oE 'harness/[^ ]+\.o' "$BUILD/objects.list" | (cd "$BUILD" && xargs nm -A -g) |
        sed 's|^harness/||; s|\.o:[0-9a-f]* | |' |
        awk '$2 == "U" { users[$3] = users[$3] " " $1; next } { home[$3] = $1 }
             END { for (name in home) for (i = split(users[name], files); i > 0; i--) print files[i], home[name] }' |
        sort -u >calls
    says "report/page.c report/grid.c" calls
    exits 0 tsort calls
}

test_every_file_of_the_harness_says_its_job() {
    local file opening
    while read -r file; do
        opening=$(head -q -n 1 "$file" "${file%.*}.h" 2>/dev/null || true)
        grep -qE '^/\* [^ ]+ ' <<<"$opening" || fail "neither $file nor its header opens with a comment"
    done < <(find "$ROOT/harness" "$ROOT"/workloads/*/ -name '*.[ch]' -o -name '*.cu')
}

test_the_harness_names_no_workload() {
    local names
    names=$(isalab list | awk 'NR > 1 { print $1 }' | sort -u | paste -sd'|')
    [[ $names == *dot*scan* ]] || fail "the workloads are $names"
    exits 1 grep -rnE "(same|named)\([^)]*\"($names)\"|#include .*(workloads/|isalab/($names)\.h)" "$ROOT/harness"
}

test_a_kernel_is_built_at_any_depth_and_finds_its_includes() {
    copy_project
    mkdir -p asm/lab/week3 c/lab/.old
    sed 's/^\(VARIANT dot, [a-z0-9]*\), avx2_tuned/\1, deep/; s/avx2_tuned/deep/g; 1i %include "beside.inc"' \
        asm/dot/dot_avx2_tuned.asm >asm/lab/week3/mine.asm
    echo '; found beside the kernel' >asm/lab/week3/beside.inc
    sed 's/^VARIANT(copy, \([a-z0-9]*\), memcpy/VARIANT(copy, \1, deep/' c/copy/copy_memcpy.c >c/lab/mine.c
    echo 'this is no C' >c/lab/.old/mine.c
    exits 0 make
    exits 0 build/isalab list --variant deep
    matches '^dot +f32 +deep +asm'
    matches '^copy +i32 +deep +c'
}

test_the_page_on_speed_has_the_recorded_figures() {
    (cd "$ROOT" && mk/speed-page "$BUILD/isalab" <docs/speed.md) >speed.md
    matches '^\| cuda_tuned +\| speed over the best peer +\| +[0-9.]+ \(1.25' speed.md
    cmp speed.md "$ROOT/docs/speed.md"
    exits 0 isalab run --workload dot --variant c --sizes 100 --runs 1 --out r
    exits 2 isalab targets r
    says "r has no figure with a target"
}

test_only_the_command_table_knows_the_studies() {
    equal "$(cd "$ROOT/harness" && grep -rl '#include "studies/' . | grep -v '^./studies/')" ./cli/main.c
}

# The rest of the harness knows a workload by its hooks alone.
test_only_the_loaders_know_references() {
    equal "$(cd "$ROOT/harness" && grep -rl '#include "reference/' . | grep -v '^./reference/' | sort | xargs)" \
        "./cli/options.c ./load/reference_file.c"
}

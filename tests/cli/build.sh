# shellcheck shell=bash
# What the build promises about its objects, and the Make targets as a student types them.

test_the_c_copies_are_loops() {
    exits 0 nm -u "$BUILD/workloads/copy.c.o"
    says isalab_register
    never_says mem
}

test_the_program_is_pie_with_no_executable_stack() {
    exits 0 readelf -hlW "$BUILD/isalab"
    matches 'Type: +DYN'
    matches 'GNU_STACK.* RW '
}

test_peers_are_not_linked() {
    exits 0 readelf -d "$BUILD/isalab"
    says libhwloc
    never_says blas
    never_says libcuda
}

# The linker keeps one copy of an inline function. If that launches a static kernel, every file gets the first
# file's kernel, and not the one whose attributes it has set.
test_no_function_that_cuda_files_share_uses_one_files_own_code() {
    needs_nvcc
    find "$BUILD/cuda" -name '*.cu.o' -exec objdump -r {} + >relocations
    grep -q '^RELOCATION RECORDS FOR \[\.text\._Z' relocations
    equal "$(awk '/^RELOCATION RECORDS/ { section = $4; named = 0 }
        section ~ /^\[\.text\._Z/ && $3 ~ /^\.text[-+]/ && !named++ { print section }' relocations | sort | uniq -d)" ""
}

test_a_wrong_signature_does_not_compile() {
    printf '%s\n' '#include <isalab/dot.h>' 'float f(int n, const float *a, const float *b);' \
        'VARIANT(dot, f32, mine, "", f);' >mine.c
    exits 1 cc -I"$ROOT/include" -c mine.c
    says "f lacks the signature in isalab/dot.h"
}

test_a_students_lab_from_first_run_to_hand_in() {
    copy_project
    exits 0 make quick SIZES=100,200
    says "Wrote ./report.md"
    says "this build has no CUDA" report.md
    is_picture plots/copy-i32-table-c.png

    echo "What I found." >analysis.md
    sed 's/^VARIANT .*/VARIANT dot, i32, mine, ""/' asm/dot/dot_x86_64_loop.asm >asm/dot_mine.asm
    exits 2 make run-all VARIANTS=mine SIZES="300 400" RUNS=2 TIME_LIMIT=0.001
    says "RESUME=1"
    exits 0 make run-all VARIANTS=mine SIZES="300 400" RUNS=2 RESUME=1
    says "What I found." report.md
    matches '^\| mine +\|' report.md
    matches '^\| c_O0 +\|' report.md
    [ ! -e plots/copy-i32-table-c.png ] || fail "a figure of the first run was left behind"
    equal "$(find results -name samples.csv | wc -l)" 2

    cp report.md handed-in
    exits 0 make bench WORKLOADS=copy SIZES=1003 RUNS=2 THREADS=1
    cmp report.md handed-in
    exits 0 make report
    cmp report.md handed-in

    rm asm/dot_mine.asm
    exits 2 make run-all VARIANTS=mine
    says "--variant 'mine' matches nothing"
}

# A PATH with no nasm or gnuplot, whose apt-get and sudo only note how they were called.
bare_machine() {
    mkdir bin
    for program in sh env cc as; do
        ln -s "$(command -v $program)" bin
    done
    printf '#!/bin/sh\necho %s\n' "$1" >bin/id
    printf '#!/bin/sh\necho "apt-get $*" >>calls\n' >bin/apt-get
    printf '#!/bin/sh\necho "sudo $*" >>calls\n' >bin/sudo
    chmod +x bin/id bin/apt-get bin/sudo
    unset NO_INSTALL CC
}

test_root_installs_what_is_missing() {
    bare_machine 0
    exits 0 env PATH="$PWD/bin" "$ROOT/mk/packages"
    says "Missing packages: nasm gnuplot-nox"
    matches '^apt-get install .* nasm gnuplot-nox' calls
    never_says sudo calls
    never_says cuda calls
}

test_a_user_installs_by_sudo() {
    bare_machine 1000
    exits 0 env PATH="$PWD/bin" "$ROOT/mk/packages"
    matches '^sudo .*apt-get install .* nasm' calls
}

test_no_install_only_names_the_packages() {
    bare_machine 0
    exits 1 env PATH="$PWD/bin" NO_INSTALL=1 "$ROOT/mk/packages"
    says "apt-get install nasm gnuplot-nox"
    [ ! -e calls ] || fail "apt-get was called"
}

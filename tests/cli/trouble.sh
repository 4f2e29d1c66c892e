# shellcheck shell=bash
# isalab grade: the grader's own trouble is no student's FAIL, and no student holds up the class.

begin_class() {
    needs_landlock
    mkdir -p class/{ana,ben} tmp
    dot_in_c mine >class/ana/k.c
    dot_in_asm mine >class/ben/k.asm
    export TMPDIR=$PWD/tmp
}
grade() { isalab grade class --as dot:i32 --out marks "$@"; }

test_a_missing_assembler_leaves_its_students_for_resume() {
    begin_class
    mkdir bin && printf '#!/bin/sh\necho "nasm: not found"; exit 127\n' >bin/nasm && chmod +x bin/nasm
    PATH=$PWD/bin:$PATH exits 1 grade
    says "Students' .asm files cannot be graded here"
    says "1 student has no score"
    equal "$(scores) $(row ben verdict build)" "ana=1 ben= SKIP/SKIP"
    never_says ben marks/canvas.csv
    touch class/ana/k.c
    exits 0 grade --resume
    says "Checked 1 of 1"
    equal "$(scores)" "ana=1 ben=1"

    touch -r class/ana/k.c when && sed -i 's/+=/-=/' class/ana/k.c && touch -r when class/ana/k.c
    exits 0 grade --resume
    equal "$(scores)" "ana=0 ben=1"
}

grade_on_a_full_disk() {
    mount -t tmpfs -o "size=$SIZE" none tmp
    head -c "$FILLED" /dev/zero >tmp/filler
    exits 1 grade --resume
}

test_a_full_disk_fails_no_student() {
    begin_class
    export SIZE=64k FILLED
    for FILLED in 64k 56k; do
        with_own_mounts grade_on_a_full_disk
        equal "$(scores)" "ana= ben="
        never_says FAIL marks/grades.csv
    done
    exits 0 grade --resume
    FILLED=64k with_own_mounts grade_on_a_full_disk
    equal "$(scores)" "ana=1 ben=1"
}

test_a_student_is_stopped_by_the_limits_on_time_printing_and_space() {
    begin_class
    rm -r class/ben && mkdir class/{printer,filler}
    { echo 'int usleep(int);' && dot_in_c dawdles '' 'usleep(100000);'; } >>class/ana/k.c
    { echo '#include <stdio.h>' && dot_in_c mine '' 'for (long k = 0; k < n; k++) printf("%100ld", k);'; } >class/printer/k.c
    printf '%s\n' '#include <fcntl.h>' '#include <stdio.h>' '#include <unistd.h>' >class/filler/k.c
    dot_in_c mine '' 'static char z[50 << 20]; for (char name[] = "a"; name[0] < 110; name[0]++) write(creat(name, 0600), z, sizeof z); pause();' >>class/filler/k.c
    exits 0 grade --time-limit 12 --call-limit 10
    equal "$(row ana function verdict)" "dawdles+mine/FAIL+PASS"
    matches "^ana,dawdles,.*it is too slow" marks/grades.csv
    matches "^printer,.*FAIL.*it prints too much" marks/grades.csv
    matches "^filler,.*FAIL.*wrote more than 512 MiB" marks/grades.csv
    equal "$(ls tmp)" ""
}

test_a_kernel_that_closes_every_file_is_still_stopped() {
    { echo '#include <unistd.h>' && dot_in_c mine '' 'for (int f = 0; f < 99; f++) close(f); pause();'; } >k.c
    exits 1 isalab check --as dot:i32 --load k.c --call 0 --call-limit 0.2
    says "did not return in 0.2 s"
}

test_compilers_see_no_environment_and_no_input() {
    begin_class
    echo '%error "it is" %!TOKEN' >class/ben/k.asm
    echo '#include "/dev/stdin"' >class/ana/k.c
    echo '#error typed in secret' | TOKEN=secret exits 0 grade
    ! grep -r secret marks || fail "a secret is in the feedback"
    equal "$(row ana build) $(row ben build)" "FAIL FAIL"
}

# The assembler that stands in for a slow one says where it is, in the only folder that it can write in.
test_grades_are_renewed_meanwhile_and_nothing_outlives_the_command() {
    begin_class
    mkdir bin
    # shellcheck disable=SC2016 # the script expands these
    printf '#!/bin/sh\ngrep -qs mine source || exec %s "$@"\necho $$ >slow.pid\nexec sleep 100\n' "$(command -v nasm)" >bin/nasm
    chmod +x bin/nasm
    PATH=$PWD/bin:$PATH "$BUILD/isalab" grade class --as dot:i32 --out marks >output 2>&1 &
    local grading=$! assembler='' tries=0
    until grep -qs '^ana,' marks/grades.csv && assembler=$(find tmp -name slow.pid -exec cat {} +) && [ -n "$assembler" ]; do
        [ $((tries += 1)) -lt 300 ] || fail "grades.csv has no row while ben is being graded"
        sleep 0.1
    done
    kill -KILL $grading
    until ! kill -0 "$assembler" 2>/dev/null && [ -z "$(ls tmp)" ]; do
        [ $((tries += 1)) -lt 400 ] || fail "the assembler or its folder is still there"
        sleep 0.1
    done
}

test_shards_share_a_folder_and_ranks_stay_within_a_kind_of_machine() {
    begin_class
    cp -r class/ana class/cy
    local timed=(--sizes 2^14 --runs 2)
    grade "${timed[@]}" --shard 1/2 >first 2>&1 &
    exits 0 grade "${timed[@]}" --shard 2/2
    wait $! || fail "$(cat first)"
    says "Checked 1 of 1"
    [ ! -e marks/grades.csv ] || fail "a shard wrote the class's file"
    sed -i '2s/,[^,]*$/,Another CPU/' marks/students/ben/rows.csv
    exits 0 grade "${timed[@]}" --resume
    says "3 had not changed"
    equal "$(row ben rank_2^14)/$(values_of flat.csv rank_2^14 language=c | cut -c1)" 1/1
    says "On Another CPU" marks/class.html
    exits 2 grade --shard 3/2
    says "expected K/N"
}

# Without its prototype, nobody can say that the assembly was called as it should be.
test_a_kernel_does_not_fail_for_want_of_another_files_compiler() {
    begin_class
    rm -r class/ana
    dot_in_asm mine 'xor ecx, ecx' >class/ben/k.asm
    echo 'int mine(int *a, int *b, long n);' >class/ben/main.c
    # shellcheck disable=SC2016 # the script expands it
    mkdir bin && printf '#!/bin/sh\n[ "$1" = --version ]\n' >bin/broken && chmod +x bin/broken
    exits 1 grade --cc "$PWD/bin/broken"
    equal "$(scores) $(row ben verdict)" "ben= SKIP+SKIP"
}

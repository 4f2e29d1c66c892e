# shellcheck shell=bash
# isalab grade: a folder as it is handed in.

CLASS=$ROOT/tests/coursework/class
# scale NAME PARAMETERS [STATEMENT]: y = a * x, in C.
scale() { echo "void $1($2) { ${3:-} for (int i = 0; i < n; i++) y[i] = a * x[i]; }"; }
OWN='int n, float a, const float *x, float *y'

begin_class() {
    needs_landlock
    scale scale "$OWN" >ref.c
    mkdir class
}
grade() { isalab grade class --reference ref.c --out marks "$@"; }

test_sources_conventions_and_orders_are_found() {
    begin_class
    mkdir -p class/{ana/lab/x64/Debug,ana/CMakeFiles,ben,cy,dee,.git} "class/eve/$(printf 'a/%.0s' {1..20})"
    printf '%s\n' 'global mine' 'mine: movsxd r8, r8d' '.next: sub r8, 1' 'jb .done' 'movss xmm0, [rdx + 4*r8]' 'mulss xmm0, xmm3' \
        'movss [rcx + 4*r8], xmm0' 'jmp .next' '.done: ret' >class/ana/lab/k.asm
    printf '%s\n' '#include <windows.h>' 'int main(void) { Sleep(1); }' >class/ana/lab/main.c
    echo stale | tee class/ana/lab/x64/Debug/k.obj >class/ana/CMakeFiles/id.c
    { scale good 'float *y, float a, int n, float *x' && scale bad "$OWN" 'n -= n % 2;'; } >class/ben/k.c
    scale k 'float *y, float *x, float a, int n' | sed 's/\<y\>/out/g; s/\<x\>/in/g' >class/fay.c
    echo notes >class/cy/notes.txt
    head -c 1100000 /dev/zero | tr '\0' ' ' >class/dee/huge.c
    exits 0 grade
    says "Students who passed: 3 of 6"
    equal "$(row ana path function abi args verdict)" "lab/k.asm/mine/win64/y x n a/PASS"
    equal "$(row ben function args verdict tails)" "bad+good/n a x y+y a n x/FAIL+PASS/FAIL+PASS"
    equal "$(row fay.c args verdict)" "y x a n/PASS"
    matches "^cy,.*FAIL.*has no .asm" marks/grades.csv
    matches "^dee,.*FAIL.*at most 1 MiB" marks/grades.csv
    matches "^eve,.*FAIL.*more than 16 deep" marks/grades.csv

    exits 1 grep -E "ana|fay|$PWD" marks/students/ben/feedback.md
    cp ref.c class/ben && cd class/ben || exit
    PATH=$BUILD:$PATH exits 1 sh -c "$(grep -m1 '^    isalab' ../../marks/students/ben/feedback.md)"
    says "FAIL scale f32 bad: at n = 1"
}

test_the_instructor_says_what_counts_and_the_right_ones_are_ranked() {
    begin_class
    cp -r "$CLASS"/{right,wide_load,no_tail} class
    echo 'int slow(long n, int *a, int *b) { volatile unsigned s = 0; for (int k = 0; k < 9; k++) { s = 0;
        for (long i = 0; i < n; i++) s += (unsigned)a[i] * b[i]; } return s; }' >class/slow.c
    sed 's/return s/return s + (n > 3000000)/' class/slow.c | sed 's/k < 9/k < 1/' >class/late.c
    (cd class && isalab new copy other --lang c >/dev/null)
    exits 0 isalab grade class --as dot:i32 --min-n 1 --waive bounds,convention --sizes 2^22 --runs 3 --out marks
    equal "$(row wide_load verdict bounds)/$(row no_tail verdict rank_2^22)" PASS/FAIL/FAIL/
    equal "$(row slow.c rank_2^22)/$(values_of flat.csv rank_2^22 verdict=PASS)" "3/1 2 3"
    matches "^late.c,.*,FAIL,.*at the size 2\^22, returned" marks/grades.csv
    matches "^copy_other.c,.*,FAIL,.*has a VARIANT line for copy i32, and none for dot i32" marks/grades.csv
    says "FAIL, waived" marks/students/wide_load/feedback.md
    equal "$(values_of marks/students/right/results/samples.csv variant status=ok)" "c myDot"
}

# At the timed size, each call takes a sixth longer than the last, up to a limit.
test_a_disturbed_student_is_timed_again_and_has_no_rank() {
    begin_class
    echo 'int usleep(unsigned); int tiring(long n, int *a, int *b) { static unsigned nap = 6000; unsigned s = 0;
        if (n == 300000) usleep(nap = nap < 60000 ? nap + nap / 6 : 6000);
        for (long i = 0; i < n; i++) s += (unsigned)a[i] * b[i]; return s; }' >class/tiring.c
    exits 0 isalab grade class --as dot:i32 --sizes 300000 --runs 6 --out marks
    equal "$(row tiring.c verdict rank_300000)" PASS/
    says "its runs were disturbed" marks/students/tiring.c/feedback.md
}

test_resume_grades_only_what_is_new_and_nothing_is_lost() {
    begin_class
    scale mine "$OWN" 'a = 1;' | tee class/ana.c >class/ben.c
    exits 0 grade --function mine
    exits 2 grade --function mine
    says "already holds grades"
    exits 2 grade --function mine --resume --min-n 1
    says "cannot resume marks"
    scale mine "$OWN" | tee class/ben.c >class/cy.c
    echo "my own remark" >>marks/grades.csv
    exits 0 grade --function mine --resume
    says "Checked 2 of 2"
    equal "$(row ana.c verdict) $(row ben.c verdict) $(row cy.c verdict)" "FAIL PASS PASS"
    says "my own remark" marks/grades.backup-1.csv
    exits 2 isalab grade class --reference ref.c --out class/marks
    says "is within class"
    exits 2 isalab grade class --out m
    says "say what the kernels compute"
    exits 2 grade --waive answer
    says "expected any of tails, n_zero"
    PATH=$PWD/class:$PATH exits 2 isalab grade class --reference ref.c --out m
    says "which students' code can read"
}

# Each of these is right only if what it tries is refused.
test_a_submission_reaches_nothing_but_its_own_files() {
    begin_class
    mkdir class/{ana,includer,linker}
    scale mine "$OWN" >class/ana/k.c
    echo "#include \"$PWD/class/ana/k.c\"" >class/includer/k.c
    ln -s ../ana/k.c class/linker/k.c
    tries() {
        printf '#include <%s.h>\n' stdio stdlib unistd signal sys/socket sys/stat >"class/$1.c"
        scale mine "$OWN" "if (n == 5 && ($2)) return;" >>"class/$1.c"
    }
    tries reader "fopen(\"$PWD/ref.c\", \"r\") || fopen(\"$PWD/class/ana/k.c\", \"r\") || fopen(\"$PWD/marks/settings.txt\", \"r\")"
    tries writer "fopen(\"$PWD/class/writer.c\", \"a\") || !chmod(\"$PWD/ref.c\", 0) || !truncate(\"$PWD/ref.c\", 0)"
    tries caller 'socket(AF_INET, SOCK_STREAM, 0) >= 0'
    tries spawner 'system("exit 0") == 0 || kill(getppid(), 0) == 0'
    tries hoarder '({ void *volatile p = malloc(40ul << 30); p != 0; })'
    ! grep -q fsanitize "$BUILD/c.flags" || rm class/hoarder.c # the sanitizers end a process that is refused memory
    exits 0 grade
    equal "$(row ana verdict) $(row includer build) $(row linker build)" "PASS FAIL FAIL"
    equal "$(values_of flat.csv student verdict=FAIL)" "includer linker"
    matches "^includer,.*Permission denied" marks/grades.csv

    rm -r marks class/{ana,linker,includer,writer.c}
    exits 0 grade --unconfined
    equal "$(row reader.c verdict) $(row caller.c verdict) $(row spawner.c verdict)" "FAIL FAIL FAIL"
}

test_one_submission_becomes_gradescopes_json() {
    needs jq
    begin_class
    scale bad "$OWN" 'a = 1;' >$'class/"k"\t\xff.c'
    exits 0 isalab grade class --reference ref.c --gradescope results.json
    equal "$(jq -c '[.score, (.tests[] | .name, .status, .output[:13])]' results.json)" '[0,"\"k\"\t%FF.c: bad","failed","It was called"]'
    scale good "$OWN" >class/second.c
    exits 0 isalab grade class --reference ref.c --gradescope results.json --sizes 1000 --runs 2
    equal "$(jq -c '[.score, (.leaderboard[] | .name, .value > 0, .order)]' results.json)" '[1,"Seconds",true,"asc"]'
    exits 2 isalab grade class --reference ref.c --gradescope ref.c
    says "would be replaced"
}

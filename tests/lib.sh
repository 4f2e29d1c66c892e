# shellcheck shell=bash
# What the tests in tests/cli/ are written in. tests/run sets ROOT and BUILD.

# The ceilings and the profiles take longer than most of the tests' runs, so a test that needs them sets CEILINGS or PROFILES.
call_program() {
    local command=("${@:2:1}")
    [ "${2:-}" != run ] || [ -n "${CEILINGS:-}" ] || command+=(--no-ceilings)
    [ "${2:-}" != run ] || [ -n "${PROFILES:-}" ] || command+=(--no-explain)
    "$BUILD/$1" "${command[@]}" "${@:3}"
}
isalab() { call_program isalab "$@"; }
planted() { call_program isalab-planted "$@"; }
stand_in() { call_program isalab-stand-in "$@"; }

fail() {
    echo "$*"
    [ ! -f output ] || { echo "The last command printed:" && cat output; }
    exit 1
}

skip() {
    echo "$*"
    exit 77
}

needs() { command -v "$1" >/dev/null || skip "$1 is not installed"; }

needs_flag() { grep -qw "$1" /proc/cpuinfo || skip "this CPU lacks $1"; }

needs_stand_in() { [ -x "$BUILD/isalab-stand-in" ] || skip "this build has no CUDA"; }

needs_nvcc() { grep -q "^NVCC='[^']" "$BUILD/kit/toolchain" || skip "this build has no CUDA"; }

# The sanitizers' shadow memory is terabytes of addresses, and their runtime must be loaded first.
needs_plain_build() { ! grep -q fsanitize "$BUILD/c.flags" || skip "this cannot run under the sanitizers"; }

# with_own_mounts FUNCTION: calls it as the root of a mount namespace, where it can lay files over /sys.
with_own_mounts() {
    unshare -rm true 2>/dev/null || skip "this system allows no mount namespace"
    unshare -rm bash -euc "$(declare -f); $1"
}

needs_landlock() {
    isalab grade nowhere --as dot:i32 --out nowhere >output 2>&1 || true
    ! grep -q 'cannot confine' output || skip "this system has no Landlock"
}

needs_gpu() {
    isalab check --workload copy --type i32 --variant cuda_naive --call 1 >output 2>&1 || true
    ! grep -q 'matches nothing' output || skip "this build has no CUDA"
    ! grep -q 'on the simulator' output || skip "there is no GPU"
    ! grep -q '^SKIP' output || skip "$(sed 's/^[^:]*: //' output)"
}

# exits STATUS COMMAND...: keeps what the command prints in the file `output`.
exits() {
    local expected=$1 status=0
    shift
    "$@" >output 2>&1 || status=$?
    [ "$status" -eq "$expected" ] || fail "'$*' exited with $status, not $expected"
}

# says TEXT [FILE] and its opposite take plain text; matches takes an extended regular expression.
says() { grep -qF -- "$1" "${2:-output}" || fail "${2:-output} lacks: $1"; }
never_says() { ! grep -F -- "$1" "${2:-output}" || fail "${2:-output} has: $1"; }
matches() { grep -qE -- "$1" "${2:-output}" || fail "${2:-output} has nothing like: $1"; }
equal() { [ "$1" = "$2" ] || fail "got '$1', expected '$2'"; }

# printed LABEL: the first command that a failure gave after "reproduce:" or "debug:".
printed() { sed -n "s/^ *$1: *//p" output | head -n 1; }

# pick FILE COLUMN [COLUMN=VALUE...]: that column of the matching rows. Only a row's last field may hold commas.
pick() {
    awk -F, -v wanted="$2" -v conditions="${*:3}" '
        NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; count = split(conditions, pairs, " "); next }
        { for (i = 1; i <= count; i++) { name = pairs[i]; sub(/=.*/, "", name); if (name "=" $at[name] != pairs[i]) next } }
        { print $at[wanted] }' "$1"
}

# values_of and count_of take the same arguments as pick.
values_of() { pick "$@" | sort -u | sort -n | paste -sd' '; }
count_of() { pick "$@" | wc -l; }

# calm FOLDER: its samples.csv without what noise added, for a test that sets the times itself.
calm() {
    awk -F, -v OFS=, '$19 != "set_aside" { gsub(/ ?(periodic|preempted|stalled|retry)/, "", $18); print }' "$1/samples.csv"
}

# grades ARGUMENTS: `isalab check --csv` into grades.csv, of which `aspects PATH` gives one row's verdicts.
grades() { isalab check --csv "$@" >grades.csv 2>output || equal $? 1; }
aspects() {
    local name
    for name in answer tails n_zero alignment bounds convention; do
        echo "$name=$(pick grades.csv $name "path=$1")"
    done | xargs
}

as_windows_saves() { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$1"; }

is_picture() { [ "$(head -c 4 "$1" | tail -c 3)" = PNG ] || fail "$1 is not a picture"; }

copy_sources() {
    cp -a "$ROOT"/{Makefile,mk,kit,data,include,harness,workloads,c,asm,cuda,tests} .
    mkdir plots && cp -a "$ROOT"/plots/*.gp plots
}

# What a build without CUDA can keep of the build under test. Its lists of dependencies name its old folder.
copy_objects() {
    mkdir build
    cp -a "$BUILD"/{c.flags,kit,c,asm,workloads,harness} build
    find build -name '*.d' -exec sed -i "s|${TEST_BUILD:-build}/|build/|g" {} +
}

# A project in the current folder, built as the one under test but without CUDA. The first test that asks builds it for all.
copy_project() {
    export NO_INSTALL=1 NVCC='' MAKEFLAGS=BUILD=build # SANITIZE would choose another folder
    (
        flock 9
        [ ! -d "$SCRATCH/project" ] || exit 0
        cd "$(mktemp -d -p "$SCRATCH")" && copy_sources && copy_objects && make >/dev/null && mv "$PWD" "$SCRATCH/project"
    ) 9>"$SCRATCH/project.lock" || fail "the project did not build"
    cp -a "$SCRATCH"/project/* .
    BUILD=$PWD/build
}

# dot_in_c NAME [PARAMETERS [STATEMENT]]: the dot product of i32, as a student writes it.
dot_in_c() {
    echo "int $1(${2:-long n, const int *a, const int *b}) { ${3:-} unsigned s = 0;" \
        "for (long i = 0; i < n; i++) s += (unsigned)a[i] * b[i]; return s; }"
}

# dot_in_asm NAME [FIRST INSTRUCTION]: the same for Win64, with n in rcx and the arrays in rdx and r8.
dot_in_asm() {
    printf '%s\n' "global $1" "$1: ${2:-}" 'xor eax, eax' '.next: sub rcx, 1' 'jb .done' 'mov r9d, [rdx + 4*rcx]' \
        'imul r9d, [r8 + 4*rcx]' 'add eax, r9d' 'jmp .next' '.done: ret'
}

# row STUDENT COLUMN...: those fields of the student's rows in marks/grades.csv, or in the file that TABLE names.
# Fields in quotes keep their commas as spaces, in flat.csv.
row() {
    local column
    awk -F'"' -v OFS= '{ for (i = 2; i <= NF; i += 2) gsub(/,/, " ", $i); $1 = $1; print }' "marks/${TABLE:-grades.csv}" >flat.csv
    for column in "${@:2}"; do pick flat.csv "$column" "student=$1" | paste -sd+; done | paste -sd/
}

# scores: each student's, as "ana=1 ben=0 cy=".
scores() { awk -F, 'NR > 1 { print $1 "=" $2 }' marks/scores.csv | paste -sd' '; }

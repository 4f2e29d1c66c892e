# shellcheck shell=bash
# No false FAIL: a reference's own text passes as its kernel, however it is compiled.

LOOPS=$ROOT/tests/references/loops.c

# passes_as_its_own_kernel FILE NAME [FLAGS]: -Ofast assumes that there is no NaN.
passes_as_its_own_kernel() {
    local flags="-include stddef.h -include stdint.h ${3:-}" builds=(-O0 '-O3 -march=native' '-Ofast -march=native') build options=()
    ! grep -q 'isalab special' "$1" || unset 'builds[2]'
    for build in "${builds[@]}"; do
        options+=(--cflags "$build $flags")
    done
    exits 0 isalab check --reference "$1" --load "$1" --function "$2" "${options[@]}" "${@:4}"
    equal "$(grep -c '^PASS' output)" ${#builds[@]}
}

# half_of_the_loops 0|1: each goes into a file of its own, which builds sooner.
half_of_the_loops() {
    local name names
    names=$(sed -nE 's/^(void|int|float|double) ([a-z_]+)\(.*/\2/p' "$LOOPS")
    [ "$(wc -w <<<"$names")" -ge 30 ] || fail "there are too few loops"
    names=$(awk -v half="$1" 'NR % 2 == half' <<<"$names")
    for name in $names; do
        awk -v RS= -v name="$name" '/#include/ || /^static/ || $0 ~ " " name "\\("' "$LOOPS" >"$name.c"
        passes_as_its_own_kernel "$name.c" "$name"
    done
}

test_of_the_odd_loops() { half_of_the_loops 1; }
test_of_the_even_loops() { half_of_the_loops 0; }

test_of_the_examples() {
    local file
    for file in "$ROOT"/docs/examples/*.c; do
        passes_as_its_own_kernel "$file" "$(basename "$file" .c)"
    done
}

test_of_the_built_in_workloads() {
    local file
    for file in "$ROOT"/workloads/*.c; do
        passes_as_its_own_kernel "$file" "$(basename "$file" .c)" '-DT=float -DU=float' --type f32
    done
}

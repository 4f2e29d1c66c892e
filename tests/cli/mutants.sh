# shellcheck shell=bash
# The mutation test of docs/check-method.md: each mutant of an example fails on seeds 1 to 3, unless it is equivalent.

MUTATION=$ROOT/tests/mutation

# mutate NAME: writes the example's mutants, and `list`. The side of a matrix is long sooner than an array.
mutate() {
    local long=40000
    [[ $1 != @(dgemm|matvec) ]] || long=100
    rm -f mutant_*.c
    awk -v name="$1" -v long=$long -f "$MUTATION/mutate.awk" "$ROOT/docs/examples/$1.c" >list
}

equivalents_of() { awk -F ' \\| ' -v name="$1" '$1 == name { print $2 }' "$MUTATION/equivalent.txt"; }

# only_equivalents_pass NAME...: of those examples.
only_equivalents_pass() {
    local name
    cp "$MUTATION/narrow.h" .
    for name; do
        mutate "$name"
        exits 0 "$BUILD/survivors" check --reference "$ROOT/docs/examples/$name.c" --load mutant_*.c --function "$name" --call-limit 1
        awk -F '\t' 'NR == FNR { line[$1] = $3; next } { split($0, word, " "); print line[word[1]], word[2], word[3] }' list output |
            sort >found
        equivalents_of "$name" | sed 's/$/ passed 1/' | sort | diff - found || fail "in $name"
    done
}

EXAMPLE_NAMES=("$ROOT"/docs/examples/*.c)
EXAMPLE_NAMES=("${EXAMPLE_NAMES[@]##*/}")
EXAMPLE_NAMES=("${EXAMPLE_NAMES[@]%.c}")

test_of_the_first_examples() { only_equivalents_pass "${EXAMPLE_NAMES[@]:0:7}"; }
test_of_the_middle_examples() { only_equivalents_pass "${EXAMPLE_NAMES[@]:7:7}"; }
test_of_the_last_examples() { only_equivalents_pass "${EXAMPLE_NAMES[@]:14}"; }

test_the_docs_give_their_count() {
    local name all equivalent
    for name in "${EXAMPLE_NAMES[@]}"; do
        mutate "$name"
        cat list >>all
    done
    all=$(wc -l <all) equivalent=$(grep -vc '^#' "$MUTATION/equivalent.txt")
    [ $((all - equivalent)) -ge 200 ] || fail "there are only $all mutants"
    equal "$(cut -f 2 all | sort -u | xargs)" "bounds comparison constant initial lane long narrow tail"
    says "$all mutants of the ${#EXAMPLE_NAMES[@]} " "$ROOT/docs/check-method.md"
    says "$equivalent are equivalent, and pass. The other $((all - equivalent)) fail" "$ROOT/docs/check-method.md"
}

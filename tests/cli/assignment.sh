# shellcheck shell=bash
# isalab grade --assignment: parts, points, and the files that hold scores.

# A dot product in SSE, for System V. Its argument is an instruction to run before the tail.
dot_in_sse() {
    printf '%s\n' 'global wide' 'wide: pxor xmm0, xmm0' '.four: sub rdi, 4' 'jb .sum' 'movdqu xmm1, [rsi + 4*rdi]' \
        'movdqu xmm2, [rdx + 4*rdi]' 'pmulld xmm1, xmm2' 'paddd xmm0, xmm1' 'jmp .four' '.sum: phaddd xmm0, xmm0' \
        'phaddd xmm0, xmm0' 'movd eax, xmm0' 'add edi, 4' "${1:-}" '.one: sub rdi, 1' 'jb .done' 'mov ecx, [rsi + 4*rdi]' \
        'imul ecx, [rdx + 4*rdi]' 'add eax, ecx' 'jmp .one' '.done: ret'
}

begin_lab() {
    needs_landlock
    mkdir -p lab class/{ana,ben,cy}
    as_windows_saves /dev/stdin >lab/lab.ini <<'INI'
# Lab 3
[assignment]
title = Lab 3, <dot>
as = dot:i32

[scalar]   ; no vectors
language = asm
  vector_bits = 0
Points = "30"
deduct = convention 5, n_zero 0

[sse]
language = asm
vector_bits = 128, 256
points = 40
deduct = tails 12.5
INI
    { dot_in_asm plain && dot_in_sse; } >class/ana/k.asm
    dot_in_asm plain 'xor ebx, ebx' >class/ben/plain.asm
    dot_in_sse ret >class/ben/wide.asm
    { dot_in_sse && dot_in_sse | sed 's/wide/again/'; } >class/cy/k.asm
    dot_in_c in_c >class/cy/k.c
}
grade() { isalab grade "$1" --assignment lab/lab.ini "${@:2}"; }

test_parts_earn_points_and_new_points_rerun_nothing() {
    begin_lab
    exits 0 grade class --out marks
    equal "$(paste -sd' ' marks/scores.csv)" "student,score,scalar,sse,note ana,70,30,40, ben,52.5,25,27.5, cy,40,0,40,"
    matches '^\| scalar +\| plain.asm: plain +\| It fails convention, which costs 5\. +\| +25 \| 30 \|' marks/students/ben/feedback.md
    says "It needs a function in assembly with no vectors" marks/students/cy/feedback.md
    says '"Lab 3, <dot>"' marks/canvas.csv
    says "Results of Lab 3, &lt;dot&gt;</h1>" marks/class.html
    says "It changes a register that it must preserve" marks/class.html

    sed -i 's/^deduct = convention.*//; s/points = 40/points = 50/' lab/lab.ini
    exits 0 grade class --out marks --resume
    says "Checked 0 of 0"
    equal "$(scores)" "ana=80 ben=37.5 cy=50"
    says "It fails convention, which costs the whole part" marks/students/ben/feedback.md
}

test_a_student_gets_the_same_score_from_their_own_folder_and_from_gradescope() {
    needs jq
    begin_lab
    cd class/ben || exit
    cp -r ../../lab .
    exits 0 grade . --out marks
    says "is taken as one student's work"
    says "Score: 52.5 of 70."
    rm -r marks
    exits 0 grade . --gradescope results.json
    equal "$(jq -c '[.score, (.tests[] | [.name, .score, .max_score, .status])]' results.json)" \
        '[52.5,["scalar",25,30,"failed"],["sse",27.5,40,"failed"]]'
    echo 'points = many' >>lab/lab.ini
    exits 2 grade . --gradescope results.json
    equal "$(jq -c '[.score, (.output | contains("lab.ini, line 17"))]' results.json)" '[null,true]'
}

# No test asserts a speed, so one threshold is below any, and the other beyond any.
test_speed_adds_the_points_of_the_highest_threshold_reached() {
    begin_lab
    rm -r class/{ben,cy}
    sed -i 's/^as = .*/&\nsizes = 1000, 2^12\nruns = 2/; $a speedup = 0.001: 2, 0.002: 3, 1000: 10' lab/lab.ini
    exits 0 grade class --out marks --layout class
    equal "$(scores)" "ana=73"
    matches "adds 3; one of 1000 would add 10\. +\| +43 \| 50" marks/students/ana/feedback.md
    equal "$(row ana rank_2^12 | tr -d +)" 1
}

# refused LINE WORDS TEXT...: a file of these lines is refused at that one.
refused() {
    printf '%s\n' "${@:3}" >lab.ini
    exits 2 isalab grade . --assignment lab.ini --out marks
    says "lab.ini, line $1: "
    says "$2"
}

test_a_mistake_in_the_file_is_named_with_its_line() {
    local head=('[assignment]' 'as = dot:i32') part=('[a]' 'points = 1')
    refused 1 "comes before any section" 'points = 1'
    refused 3 "has no key 'size'" "${head[@]}" 'size = 1' "${part[@]}"
    refused 3 "sizes '2^x'" "${head[@]}" 'sizes = 2^x' "${part[@]}"
    refused 3 "there is no such folder" "${head[@]}" 'include = course' "${part[@]}"
    refused 2 "gone.c cannot be read" '[assignment]' 'reference = gone.c' "${part[@]}"
    refused 1 "needs a reference" '[assignment]' "${part[@]}"
    refused 2 "there is no part" "${head[@]}"
    refused 3 "the part b has no points" "${head[@]}" '[b]' "${part[@]}"
    refused 5 "already a part named a" "${head[@]}" "${part[@]}" '[a]'
    refused 5 "points is given twice" "${head[@]}" "${part[@]}" 'points = 2'
    refused 5 "expected [section] or key = value" "${head[@]}" "${part[@]}" 'language asm'
    refused 5 "expected asm, c or cuda" "${head[@]}" "${part[@]}" 'language = java'
    refused 5 "expected 0, 128, 256 or 512" "${head[@]}" "${part[@]}" 'vector_bits = 255'
    refused 5 "each of tails, n_zero" "${head[@]}" "${part[@]}" 'deduct = answer 5'
    refused 5 "as in '2: 5, 4: 10'" "${head[@]}" "${part[@]}" 'speedup = 2 5'
    refused 5 "speedup needs sizes" "${head[@]}" "${part[@]}" 'speedup = 2: 5'
    refused 4 "such as 30 or 7.5" "${head[@]}" '[a]' 'points = 7,5'
    [ ! -e marks ] || fail "a folder was made"
}

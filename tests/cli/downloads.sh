# shellcheck shell=bash
# isalab grade: a class as a site hands it over, with archives and notebooks in it.

grade() { needs_landlock && isalab grade "$1" --as dot:i32 --out marks "${@:2}"; }
# A file that fails at once, where only its owner matters.
unfinished() { echo 'to do' >"$1"; }

# notebook CELL...: each is the text of a cell of code.
notebook() { jq -n '{nbformat: 4, cells: [$ARGS.positional[] | {cell_type: "code", source: .}]}' --args "$@"; }

test_a_canvas_zip_becomes_a_score_for_each_student() {
    needs zip
    mkdir -p in/hw/.vs download
    dot_in_asm mine 'xchg rcx, r8' >download/cruzana_101_9001_k.asm
    printf '%s\n' '#include "k.h"' 'int main(void) { return mine(0, 0, 0); }' >download/cruzana_101_9002_main-1.c
    echo 'int mine(int *b, int *a, long n);' >download/cruzana_101_9003_k-1.h
    dot_in_c mine >in/hw/k.c && unfinished in/hw/.vs/old.c && (cd in && tar -czf inner.tgz hw && zip -q ../download/o_neilbén_LATE_102_9004_hw_1_2.zip inner.tgz)
    echo '<p>Sorry</p>' >download/cy_103_text.html
    (cd download && zip -q ../submissions.zip ./*)
    exits 0 grade submissions.zip
    says "is a download from Canvas. Students: 3"
    equal "$(scores)" "cruzana_101=1 cy_103=0 o_neilbén_102=1"
    equal "$(row cruzana_101 args) $(row o_neilbén_102 path) $(TABLE=scores.csv row o_neilbén_102 note)" "b a n hw_1_2/inner/hw/k.c late"
    equal "$(paste -sd' ' marks/canvas.csv)" \
        "Student,ID,SIS User ID,SIS Login ID,Section,dot Points Possible,,,,,1 cruzana,101,,,,1 cy,103,,,,0 o_neilbén,102,,,,1"
    exits 0 grade download --resume
    says "Checked 0 of 0, in"
}

test_moodle_blackboard_and_gradescope_are_known_by_their_names() {
    mkdir -p "moodle/Ana Cruz_201_assignsubmission_file_" "moodle/Ana Cruz_201_assignsubmission_onlinetext_" blackboard \
        gradescope/assignment_7_export/submission_{31,32}
    dot_in_c mine >"moodle/Ana Cruz_201_assignsubmission_file_/k.c"
    unfinished "moodle/Li, Ben_202_assignsubmission_file_k.c"
    exits 0 grade moodle
    equal "$(paste -sd' ' marks/moodle.csv)" \
        'Identifier,Full name,Grade,Last modified (grade),Feedback comments Participant 201,Ana Cruz,1,-, Participant 202,"Li, Ben",0,-,'

    rm -r marks
    unfinished blackboard/Lab_3_a_cruz_attempt_2026-10-30-09-00-00_old.c
    unfinished blackboard/Lab_3_a_cruz_attempt_2026-10-31-23-59-59_new.c
    unfinished blackboard/Lab_3_a_cruz_attempt_2026-10-31-23-59-59.txt
    unfinished blackboard/Lab_3_bli_attempt_2026-10-29-12-00-00_k.c
    exits 0 grade blackboard
    equal "$(scores) $(row a_cruz path)" "a_cruz=0 bli=0 new.c"

    rm -r marks
    unfinished gradescope/assignment_7_export/submission_31/k.c
    printf '%s\n' --- submission_31: '  :submitters:' '  - :name: Ana Cruz' "    :sid: '1'" "  - :sid: '2'" "    :name: 'Ben Li'" \
        '  :history:' '  - :submitters:' '    - :name: Cy' >gradescope/assignment_7_export/submission_metadata.yml
    tar -czf export.tar.gz -C gradescope .
    exits 0 grade export.tar.gz
    equal "$(scores)" "Ana Cruz and Ben Li_31=0 submission_32=0"
}

test_a_notebooks_faults_are_named_by_cell_and_line() {
    needs jq
    mkdir class
    notebook '!ls' $'%%writefile k.h\n#define STEP 1' $'%%writefile k.c\n#include "k.h"\nint mine(long n, int *a, int *b) {\n  return oops; }' \
        "%%writefile k.c
#include \"k.h\"" "%%writefile -a k.c
$(dot_in_c mine | sed 's/i++/i += STEP/')" 'source = "__global__ void k() {}"' >class/ana.ipynb
    echo '{"cells": [' >class/ben.ipynb
    exits 0 grade class
    equal "$(row ana.ipynb path verdict)" "ana.ipynb/k (cell 3).c+ana.ipynb/k (cell 4).c/FAIL+PASS"
    says "k (cell 3).c:4:" marks/grades.csv
    says "has code in cell 6, which is not graded" marks/grades.csv
    matches "^ben.ipynb,.*FAIL.*is no notebook: at line 2" marks/grades.csv
}

test_an_archive_that_escapes_or_is_too_large_is_refused_in_its_own_row() {
    mkdir -p class/{ana,ben,cy,dee} tmp
    dot_in_c mine | tee k.c >class/ana/k.c
    tar -cPf class/ana/up.tar --transform 's|^|../../../|' k.c
    tar -cPf class/ben/root.tar --transform "s|^|$PWD/escaped/|" k.c
    truncate -s 300M zeros && tar -Sczf class/cy/big.tgz k.c zeros
    echo "not a zip" >class/cy/bad.zip
    ln -s "$PWD/k.c" link.c && cp k.c k.txt && tar -cf class/dee/odd.tar link.c k.txt
    TMPDIR=$PWD/tmp exits 0 grade class
    equal "$(scores)" "ana=1 ben=0 cy=0 dee=0"
    matches "^ana,.*,up.tar,.*FAIL.*would lie outside its folder" marks/grades.csv
    matches "^ben,.*,root.tar,.*FAIL.*would lie outside its folder" marks/grades.csv
    matches "^cy,.*,big.tgz,.*FAIL.*unpacks to more than 256 MiB" marks/grades.csv
    matches "^cy,.*,bad.zip,.*FAIL.*cannot be unpacked" marks/grades.csv
    matches "^dee,.*odd/link.c is a link.*odd/k.txt looks like code" marks/grades.csv
    equal "$(ls tmp)$(ls -d escaped 2>/dev/null || true)" ""

    rm -r marks
    tar -cPf class.tar --transform 's|^k.c|../k.c|' k.c class/dee
    exits 0 grade class.tar
    matches "^_.._k.c,.*FAIL.*would lie outside its folder" marks/grades.csv
}

test_names_and_messages_in_any_bytes_give_valid_text() {
    # shellcheck disable=SC2016 # the name is meant as it stands
    local name='=<b>x|*y* $(z)'
    mkdir -p class/$'Ren\xe9e' class/$'Ren\xe8e' "class/$name"
    printf '#error caf\xe9\n' | tee class/$'Ren\xe9e/\xff.c' class/$'Ren\xe8e/k.c' >"class/$name/k.c"
    exits 0 grade class
    equal "$(scores)" "'$name=0 Ren%E8e=0 Ren%E9e=0"
    cat marks/*.csv marks/class.html marks/students/*/*.{md,csv} | iconv -f UTF-8 -t UTF-8 >/dev/null
    # shellcheck disable=SC2016 # and here
    says '=&lt;b&gt;x|*y* $(z)' marks/class.html
}

# shellcheck shell=bash
# The pages that teach by example, followed to the letter.

# Each line after a command must be in its output, where ... stands for anything.
expect_line() {
    local pattern
    pattern=$(printf '%s' "$1" | sed 's/[][\\.*^$+?(){}|]/\\&/g; s/\\\.\\\.\\\./.*/g')
    matches "^$pattern\$"
}

# Only a command that the page shows failing may fail.
finish_command() { [ "$status" -eq 0 ] || [ -n "$shown_failing" ] || fail "a command exited with $status"; }

# follow PAGE: a code block after a line "`path`:" is written to that path, and a console block is run.
follow() {
    local line block='' path='' status=0 shown_failing='' commands=0
    while IFS= read -r line; do
        case $block:$line in
        :\`\`\`console) block=console ;;
        :\`\`\`*) block=code && : >"$path" ;;
        :\`*\`:) path=${line//[\`:]/} ;;
        :*) ;;
        *:\`\`\`) block= ;;
        code:*) printf '%s\n' "$line" >>"$path" ;;
        console:\$*)
            finish_command
            status=0 shown_failing='' commands=$((commands + 1))
            sh -c "${line#\$ }" >output 2>&1 </dev/null || status=$?
            ;;
        *) expect_line "$line" && if [[ $line == FAIL* ]]; then shown_failing=yes; fi ;;
        esac
    done <"$ROOT/docs/$1"
    finish_command
    [ $commands -ge 3 ] || fail "only $commands commands were found"
}

# Make is told to take the build under test as it is.
test_the_tutorial_leads_to_a_hand_in() {
    needs_flag avx2
    needs_nvcc
    cp -a "$ROOT"/{Makefile,mk} .
    ln -s "$BUILD" build
    mkdir bin && printf '#!/bin/sh\nexec %s -o build "$@"\n' "$(command -v make)" >bin/make && chmod +x bin/make
    PATH=$PWD/bin:$PATH follow tutorial.md
    matches '^\| simd.asm +\| +[0-9.]+ [^ ]*s ' report.md
    says "<math>" report.html
}

test_a_workload_is_one_function() {
    copy_project
    follow workloads.md
    is_picture plots/scale-f32-time.png
}

test_a_downloaded_class_becomes_a_gradebook() {
    needs zip
    needs_landlock
    PATH=$BUILD:$PATH follow coursework.md
}

# All but UNIFIED=1, which no test may pass on to a GPU.
test_the_notebooks_commands_run() {
    mkdir source && cd source && copy_project && tar -I 'gzip -1' -cf ../isalab.tar.gz . && cd ..
    sed -n 's/^ *"!\(.*\)",\?$/\1/p' "$ROOT/colab/isalab.ipynb" | sed 's/\\n$//; s/\\"/"/g' >commands
    says "run-all UNIFIED=1" commands
    sed -i 's/ UNIFIED=1//' commands
    never_says UNIFIED commands
    exits 0 env -u UNIFIED SIZES=2^20 RUNS=2 sh -e commands
    exits 0 tar -tzf isalab-results.tar.gz
    matches '^results/run-.*/samples.csv'
    says results/reproduce/report.md
    says plots/dot-i32-sources.png
}

# prose_of PAGE: its lines outside code blocks.
prose_of() { awk '/^```/ { in_code = !in_code; next } !in_code' "$1"; }

# anchors_of PAGE: the anchors that GitHub gives its headings.
anchors_of() { prose_of "$1" | sed -n 's/^#\+ //p' | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:alnum:]_\n-'; }

test_every_link_in_the_manual_resolves() {
    local page link path target links=0
    for page in "$ROOT"/{README,CHANGELOG}.md "$ROOT"/docs/*.md; do
        while read -r link; do
            links=$((links + 1)) path=${link%%#*}
            target=${page%/*}/${path:-${page##*/}}
            if [ ! -e "$target" ]; then
                echo "${page#"$ROOT"/}: $link: no such file"
            elif [ "$link" != "$path" ] && ! grep -qxF -- "${link#*#}" <(anchors_of "$target"); then
                echo "${page#"$ROOT"/}: $link: no such heading"
            fi
        done < <(prose_of "$page" | grep -oP '\]\(\K(?![a-z]+:)[^) ]+')
    done >broken
    [ ! -s broken ] || fail "$(cat broken)"
    [ $links -ge 50 ] || fail "only $links links were found"
}

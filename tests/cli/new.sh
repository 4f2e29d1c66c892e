# shellcheck shell=bash
# Starting a variant, and the mistakes that a VARIANT line can hold.

test_every_starting_file_passes() {
    for workload in dot copy scan ndcopy fusion pack inc; do
        for language in asm c; do
            exits 0 isalab new $workload "my_$language" --lang $language
            exits 0 sh -c "$(grep ' check ' output)"
            matches "^PASS $workload [if](32|64) my_$language"
        done
    done
}

test_new_overwrites_nothing_and_names_a_bad_word() {
    echo "my work" >dot_mine.asm
    exits 2 isalab new dot mine
    says "dot_mine.asm already exists"
    equal "$(cat dot_mine.asm)" "my work"
    exits 2 isalab new dot avx2
    says "already has a variant 'avx2', in asm/dot/dot_avx2.asm"
    exits 2 isalab new sort mine
    says "there is no workload 'sort'; choose from dot, copy"
    exits 2 isalab new dot ../mine
    says "'../mine' cannot name a variant"
    exits 2 isalab new dot mine --lang rust
    says "--lang 'rust'"
    exits 2 isalab new dot
    equal "$(ls)" $'dot_mine.asm\noutput'
}

with_line() { sed "s/^VARIANT.*/$1/" "dot_mine.$2" >"changed.$2"; }

test_a_wrong_variant_line_is_a_named_error() {
    exits 0 isalab new dot mine
    with_line 'VARIANT sort, i32, mine, ""' asm
    exits 2 isalab check --load changed.asm
    says "changed.asm has VARIANT sort, i32, mine: there is no workload 'sort'"
    with_line 'VARIANT dot, f16, mine, ""' asm
    exits 2 isalab check --load changed.asm
    says "the type must be i32, f32, f64 or i64, not 'f16'"
    with_line 'VARIANT dot, i32, sse, ""' asm
    exits 2 isalab check --load changed.asm
    says "changed.asm has VARIANT dot, i32, sse, a duplicate of the one in asm/dot/dot_sse.asm"

    exits 0 isalab new dot mine --lang c
    with_line 'VARIANT(sort, i32, mine, "", dot_mine);' c
    exits 1 isalab check --load changed.c
    matches "did not build: .*there is no workload sort"
    with_line 'VARIANT(dot, f16, mine, "", dot_mine);' c
    exits 1 isalab check --load changed.c
    matches "did not build: .*the type must be .* f32 or f64, not f16"
}

test_any_flag_of_this_cpu_works() {
    exits 0 isalab new dot mine
    with_line 'VARIANT dot, i32, mine, "cx8 cmov"' asm
    exits 0 isalab check --load changed.asm
    says "PASS dot i32 mine"
}

test_dropped_files_join_the_build_and_leave_with_it() {
    copy_project
    exits 0 make
    exits 0 build/isalab new copy mine --lang c
    exits 0 build/isalab new dot mine
    as_windows_saves asm/dot_mine.asm >asm/dot_saved.asm && mv asm/dot_saved.asm asm/dot_mine.asm
    printf '%s\n' 'section .data' 'x: dd 1' 'section .text' 'helper: mov eax, [x]' 'mov rsi, x' 'ret' >asm/bare.asm
    exits 0 make quick VARIANTS=mine SIZES=100,200
    never_says warning
    equal "$(grep -c '^[a-z]*-i32,[0-9]*,mine,' results/*/series.csv)" 2
    readelf -lW build/isalab | grep -qE 'GNU_STACK.* RW ' || fail "the stack is executable"

    exits 0 build/isalab check --load asm/dot_mine.asm
    says "PASS dot i32 dot_mine.asm"

    echo 'mov eax, [x+rcx*4]' >>asm/bare.asm
    exits 2 make
    says "lea r11, [rel x]"
    rm asm/bare.asm
    cp asm/dot_mine.asm asm/dot_twin.asm
    exits 2 make quick
    says "asm/dot_twin.asm has VARIANT dot, i32, mine, a duplicate of the one in asm/dot_mine.asm"
    rm asm/dot_twin.asm asm/dot_mine.asm c/copy_mine.c
    exits 0 make
    exits 0 build/isalab list
    never_says mine
}

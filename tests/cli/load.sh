# shellcheck shell=bash
# Kernels from outside the tree, one file at a time.

CLASS=$ROOT/tests/coursework/class
win64() { isalab "$1" --load "$2" --as dot:i32:myDot --abi win64 "${@:3}"; }

test_coursework_is_listed_checked_and_timed_unchanged() {
    exits 0 win64 list "$CLASS/right/dot.asm"
    matches "^dot +i32 +myDot +asm +user"
    exits 0 win64 check "$CLASS/right/dot.asm"
    equal "$(cat output)" "$(grep '^PASS dot i32 myDot: ' output)"
    exits 0 win64 run "$CLASS/right/dot.asm" --variant sse --sizes 1003 --runs 2 --out r
    equal "$(values_of r/samples.csv variant)" "avx2 c c_O0 myDot sse x86_64"
    exits 0 isalab report r
    matches '^\| myDot +\|' r/report.md
}

test_a_file_as_windows_saves_it_gives_the_same_result() {
    exits 1 win64 check "$CLASS/wide_load/dot.asm"
    grep -v -- --load output >clean
    mkdir "My Documents"
    as_windows_saves "$CLASS/wide_load/dot.asm" | sed '1s/;.*/section .text\r/' >"My Documents/dot.ASM"
    exits 1 win64 check "My Documents/dot.ASM"
    grep -v -- --load output | sed 's/dot.ASM/dot.asm/' | diff clean -
    exits 1 sh -c "$(printed reproduce)"
    says "at n = 0, ran past the end of a"

    iconv -t UTF-16 "$CLASS/right/dot.asm" >wide.asm
    exits 2 win64 check wide.asm
    says "wide.asm is not UTF-8 text"
}

test_directives_that_only_windows_has_are_taken() {
    sed 's/^section .text/section .code/; s/^global myDot/&\nexport myDot/' "$CLASS/right/dot.asm" >hw.asm
    exits 0 win64 check hw.asm
    says "PASS dot i32 myDot"
}

test_intrinsics_compile_and_a_crash_names_the_students_line() {
    needs_flag avx2
    printf '%s\n' '#include <immintrin.h>' 'void move(long n, const float *src, float *dst) {' \
        '    for (; n >= 8; n -= 8) _mm256_store_ps(dst + n - 8, _mm256_load_ps(src + n - 8));' \
        '    while (n--) dst[n] = src[n];' '}' >hw.c
    exits 1 isalab check --load hw.c --as copy:f32
    matches "at n = 8, crashed .* in hw.c:3 \(vmovaps"
}

test_without_abi_it_is_system_v_and_one_function_needs_no_name() {
    exits 1 isalab check --load "$CLASS/right/dot.asm" --as dot:i32
    matches "^FAIL dot i32 myDot: .*it passes as win64"
    says "give --abi win64"
}

test_other_argument_orders_run_and_are_found() {
    sed 's/rdx/r10/; s/r8/r11/; s/^myDot:/&\nmov r10, rdi\nmov r11, rsi\nmov ecx, edx/' "$CLASS/right/dot.asm" >hw.asm
    exits 1 isalab check --load hw.asm --as dot:i32
    says "it passes with --args a,b,n"
    exits 0 isalab run --load hw.asm --as dot:i32 --args a,b,n --sizes 2^16+7 --threads 1,all --runs 1 --out r
    equal "$(values_of r/samples.csv status variant=myDot)" ok
}

test_c_with_a_main_and_a_result_pointer_runs() {
    as_windows_saves "$ROOT/tests/coursework/lab.c" >lab.c
    exits 0 isalab run --load lab.c --as dot:f64 --args a,b,n,result --sizes 1003 --runs 2 --out r
    never_says "n is"
    equal "$(values_of r/samples.csv status variant=myDot)" ok
    exits 0 isalab check --load lab.c --as dot:f64 --args a,b,n,result --call 3
    says "n is 3"
}

test_assembly_may_include_its_neighbours_and_call_the_c_library() {
    mkdir sub && echo '%define BYTES 4' >sub/sizes.inc
    printf '%s\n' '%include "sizes.inc"' 'extern memcpy' 'global copy' 'copy: xchg rdi, rdx' 'imul rdx, BYTES' \
        'push rax' 'call memcpy' 'pop rax' 'ret' >sub/copy.asm
    exits 0 isalab check --load sub/copy.asm --as copy:f32
    says "PASS copy f32 copy:"
}

test_a_build_error_is_the_tools_own_message() {
    exits 1 win64 check "$CLASS/broken/dot.asm"
    says "broken/dot.asm:4: error: invalid combination of opcode and operands"
    exits 1 win64 run "$CLASS/broken/dot.asm" --out r
    [ ! -e r ] || fail "a results folder was made"
    printf '\nint dot(void) { return x; }\n' >"my lab.c"
    exits 1 isalab check --load "my lab.c" --as dot:i32
    matches "did not build: my lab.c:2:[0-9]+: error"
    printf '.code\nmyDot PROC\nret\nmyDot ENDP\nEND\n' >masm.asm
    exits 1 win64 check masm.asm
    matches "^FAIL .*MASM"
}

test_an_indexed_label_gets_the_lea_fix() {
    printf '%s\n' 'section .data' 'table: dd 1, 2' 'section .text' 'global myDot' 'myDot:' \
        '    mov eax, [table+rcx*4] ; look it up' '    ret' >hw.asm
    exits 1 win64 check hw.asm
    says "hw.asm:6: error"
    says "lea r11, [rel table]"
    says "mov eax, [r11+rcx*4]"
}

refused() {
    exits 2 isalab check "${@:2}"
    says "$1"
}

test_a_file_that_is_no_kernel_says_why() {
    cp "$CLASS/right/dot.asm" hw.asm
    sed '/^global/d' hw.asm >hidden.asm
    sed '/section .text/d' hw.asm >data.asm
    cp hw.asm hw.txt
    refused "nothing.asm cannot be read" --load nothing.asm
    refused ". is not a file" --load .
    refused "hw.txt is not a .asm, .S, .s, .c, .cpp, .cu or .o file" --load hw.txt
    refused "hw.asm has no VARIANT line" --load hw.asm
    refused "has no global function 'dot', but has myDot" --load hw.asm --as dot:i32:dot
    refused "NASM needs a line such as 'global" --load hidden.asm --as dot:i32
    refused "belongs under 'section .text'" --load data.asm --as dot:i32
}

test_a_bad_description_is_named() {
    refused "there is no workload 'sort'" --load hw.asm --as sort:i32
    refused "the type is i32, f32, f64 or i64" --load hw.asm --as dot:myDot
    refused "--abi 'cdecl': expected sysv or win64" --load hw.asm --as dot:i32 --abi cdecl
    refused "--args 'a,a,n': expected n,a,b" --load hw.asm --as dot:i32 --args a,a,n
    refused "--args 'n,src,dst,result': expected n,src,dst" --load hw.asm --as copy:i32 --args n,src,dst,result
    refused "--abi goes with" --load hw.asm --abi win64
    refused "needs --load" --as dot:i32
}

test_resume_refuses_a_file_that_has_changed() {
    cp "$CLASS/right/dot.asm" hw.asm
    exits 3 win64 run hw.asm --sizes 100,200,300 --time-limit 0.001 --out r
    exits 3 win64 run hw.asm --sizes 100,200,300 --time-limit 0.001 --out r --resume
    echo nop >>hw.asm
    exits 2 win64 run hw.asm --sizes 100,200,300 --out r --resume
    says "'loaded' was"
}

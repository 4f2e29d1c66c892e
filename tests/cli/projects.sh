# shellcheck shell=bash
# A student's files as one project: prototypes, helpers, headers and linking, under --load and under grade.

one_call() { isalab check --as dot:i32 --call 1003 --load "$@"; }
verdicts() { grep '^PASS\|^FAIL' output | cut -d: -f1 | xargs; }
grade() { needs_landlock && isalab grade class --as dot:i32 --out marks "$@"; }

test_a_kernel_is_called_as_its_own_prototype_says() {
    echo 'float mean(int n, const float *x, float by) { float s = 0; for (int i = 0; i < n; i++) s += x[i]; return s * by; }' >mean.c
    cat >hw.c <<'C'
#include <stddef.h>
double wider(double by, const float *v, size_t count) { float s = 0; while (count--) s += *v++; return s * (float)by; }
void through(float *x, double *out, float by, long long n) { float s = 0; while (n--) s += *x++; *out = s * by; }
C
    exits 0 isalab check --reference mean.c --load hw.c
    equal "$(grep -c '^PASS' output)" 2
    exits 0 isalab run --reference mean.c --load hw.c --sizes 1003 --runs 1 --out r
    equal "$(values_of r/samples.csv status variant=wider)/$(values_of r/samples.csv status variant=through)" ok/ok
}

# With arrays of one type, only their names say which is which.
test_names_in_a_prototype_are_believed_and_other_names_are_tried() {
    echo 'void less(int n, const int *a, const int *b, int *c) { while (n--) c[n] = (unsigned)a[n] - b[n]; }' >less.c
    body='{ while (n--) c[n] = (unsigned)a[n] - b[n]; }'
    echo "void named(int *c, int *b, int *a, int n) $body" >hw.c
    echo "void swapped(int *c, int *a, int *b, int n) ${body/a\[n\] - b/b[n] - a}" >>hw.c
    echo "void unnamed(int *c, int *b, int *a, int n) $body" | sed 's/\<a\>/p/g; s/\<b\>/q/g; s/\<c\>/r/g' >>hw.c
    exits 1 isalab check --reference less.c --load hw.c --call 9
    equal "$(verdicts)" "PASS less i32 named FAIL less i32 swapped PASS less i32 unnamed"
}

test_assembly_has_the_prototype_of_whichever_file_declares_it() {
    dot_in_asm mine 'xchg rcx, r8' >k.asm
    echo 'int mine(const int *b, const int *a, long long n);' >k.h
    printf '%s\n' '#include <windows.h>' 'extern "C" { int __cdecl mine(int *b, int *a, __int64 n); }' \
        'int main() { LARGE_INTEGER t; return mine(0, 0, 0); }' >main.cpp
    exits 0 one_call k.asm k.h --abi win64
    equal "$(verdicts)" "PASS dot i32 mine"
    needs c++
    exits 0 one_call k.asm main.cpp --abi win64
    says "PASS dot i32 mine"
    sed -i 's/__int64/int/' main.cpp
    exits 1 isalab check --as dot:i32 --load k.asm main.cpp --abi win64
    says "n has 32 bits, and the upper half of r8 is garbage"
    exits 1 sh -c "$(printed reproduce)"
    says "the upper half of r8 is garbage"
}

test_files_are_linked_together_and_headers_are_found_as_on_windows() {
    mkdir -p lab/{src,Include} course
    echo 'unsigned multiply(int x, int y);' >lab/Include/Multiply.H
    echo 'typedef unsigned total;' >course/course.h
    echo 'unsigned plus(unsigned x, unsigned y) { return x + y; }' >course/plus.c
    printf '%s\n' '#include "multiply.h"' 'unsigned multiply(int x, int y) { return (unsigned)x * y; }' >lab/src/multiply.c
    printf '%s\n' '#include <Stdio.h>' '#include <course.h>' '#include "..\include\multiply.h"' 'total plus(total, total);' \
        'int mine(long n, int *a, int *b) { total s = 0; while (n--) s = plus(s, multiply(a[n], b[n])); return s; }' >lab/src/k.c
    exits 0 one_call lab/src/*.c --include course
    equal "$(verdicts)" "PASS dot i32 mine"
    exits 1 one_call lab/src/k.c --include course
    says "uses multiply, which is defined in no file that could be built"
}

test_assembly_may_use_the_data_and_the_functions_of_other_files() {
    printf '%s\n' 'global one' 'one: mov eax, ecx' ret >other.asm
    printf '%s\n' 'int zero = 0;' 'int same(int x) { return x; }' >other.c
    { echo 'extern one, same, zero' && dot_in_asm mine | sed '$s/ret$//' &&
        printf '%s\n' 'sub rsp, 40' 'mov ecx, eax' 'call same' 'mov ecx, eax' 'call one' 'add eax, [zero]' 'add rsp, 40' ret; } >k.asm
    exits 0 one_call k.asm other.asm other.c --abi win64
    equal "$(verdicts)" "PASS dot i32 mine"
}

test_helpers_and_drivers_have_no_rows_and_another_interface_is_named() {
    mkdir -p class/{ana,ben,cy,dee}
    { dot_in_asm mine 'call prepare' && printf '%s\n' 'global prepare' 'prepare: ret'; } >class/ana/k.asm
    cat >class/ana/main.c <<'C'
#include <stdlib.h>
int mine(long n, const int *a, const int *b);
int draw(long n, int *a, int *b) { while (n--) a[n] = b[n] = rand(); return 0; }
int run(long n, const int *a, const int *b) { return mine(n, a, b); }
int run_twice(long n, const int *a, const int *b) { return run(n, a, b), run(n, a, b); }
void show(int *a) {}
C
    dot_in_c test_version 'long n, int *a, int *b' >>class/ana/main.c
    dot_in_asm mine >class/ben/k.asm
    echo 'int mine(long n, int *a, int *b, int stride);' >class/ben/k.h
    printf '%s\n' 'extern in_c' 'global mine' 'mine: jmp in_c' >class/cy/k.asm
    dot_in_c in_c >class/cy/k.c
    dot_in_c mine 'long n, const short *a, const short *b' >class/dee/k.c
    exits 0 grade
    equal "$(row ana function verdict)" "mine+test_version/PASS+PASS"
    says "draw in main.c has no verdict" marks/students/ana/feedback.md
    matches '^ben,.*FAIL.*it is int mine\(long( int)? n, int \*a, int \*b, int stride\), and the reference is T dot\(size_t n' marks/grades.csv
    matches '^cy,mine,.*FAIL.*calls in_c, which is the same kernel in C' marks/grades.csv
    matches '^dee,.*FAIL.*has another interface.*it works on i16, not i32' marks/grades.csv
    equal "$(scores)" "ana=1 ben=0 cy=0 dee=0"
    exits 1 one_call class/cy/* --function mine
    says "calls in_c, which is the same kernel in C"
}

test_each_kind_of_kernel_must_pass_and_the_reference_counts_for_nothing() {
    needs_landlock
    mkdir -p class/{half,handout,upper,loose,listing}
    dot_in_c product 'int n, const int *a, const int *b' >product.c
    dot_in_c in_c | tee class/half/k.c >class/listing/k.c
    printf '%s\n' 'global mine' 'mine: xor eax, eax' ret >class/half/k.asm
    { echo '// by Ana' && sed 's/; /;\r\n    /g' product.c; } >class/handout/product.c
    cc -S class/listing/k.c -o class/listing/k.s
    dot_in_asm mine >class/upper/k.asm
    dot_in_c mine 'long n, int *a, int *b' 'long *wrong = a; toupper(1);' >class/loose/k.c
    exits 0 isalab grade class --reference product.c --out marks
    equal "$(scores)" "half=0 handout=0 listing=1 loose=1 upper=0"
    equal "$(row half verdict) $(row upper answer convention)" "FAIL+PASS PASS/FAIL"
    matches "^handout,.*is the reference itself, unchanged" marks/grades.csv
    matches "^listing,.*k.s was written by a compiler" marks/grades.csv
}

test_a_cuda_kernels_parameters_go_by_their_names() {
    needs_nvcc
    needs_landlock
    mkdir -p class/ana
    printf '%s\n' '{"cells": [{"cell_type": "markdown", "source": "%%cu"}, {"cell_type": "code", "source": ["%%cu\n",' \
        '"static __global__ void move(float *dst, float *src, int n) { *dst = *src; }\n", "__global__ void init(float *x) {}\n",' \
        '"int main() { move<<<1, 1>>>(0, 0, 0); }"]}]}' >class/ana/lab.ipynb
    exits 0 isalab grade class --as copy:f32 --out marks
    equal "$(row ana path function args verdict)" "lab.ipynb/cell 2.cu/move/dst src n/FAIL"
    equal "$(scores)" "ana=0"
}

# A square matrix would not show which of its sides is which.
test_a_static_kernel_beside_its_driver_has_its_dimensions_told_apart() {
    echo 'void sums(int h, int w, const int x[h * w], int y[h]) { for (int i = 0; i < h * w; i++) y[i / w] = x[i]; }' >sums.c
    cat >hw.c <<'C'
#include <stdio.h>
void global(int *out, int *in, int a, int b) { for (int i = 0; i < a * b; i++) out[i / a] = in[i]; }
static void local(int *out, int *in, int a, int b) { for (int i = 0; i < a * b; i++) out[i / b] = in[i]; }
void timed(int *out, int *in, int a, int b) { global(out, in, a, b); puts("done"); }
int main(void) { local(0, 0, 0, 0); }
C
    exits 0 isalab check --reference sums.c --load hw.c --cflags -O0 --shape 3x5
    equal "$(verdicts)" "PASS sums i32 global PASS sums i32 local"
}

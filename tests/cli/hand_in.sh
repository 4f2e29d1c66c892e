# shellcheck shell=bash disable=SC2016 # awk expands the fields
# report.md as the page that is handed in, and what goes to appendix.md instead.

headings() { sed -n 's/^## //p' "$1" | paste -sd'|'; }

# set_times EXPRESSION: the seconds of every sample in r, from awk's fields.
set_times() { calm r | awk -F, -v OFS=, 'NR > 1 { $17 = '"$1"' } 1' >edited && mv edited r/samples.csv; }

# The recorded lab, with a profile made up for each of its kernels.
test_the_whole_lab_fits_in_300_lines() {
    cp -r "$ROOT/results/h100" r
    awk -F, 'NR == 1 { print "machine,workload,case,type,variant,instructions_per_element,vector_bits,cycles_per_element," \
                             "cycles_per_element_memory,chain_cycles_per_element,iterations_per_element,clock_ghz,registers,function" }
        NR > 1 && $5 != "cuda" { print $1 "," $2 ",flat," $3 "," $4 ",6,0,2,5,1,1,3,," }
        NR > 1 && $5 == "cuda" { for (f = 1; f <= 2; f++) print $1 "," $2 ",flat," $3 "," $4 ",,,,,,,,32,f" f }' r/variants.csv >r/profiles.csv
    exits 0 isalab report r
    equal "$(headings r/report.md)" "What was found|The lab's tables|Why|When does the GPU win?|Correctness"
    matches '^\| avx2 +\| memory +\| scalar +\| +6.00 \| +2.00 \| +5.00 \|$' r/report.md
    matches '^\| cuda_tuned +\| f2 +\| +32 \|' r/report.md
    [ "$(wc -l <r/report.md)" -le 300 ] || fail "it has $(wc -l <r/report.md) lines"
    equal "$(grep -c '^!\[' r/report.md)" 1
    exits 1 grep '[†‡§]' r/report.md
    exits 1 grep '[†‡§¶] [†‡§¶]' r/appendix.md
}

student_run() {
    printf '; caf\351 \140\140\140\r\n' >hw.asm
    cat "$ROOT/tests/coursework/class/right/dot.asm" >>hw.asm
    exits 0 isalab run --load hw.asm --as dot:i32 --abi win64 --workload dot --type i32 --sizes 2^12 --runs 6 --out r "$@"
    set_times '$5 == "c_O0" ? 8e-6 : $5 == "c" ? 4e-6 : 2e-6'
}

test_a_students_report_is_about_their_kernel_and_needs_only_its_folder() {
    PROFILES=1 student_run
    last_line=$(tail -n 1 hw.asm)
    rm hw.asm
    echo "My words." >r/analysis.md
    exits 0 isalab report r
    equal "$(headings r/report.md)" "What was found|The lab's tables|Analysis|Why|Correctness|Times and results of each variant|The code"
    matches "c_O0, the Debug build, and .* c, the Release build" r/report.md
    says "The hot loop" r/report.md
    says "$last_line" r/report.md
    matches '^; caf\? ```$' r/report.md
    matches '^````nasm$' r/report.md
    exits 1 grep -E 'x86_64|avx2|GPU win' r/report.md
    says "The hot loop" r/report.html
    matches '^\| x86_64 ' r/appendix.md
}

test_disturbed_times_leave_the_profiles_in_the_why() {
    PROFILES=1 student_run
    set_times '$14 == 3 ? 20 : 1'
    exits 0 isalab report r
    says "was disturbed; measure it again" r/report.md
    says "The hot loop" r/report.md
    never_says "times faster than" r/report.md
}

test_our_kernels_appear_when_they_are_asked_for() {
    student_run --variant 'x86_6?'
    exits 0 isalab report r
    says "speedup over x86-64" r/report.md
    never_says avx2 r/report.md
    rm -r r
    student_run --baselines
    exits 0 isalab report r
    says "speedup over x86-64" r/report.md
}

test_the_first_and_last_results_and_the_reference_are_shown() {
    echo 'void twice(size_t n, const int *x, int *y) { for (size_t i = 0; i < n; i++) y[i] = 2 * x[i]; }' >twice.c
    sed 's/twice/mine/; s/2 \* x\[i\]/x[i] + x[i]/' twice.c | sed '1i #include <stddef.h>' >mine.c
    exits 0 isalab run --reference twice.c --load mine.c --sizes 100 --runs 2 --out r
    exits 0 isalab report r
    matches '^The first and last ten elements of the output:( -?[0-9]){10} \.\.\.( -?[0-9]){10}$' r/report.md
    says "### twice.c" r/report.md
    says "y[i] = x[i] + x[i];" r/report.md
}

test_the_why_follows_from_the_stored_profiles() {
    exits 0 isalab run --workload dot --type f32 --variant c,sse --sizes 2^10 --runs 6 --out r
    set_times '$5 == "c" ? 4e-6 : 1e-6'
    with_profiles() {
        printf '%s\n' machine,workload,case,type,variant,instructions_per_element,vector_bits,cycles_per_element,cycles_per_element_l2,cycles_per_element_memory,chain_cycles_per_element,iterations_per_element,mixed_branches_per_element,clock_ghz,on_long_arrays \
            "m,dot,flat,f32,c,$1" "m,dot,flat,f32,sse,$2" >r/profiles.csv
        exits 0 isalab report r
    }
    sed -i 's/,sse,asm,step,/,sse,asm,simd,/' r/variants.csv
    with_profiles 6,0,4,4,4.4,4,1,0,3, 1.5,128,1,1,1.2,1,0.25,0,3,
    says "sse is 4.00 times faster than c. Neither waits much for its data, and sse wins because its chain of dependent instructions takes 1.00 cycles an element against 4.00" r/report.md
    with_profiles 6,0,2,2,4,1,1,0,3, 1.5,128,0.5,0.5,3,0.25,0.25,0,3,prefetch
    matches '^\| c +\| memory ' r/report.md
    says "both wait for it, so the gap narrows; only sse prefetches." r/report.md
    with_profiles 6,0,2,9,9,1,1,0.5,3, 1.5,128,0.5,0.5,0.6,0.25,0.25,0,3,
    matches '^\| c +\| branches ' r/report.md
    sed -i 's/,1\.5,128,/,many,128,/' r/profiles.csv
    exits 2 isalab report r
    says "r/profiles.csv, line 3: instructions_per_element is 'many'"
}

test_files_of_the_user_with_the_new_names_are_kept() {
    local name
    for name in code.csv profiles.csv listings.csv; do
        mkdir "in-$name" && echo mine >"in-$name/$name"
        exits 2 isalab run --workload dot --variant c --sizes 100 --runs 1 --out "in-$name"
        says "$name was not written by isalab"
    done
    exits 0 isalab run --workload dot --variant c --sizes 100 --runs 1 --out r
    echo mine >r/appendix.md
    exits 2 isalab report r
    says "appendix.md was not written by isalab"
    equal "$(cat r/appendix.md)" mine
}

test_the_labs_tables_are_over_the_students_own_scalar_and_simd() {
    printf '%s\n' 'global one' 'one: xor eax, eax' '.next: sub rdi, 1' 'jb .done' 'mov ecx, [rsi + 4*rdi]' 'mov [rdx + 4*rdi], ecx' \
        'jmp .next' '.done: ret' >plain.asm
    sed 's/one/four/; s/^\.next: sub/.wide: sub rdi, 4\njb .rest\nmovups xmm0, [rsi + 4*rdi]\nmovups [rdx + 4*rdi], xmm0\njmp .wide\n.rest: add rdi, 4\n&/' \
        plain.asm >wide.asm
    PROFILES=1 exits 0 isalab run --load wide.asm plain.asm --as copy:i32 --variant sse --sizes 2^10,2^11 --runs 6 --threads 1 --out r
    equal "$(values_of r/summary.csv workload) $(values_of r/summary.csv type)" "copy i32"
    calm r | awk -F, -v OFS=, 'NR > 1 { $17 = ($5 == "wide.asm" ? 1 : 4) * ($5 == "plain.asm" && $6 == 2048 && $14 == 3 ? 50 : 1) } 1' >calm.csv
    mv calm.csv r/samples.csv
    exits 0 isalab report r
    says "speedup over scalar assembly (plain.asm)" r/report.md
    says "speedup over SIMD (wide.asm)" r/report.md
    matches '^\| sse ' r/report.md
    says "Some times at 2^11 were disturbed. At 2^10 elements:" r/report.md
    says "It is 4.00 times faster than plain.asm, the scalar assembly." r/report.md
    says "ranking at 2^10" r/report.md
}

# shellcheck disable=SC2016 # the dollars are TeX's
test_the_analysis_gives_a_title_and_its_formulas_are_drawn() {
    printf '%s\n' variant,2^20 'C,4 ms' 'SIMD,1 ms' >times.csv
    printf '%s\n' --- 'title: "Lab 3: <b>sums</b>"' author: '  - Ana' '  - Ben' 'Course: CS 101' --- \
        'So $S = \frac{T_1}{T_p} \le 2^{10}$, but not $\unknown{<i>}$.' '' 'It costs $5 or $10, or $1.50-$2.' '```' 'left open' >typed.md
    mkdir t && as_windows_saves typed.md >t/analysis.md
    exits 0 isalab report times.csv --out t
    says "<title>Lab 3: &lt;b&gt;sums&lt;/b&gt;</title>" t/report.html
    says "Ana, Ben · CS 101" t/report.md
    says '<mfrac><mrow><msub><mi>T</mi><mn>1</mn></msub></mrow><mrow><msub><mi>T</mi><mi>p</mi></msub></mrow></mfrac>' t/report.html
    says '$\unknown{&lt;i&gt;}$' t/report.html
    says 'It costs $5 or $10, or $1.50-$2.' t/report.html
    equal "$(sed -n '/^left open/,$p' t/report.md | grep -m 2 '^[`#]' | xargs)" '``` ## Figures'
}

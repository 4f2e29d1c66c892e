# shellcheck shell=bash
# `isalab explain`, and the profiles that a run stores. Counts are exact; of times, only ratios that no noise can turn are asserted.

# figure COLUMN [VARIANT]: from the CSV in `output`, to two decimals.
figure() { pick output "$1" ${2:+"variant=$2"} | awk '{ printf "%.2f", $1 }'; }

# sum_in NAME INSTRUCTION...: a kernel for sum.c. Its loop is these instructions, and three that count.
sum_in() {
    echo 'int sum(size_t n, const int *x) { int s = 0; for (size_t i = 0; i < n; i++) s += x[i]; return s; }' >sum.c
    printf '%s\n' "global $1" "$1: xor eax, eax" 'mov r8d, 1' 'test rdi, rdi' 'jz .done' '.next:' "${@:2}" \
        'add rsi, 4' 'dec rdi' 'jnz .next' '.done: ret' >"$1.asm"
}
explain_sums() { exits 0 isalab explain --reference sum.c --load ./*.asm "$@"; }

test_counts_are_those_made_by_hand() {
    needs_flag avx2
    exits 0 isalab explain --workload dot,copy --type i32 --variant x86_64,sse,avx2 --sizes 100 --csv
    mv output both
    grep -v ^copy both >output
    equal "$(figure instructions_per_element x86_64) $(figure loads_per_element x86_64) $(figure stores_per_element x86_64)" "6.00 2.00 0.00"
    equal "$(figure instructions_per_element avx2) $(figure loads_per_element avx2) $(figure iterations_per_element avx2)" "0.76 0.25 0.12"
    equal "$(pick output vector_bits | xargs)" "0 128 256"
    grep -v ^dot both >output
    equal "$(figure loads_per_element sse) $(figure stores_per_element sse)" "0.25 0.25"
}

test_a_chain_is_told_from_many_instructions() {
    sum_in chained 'add eax, [rsi]' 'times 8 imul eax, r8d'
    sum_in busy 'add eax, [rsi]' '%rep 40' 'lea ecx, [r8 + 1]' %endrep
    explain_sums --sizes 100 --csv
    equal "$(pick output instructions_per_element | cut -c1-4 | xargs)" "44.0 12.0"
    equal "$(pick output bound variant=chained.asm) $(pick output bound variant=busy.asm)" "latency instructions"
    equal "$(pick output chain variant=chained.asm)" "add imul"
    explain_sums --sizes 100
    matches '^ +[0-9]+ \* imul eax,r8d +chained.asm:8$'
    matches '^ +[0-9]+   dec rdi +chained.asm:10$'
    says "each iteration waits for the one before, through add and imul"
    says "Use vector instructions"
    says "chained.asm against busy.asm."
}

test_a_chain_is_followed_through_memory() {
    sum_in stored 'mov [rsp - 4], eax' 'mov ecx, [rsp - 4]' 'add ecx, [rsi]' 'times 4 imul ecx, r8d' 'mov eax, ecx'
    sum_in apart 'mov [rsp - 4], eax' 'mov ecx, [rsp - 8]' 'times 4 imul ecx, r8d' 'add eax, [rsi]'
    explain_sums --sizes 100 --csv
    equal "$(pick output chain variant=stored.asm)" "add imul (memory)"
    equal "$(pick output chain variant=apart.asm | grep -c memory)" 0
    equal "$(figure stack_accesses_per_element stored.asm)" 2.00
}

test_loads_that_wait_for_each_other_are_seen_in_each_of_many_walks() {
    echo '#pragma isalab values(next, 0..n - 1)
        unsigned walks(size_t n, const unsigned next[n]) {
            unsigned sum = 0;
            for (size_t first = 0; first < n / 100; first++)
                for (size_t step = 0, at = first; step < 100; step++) sum += at = next[at];
            return sum;
        }' >walks.c
    exits 0 isalab explain --reference walks.c --variant c --sizes 100 --csv
    [[ $(pick output chain) == *"(load)"* ]] || fail "its chain is $(pick output chain)"
}

# Rows that fit in L1 are so short that their chains overlap. Long ones are slower for that reason, and not for memory's.
test_a_chain_along_long_rows_is_not_taken_for_memory() {
    echo 'void rows(size_t m, size_t n, const unsigned char a[m][n], unsigned y[m]) {
        for (size_t i = 0; i < m; i++) {
            unsigned s = 1;
            for (size_t j = 0; j < n; j++) s = s * s + a[i][j];
            y[i] = s;
        } }' >rows.c
    exits 0 isalab explain --reference rows.c --variant c --sizes 2^23 --csv
    equal "$(pick output bound)" latency
    awk "BEGIN { exit !($(pick output chain_cycles_per_element_long) > 1.2 * $(pick output chain_cycles_per_element)) }" ||
        fail "its chain is no longer on long rows"
}

test_our_ladder_gets_its_verdicts() {
    needs_flag avx2
    exits 0 isalab explain --workload dot --type f32 --variant c_O0,c,avx2
    matches '^ +; sum \+= '
    says "Its variables are on the stack"
    matches '^ +[0-9]+ \* addss '
    matches "avx2 against c\. With the data in L1, avx2 is .* with 256-bit vectors in place of scalar code"
    # avx2 has one sum, whose chain can be slower than a fast machine's memory.
    exits 0 isalab explain --workload dot --type f32 --variant avx2_tuned
    says "With the data in memory, it is bound by memory"
    exits 0 isalab explain --workload dot --type i32 --variant x86_64_loop --sizes 100 --csv
    equal "$(pick output slow_instruction)" loop
    exits 0 isalab explain --workload dot --type i32 --variant c_O0 --sizes 100 --csv
    awk "BEGIN { exit !($(pick output chain_cycles_per_element) <= $(pick output cycles_per_element)) }" ||
        fail "its chain is longer than the call"
}

# llvm-mca has its own model of each CPU, and shares nothing with the replay of a trace.
test_the_chain_agrees_with_llvm_mca() {
    needs llvm-mca
    sum_in chained 'add eax, [rsi]' 'times 8 imul eax, r8d'
    explain_sums --sizes 100
    sed -nE 's/^ +[0-9]+ [* ] (.*[^ ]) +chained.asm:[0-9]+$/\1/p' output | grep -v '^j' >loop.s
    llvm-mca --x86-asm-syntax=intel -mcpu=skylake -iterations=1000 loop.s >model
    explain_sums --sizes 100 --csv
    awk -v ours="$(figure chain_cycles_per_element)" '/^Total Cycles/ { exit !(ours > 0.7 * $3 / 1000 && ours < 1.4 * $3 / 1000) }' model ||
        fail "llvm-mca says $(grep 'Total Cycles' model)"
}

test_branches_on_the_data_are_counted() {
    sum_in branchy 'cmp dword [rsi], 0' 'jl .less' 'nop' '.less: add eax, [rsi]'
    explain_sums --sizes 100 --csv
    [[ $(figure mixed_branches_per_element) == 0.[45]? ]] || fail "about half of the signs are negative"
}

# seen KERNEL COLUMN KIND: from the observations that `observe` has stored.
observe() { PROFILES=1 exits 0 isalab run --runs 1 --threads 1 --out r "$@"; }
seen() { pick r/observations.csv "$2" "variant=$1" "kind=$3" | xargs; }

test_each_hazard_is_counted_at_its_line() {
    sum_in divides 'mov ecx, eax' 'xor edx, edx' 'div r8d' 'mov eax, ecx' 'add eax, [rsi]'
    sum_in locks 'lock add [rsp - 8], eax' 'add eax, [rsi]'
    sum_in streams 'movnti [rsp - 8], eax' 'add eax, [rsi]'
    sum_in spans 'mov [rsp - 16], eax' 'mov [rsp - 12], eax' 'mov rcx, [rsp - 16]' 'add eax, [rsi]'
    sum_in forwards 'mov [rsp - 16], rax' 'mov ecx, [rsp - 12]' 'add eax, [rsi]'
    sum_in splits 'lea rcx, [rsp - 4096]' 'and rcx, -4096' 'mov [rcx - 2], eax' 'mov edx, [rcx + 62]' 'add eax, [rsi]'
    sum_in crowds 'mov ecx, edi' 'and ecx, 31' 'shl ecx, 12' 'lea rdx, [rel rows]' 'mov [rdx + rcx], eax' 'add eax, [rsi]'
    printf '%s\n' 'section .bss' 'alignb 64' 'rows: resb 32 * 4096' >>crowds.asm
    observe --reference sum.c --load ./*.asm --sizes 100
    equal "$(seen divides.asm place division) $(seen divides.asm times_per_element division)" "divides.asm:9 1"
    equal "$(seen streams.asm place non_temporal_store)" streams.asm:7
    equal "$(seen locks.asm place locked_access)" locks.asm:7
    equal "$(seen spans.asm place failed_forwarding)" spans.asm:9
    equal "$(seen splits.asm place split_page) $(seen splits.asm place split_line)" "splits.asm:9 splits.asm:10"
    equal "$(seen crowds.asm place set_conflict)" crowds.asm:11
    equal "$(count_of r/observations.csv kind variant=forwards.asm)" 0
    exits 0 isalab report r
    says "div at divides.asm:9 divides" r/report.md
}

test_each_access_gets_its_pattern() {
    cat >walks.c <<'END'
#pragma isalab values(to, 0..n - 1)
#pragma isalab power_of_two(n)
unsigned walks(size_t n, const unsigned to[n], const unsigned along[n], const unsigned down[n], const unsigned any[n],
               const unsigned next[n]) {
    unsigned sum = 0, at = 0;
    for (size_t i = 0; i < n; i++) {
        at = (next[at] + i * i) * 2654435761u >> 7 & (n - 1);
        sum += along[i] + down[i * 100 & (n - 1)] + any[to[i]] + at;
    }
    return sum;
}
END
    observe --reference walks.c --variant c --sizes 2^19
    [ "$(count_of r/observations.csv kind kind=contiguous)" -gt 0 ] || skip "these arrays fit in this CPU's L2"
    equal "$(values_of r/observations.csv name kind=contiguous)" "along to"
    equal "$(seen c name stride) $(seen c stride_bytes stride) $(seen c line_use stride)" "down 400 0.0625"
    equal "$(seen c name random) $(seen c name dependent)" "any next"
}

test_an_access_to_thread_local_memory_has_no_pattern() {
    sum_in local 'mov rcx, [fs:-8]' 'add eax, [rsi]'
    observe --reference sum.c --load local.asm --sizes 2^21
    equal "$(seen local name contiguous)" x
}

test_a_library_call_and_the_compilers_remark_are_named() {
    printf '%s\n' '#include <math.h>' 'void cube(long n, const float x[n], float y[n]) {' \
        '    for (long i = 0; i < n; i++)' '        y[i] = powf(x[i], 3);' '}' >cube.c
    exits 0 isalab explain --reference cube.c --load cube.c --variant c_O3 --cflags -O3 --sizes 100
    equal "$(grep -c "powf at cube.c:4 is a library's function" output)" 2
    equal "$(grep -c 'The compiler did not vectorise this loop, and says why: "..' output)" 2
}

test_an_intrinsic_is_placed_at_the_line_that_uses_it() {
    needs_flag sse2
    printf '%s\n' '#include <emmintrin.h>' 'void third(long n, const double x[n], double y[n]) {' '    for (long i = 0; i < n; i++)' \
        '        _mm_store_sd(y + i, _mm_div_sd(_mm_load_sd(x + i), _mm_set1_pd(3)));' '}' >third.c
    exits 0 isalab explain --reference third.c --variant c --sizes 100
    matches "divsd .* third.c:4"
    never_says intrin.h
}

test_false_sharing_is_told_from_padding() {
    [ "$(nproc)" -gt 1 ] || skip "there is one core"
    local pair=$ROOT/tests/bottlenecks/neighbours.c
    observe --reference "$pair:plain" --load "$pair" --function slow,mended --sizes 2^21
    [ "$(values_of r/profiles.csv threads variant=slow)" ] || skip "there is one physical core"
    equal "$(pick r/observations.csv variant kind=false_sharing)" slow
}

# As on a busy machine, the first thread gets to run only when the others have done their shares.
test_false_sharing_is_seen_when_a_thread_comes_late() {
    cat >late.c <<'END'
#include <omp.h>
#include <signal.h>
#include <stddef.h>
#include <unistd.h>
unsigned late(size_t n, const unsigned x[n]) {
    _Alignas(64) unsigned slots[16] = {0}, sum = 0;
#pragma omp parallel
    {
        sigset_t all, before;
        sigfillset(&all);
        sigdelset(&all, SIGTRAP);
        if (omp_get_thread_num() == 0 && omp_get_num_threads() > 1 && n == 1 << 21) {
            pthread_sigmask(SIG_BLOCK, &all, &before);
            usleep(50000);
            pthread_sigmask(SIG_SETMASK, &before, NULL);
        }
        unsigned *own = &slots[omp_get_thread_num() % 16];
#pragma omp for
        for (size_t i = 0; i < n; i++)
            __atomic_fetch_add(own, x[i], __ATOMIC_RELAXED);
    }
    for (int slot = 0; slot < 16; slot++)
        sum += slots[slot];
    return sum;
}
END
    exits 0 isalab explain --reference "$ROOT/tests/bottlenecks/neighbours.c:plain" --load late.c --sizes 2^21
    grep -q '^On [0-9]* threads' output || skip "there is one physical core"
    says "which is false sharing"
}

test_the_path_for_long_arrays_is_named() {
    needs_flag avx2
    exits 0 isalab explain --workload copy --type i32 --variant avx2,avx2_tuned --csv
    equal "$(pick output on_long_arrays variant=avx2)" ""
    [[ $(pick output on_long_arrays variant=avx2_tuned) == *non_temporal* ]] || fail "its stores were not seen"
}

test_a_wrong_kernel_is_not_explained() {
    sum_in right 'add eax, [rsi]'
    sum_in wrong 'sub eax, [rsi]'
    echo nonsense here >broken.asm
    exits 1 isalab explain --reference sum.c --load ./*.asm --sizes 100
    says "FAIL sum i32 wrong.asm"
    says "== sum i32 right.asm"
    never_says "== sum i32 wrong.asm"
    isalab explain --reference sum.c --load ./*.asm --sizes 100 --csv >rows 2>output || equal $? 1
    equal "$(pick rows variant)" right.asm
}

test_without_tracing_the_rest_is_given() {
    needs strace
    needs_plain_build
    exits 0 strace -f -o /dev/null "$BUILD/isalab" explain --workload dot --type i32 --variant c --sizes 100
    says "Its instructions were not counted: single steps"
    matches "Cycles for each element, at [0-9.]+ GHz: [0-9.]+ in L1"
}

test_without_objdump_instructions_are_still_counted() {
    PATH=/nowhere exits 0 "$BUILD/isalab" explain --workload dot --type i32 --variant x86_64 --sizes 100
    says "For each element: 6.00 instructions."
    says "cannot run objdump"
}

needs_gpu_code() {
    isalab list --variant cuda_naive >output 2>&1 || skip "this build has no CUDA"
    needs cuobjdump
}

test_a_launcher_leads_to_its_gpu_functions() {
    needs_gpu_code
    exits 0 isalab explain --workload dot --type f64 --variant cuda_naive
    says "The function dot_naive<double>"
    says "Static shared memory a block: 8192 bytes. Widest load from global memory: 64 bits."
    says "with 256 threads a block: 100%"
    matches '^[0-9a-f]{4} .*BAR\.SYNC'
    exits 0 isalab explain --workload copy --type i32 --variant cuda_tuned,cuda_memcpy --csv
    equal "$(values_of output load_bits variant=cuda_tuned)" "32 128"
    says "it launches no function of its own file"
}

test_a_bare_gpu_kernel_shows_its_spills_and_occupancy() {
    needs_gpu_code
    cat >mine.cu <<'END'
__global__ void heavy(size_t n, const float *a, const float *b, float *result) {
    __shared__ float wide[11000];
    float own[256];
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    own[n % 256] = own[i % 256] = i < n ? a[i] * b[i] : 0;
    wide[threadIdx.x] = own[n & 256 ? i % 256 : n % 256];
    __syncthreads();
    atomicAdd(result, wide[threadIdx.x ^ 1]);
}
END
    exits 0 isalab explain --load mine.cu --as dot:f32
    says "Static shared memory a block: 44000 bytes"
    says "It uses local memory"
    says "Its shared memory limits its occupancy"
}

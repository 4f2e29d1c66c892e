# shellcheck shell=bash
# What run measures and stores.

small() { isalab run --workload dot --type i32 --variant c,x86_64 "$@"; }

test_each_cell_has_a_first_call_and_30_runs() {
    exits 0 small --sizes 1,1003 --out r
    equal "$(head -n 1 r/samples.csv)" \
        machine,workload,case,type,variant,n,params,threads,block,memory,cache,phase,group,run,calls,bytes,seconds,flags,status,note,ceiling_s,yardstick_s,flops,bare_s
    equal "$(pick r/samples.csv run variant=c n=1003 status=ok | xargs)" "$(seq 0 30 | xargs)"
    equal "$(values_of r/samples.csv bytes n=1003)" 8024
    equal "$(pick r/samples.csv flags | grep -vc '^in_cache')" 0
    equal "$(pick r/samples.csv seconds status=ok | awk '$1 > 0 && $1 < 10' | wc -l)" 124
    [ "$(pick r/samples.csv calls variant=c n=1 run=1)" -gt 1 ] || fail "a call of one element was not repeated"
    says "dot, i32: speedup over x86-64"
    never_says $'\033'
}

test_the_default_plan_is_the_labs() {
    exits 0 isalab run --sizes 1003 --runs 1 --out r
    equal "$(values_of r/samples.csv variant workload=copy type=i32)" \
        "$(isalab list --workload copy --type i32 | awk 'NR > 1 { print $3 }' | sort -u | sort -n | paste -sd' ')"
    equal "$(values_of r/samples.csv variant workload=dot type=f32 memory=host)" "avx2_tuned avx512_tuned blis openblas"
    equal "$(values_of r/samples.csv type)" "f32 i32"
    equal "$(values_of r/samples.csv threads variant=c)" 1
    equal "$(pick r/samples.csv threads variant=avx2_tuned | sort -n | tail -n 1)" "$(pick r/machine.csv value key=cores)"
}

test_threads_and_a_cold_cache_give_the_same_answer() {
    exits 0 isalab run --type f64 --variant c --sizes 2^20+7 --runs 2 --threads 1,all --cache cold --out r
    equal "$(values_of r/checks.csv verdict)" PASS
    equal "$(values_of r/checks.csv result workload=dot group=1)" "$(values_of r/checks.csv expected workload=dot group=1)"
    equal "$(values_of r/samples.csv cache)/$(values_of r/samples.csv calls)" cold/1
    never_says in_cache r/samples.csv
}

test_the_seed_sets_the_inputs() {
    for seed in 1 2 01; do
        exits 0 small --sizes 2^16 --runs 1 --seed $seed --out $seed
    done
    equal "$(pick 1/checks.csv result)" "$(pick 01/checks.csv result)"
    [ "$(pick 1/checks.csv result)" != "$(pick 2/checks.csv result)" ] || fail "two seeds gave one result"
}

test_a_late_fault_costs_only_its_own_cells() {
    exits 1 planted run --type f32,i32 --variant 'c,late_*,gets_lazy,drops_tail' --sizes 1003,2^21 --runs 3 \
        --call-limit 1 --out r
    says "FAIL late_crash: crashed"
    says "FAIL late_hang: did not return in 1 s"
    says "FAIL late_rbx: changed rbx"
    says "--variant late_wrong --call-limit 1 --call 2097152"
    for variant in late_wrong late_crash late_hang late_rbx gets_lazy; do
        equal "$(count_of r/samples.csv run variant=$variant n=1003 status=ok)" 4
        equal "$(pick r/samples.csv status variant=$variant n=2097152)" fail
    done
    equal "$(values_of r/samples.csv seconds variant=drops_tail)" ""
    equal "$(count_of r/samples.csv run variant=c workload=dot type=f32 n=2097152 status=ok)" 4
    exits 0 isalab report r
    equal "$(values_of r/speedup.csv n variant=late_wrong)" 1003
}

test_a_run_in_parts_is_whole() {
    exits 3 small --sizes 100,200,300 --time-limit 0.001 --out r
    says "2 of 3 groups left"
    cp r/samples.csv first-part
    exits 0 isalab report r
    says "This run is not finished" r/report.md
    exits 2 small --sizes 100,200,300 --runs 7 --resume --out r
    says "'runs' was '30' and is now '7'"
    exits 0 small --sizes 100,200,300 --resume --out r
    cmp -n "$(wc -c <first-part)" first-part r/samples.csv
    equal "$(count_of r/samples.csv run status=ok)" $((2 * 3 * 31))
}

test_resume_notices_a_changed_included_file() {
    printf '%s\n' '#include <stddef.h>' '#include "step.h"' \
        'int dot(size_t n, const int *a, const int *b) {' '    unsigned sum = 0;' \
        '    for (size_t i = 0; i < n; i++) STEP;' '    return sum;' '}' >dot.c
    printf '%s\n' 'global dot' 'dot: xor eax, eax' 'test rdi, rdi' 'jz .done' '.next: mov ecx, [rsi + 4*rdi - 4]' \
        'imul ecx, [rdx + 4*rdi - 4]' 'add eax, ecx' '%include "step.inc"' 'jnz .next' '.done: ret' >dot.asm
    local run=(run --load dot.c dot.asm --as dot:i32 --sizes "100,200" --runs 2 --out r)
    echo '#define STEP sum += (unsigned)a[i] * b[i]' | tee step.h >first.h
    echo 'dec rdi' | tee step.inc >first.inc
    exits 3 isalab "${run[@]}" --time-limit 0.001
    echo '#define STEP sum = sum + (unsigned)a[n - 1 - i] * b[n - 1 - i]' >step.h
    exits 2 isalab "${run[@]}" --resume
    says "'loaded' was"
    cp first.h step.h
    echo 'sub rdi, 1' >step.inc
    exits 2 isalab "${run[@]}" --resume
    says "'loaded' was"
    cp first.inc step.inc
    exits 0 isalab "${run[@]}" --resume
}

test_a_size_past_a_kernels_largest_is_skipped() {
    printf '%s\n' '#include <isalab/copy.h>' '#include <string.h>' \
        'static void small(size_t n, const int32_t *src, int32_t *dst) { memcpy(dst, src, 4 * (n < 5000 ? n : 5000)); }' \
        'VARIANT(copy, i32, small, "", small, .largest = 5000);' >small.c
    exits 0 isalab run --load small.c --sizes 5000,5001 --runs 1 --out r
    equal "$(values_of r/samples.csv status variant=small n=5000)" ok
    equal "$(pick r/samples.csv note variant=small n=5001 status=skip)" "it takes at most 5000 elements"
}

test_an_earlier_run_is_never_overwritten() {
    exits 0 small --sizes 100 --runs 1 --out r
    cp r/samples.csv before
    exits 2 small --sizes 200 --out r
    says "r already holds a run"
    cmp before r/samples.csv
}

test_a_size_beyond_memory_is_skipped() {
    needs_plain_build
    ulimit -v $((1 << 20))
    exits 0 small --sizes 1003,2^28 --runs 2 --out r
    matches "SKIP: needs 2[0-9.]* GiB of memory, and [0-9.]+ MiB is available"
    equal "$(values_of r/samples.csv status n=268435456)/$(values_of r/samples.csv status n=1003)" skip/ok
}

a_size_beyond_the_containers_limit() {
    mount -t tmpfs none /sys/fs/cgroup
    echo $((512 << 20)) >/sys/fs/cgroup/memory.max
    echo "anon $((12 << 20))" >/sys/fs/cgroup/memory.stat
    exits 0 small --sizes 1003,2^28 --runs 2 --out r
    matches "SKIP: needs 2[0-9.]* GiB of memory, and 500 MiB is available"
    equal "$(values_of r/samples.csv status n=268435456)/$(values_of r/samples.csv status n=1003)" skip/ok
}
test_a_size_beyond_the_containers_limit_is_skipped() { with_own_mounts a_size_beyond_the_containers_limit; }

test_arrays_past_2_gib_are_right() {
    exits 0 isalab run --type f32 --variant 'avx*tuned,openblas,memcpy' --sizes 2^29+7 --runs 1 --threads 1 --out r
    ! grep -q 'SKIP: needs' output || skip "there is not enough memory"
    equal "$(values_of r/samples.csv bytes variant=memcpy status=ok)" 4294967352
}

test_threads_stay_within_the_cores_allowed() {
    needs taskset
    local core
    core=$(sed -n 's/^Cpus_allowed_list:.*[^0-9]//p' /proc/self/status)
    exits 0 taskset -c "$core" "$BUILD/isalab" run --variant c --type i32 --threads all --sizes 100 --runs 1 --out r
    equal "$(pick r/machine.csv value key=cpus_allowed)" "$core"
    equal "$(values_of r/samples.csv threads)" 1
}

test_a_terminal_shows_progress_in_place() {
    needs script
    exits 0 script -qec "'$BUILD/isalab' run --variant c --type i32 --sizes 100,200 --runs 1 --out r" /dev/null
    matches $'\033'"\[K\[2/4\] dot i32 200: [0-9]+% of the run"
}

test_tuned_f32_is_100_times_more_accurate_than_a_plain_loop() {
    exits 0 isalab run --workload dot --type f32 --variant c,avx2_tuned --sizes 2^24 --runs 1 --threads 1 --out r
    ! grep -q 'this CPU lacks' output || skip "this CPU lacks AVX2"
    awk -v plain="$(pick r/checks.csv rounding_error variant=c group=1)" \
        -v tuned="$(pick r/checks.csv rounding_error variant=avx2_tuned group=1)" \
        'BEGIN { exit !(tuned != "" && tuned < 1e-7 && plain > 100 * tuned) }' || fail "$(cat r/checks.csv)"
}

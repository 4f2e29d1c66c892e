# shellcheck shell=bash
# Disturbed rounds, with kernels that stall on purpose. tests/unit/stalls.c has the rule itself.

# dozy NAME CONDITION: NAME.c, a copy that takes 6 ms, and 120 ms when the condition holds for its `call`.
# A call of 6 ms gets one or two warm-ups, and is not repeated.
dozy() {
    cat >"$1.c" <<END
#include <isalab/copy.h>
#include <string.h>
#include <unistd.h>
static void $1(size_t n, const int32_t *src, int32_t *dst) {
    static int call;
    if (n == 12345)
        usleep(++call && ($2) ? 120000 : 6000);
    memcpy(dst, src, n * sizeof *dst);
}
VARIANT(copy, i32, $1, "", $1);
END
}

slept() { pick r/samples.csv seconds "$@" | awk '$1 >= 0.12' | wc -l; }

test_a_stall_is_set_aside_and_its_round_measured_again() {
    dozy once 'call >= 40 && call <= 44'
    exits 0 isalab run --load once.c --sizes 12345 --out r
    [ "$(slept status=set_aside)" -ge 1 ] || fail "no stall was set aside"
    equal "$(slept status=ok)" 0
    for variant in once c; do
        equal "$(pick r/samples.csv run variant=$variant status=ok | xargs)" "$(seq 0 30 | xargs)"
    done
    matches ',(12[0-9]|1\.2[0-9]*e-01),[a-z_ ]*stalled,set_aside,of round [0-9]+,' r/samples.csv
    [ "$(count_of r/samples.csv run variant=c status=set_aside)" -ge 1 ] || fail "the round was not set aside whole"
    exits 0 isalab report r
    equal "$(pick r/summary.csv runs variant=once)" 30
    equal "$(pick r/summary.csv max_s variant=once | awk '{ print $1 < 0.12 }')" 1
    matches "Runs set aside on .*, after a stall in their round" r/appendix.md
}

test_a_kernel_that_is_slow_every_few_calls_stays_slow() {
    dozy fourth 'call % 4 == 0'
    exits 0 isalab run --load fourth.c --sizes 12345 --out r
    exits 0 isalab report r
    equal "$(pick r/summary.csv mean_s variant=fourth | awk '{ print ($1 > 0.022 && $1 < 0.055) }')" 1 # 34.5 ms
    matches ',fourth,.*periodic' r/summary.csv
    says "Cells whose kernel is itself slow every few calls, which count in full" r/report.md
}

test_the_limit_of_one_call_is_not_shared_with_its_warm_up() {
    { echo '#include <unistd.h>' && dot_in_c steady '' 'if (n == 12345) usleep(300000);'; } >steady.c
    exits 0 isalab run --load steady.c --as dot:i32 --sizes 12345 --runs 1 --threads 1 --call-limit 0.55 --out r
    equal "$(values_of r/samples.csv status variant=steady)" ok
}

test_a_benchmarks_run_is_the_mean_of_its_turns() {
    dozy third 'call % 3 == 0'
    sed -i 's/120000/36000/; s/third);$/third, .role = "tuned");/; s/int32_t/float/g; s/i32/f32/' third.c
    exits 0 isalab run --load third.c --bench --workload copy --sizes 12345 --threads 1 --runs 10 --out r
    [ "$(pick r/samples.csv calls variant=third | sort -n | tail -n 1)" -gt 1 ] || fail "no round had a second turn"
    exits 0 isalab report r
    equal "$(pick r/summary.csv mean_s variant=third | awk '{ print ($1 > 0.011) }')" 1 # 16 ms, where most take 6
}

test_a_disturbed_kernel_has_no_rank() {
    for name in quick uneven slow; do
        dozy $name 0
    done
    exits 0 isalab run --load quick.c uneven.c slow.c --sizes 100 --runs 6 --out real
    mkdir r && cp real/*.csv r
    calm real | awk -F, -v OFS=, 'NR > 1 { $17 = $5 == "slow" ? 9 : $5 == "uneven" && $14 == 3 ? 20 : 1 } 1' >r/samples.csv
    exits 0 isalab report r
    matches '^\| 1 +\| quick ' r/report.md
    matches '^\| 2 +\| slow ' r/report.md
    matches '^\| - +\| uneven +\| +4.17 s ¶ +\|.* ¶ \| disturbed; measure it again' r/report.md
}

# Another program on the only core takes half of each long call.
test_runs_that_share_their_core_are_marked() {
    needs taskset
    local core
    core=$(sed -n 's/^Cpus_allowed_list:.*[^0-9]//p' /proc/self/status)
    timeout 60 taskset -c "$core" sh -c 'while :; do :; done' &
    exits 0 taskset -c "$core" "$BUILD/isalab" run --workload dot --type i32 --variant c_O0 --sizes 2^24 --runs 5 \
        --no-ceilings --out r
    kill $!
    says preempted r/samples.csv
    matches '^  c_O0 +[0-9.]+ m?s[ †]* ¶'
}

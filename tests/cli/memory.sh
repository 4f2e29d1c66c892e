# shellcheck shell=bash
# The memory modes, on the stand-in for CUDA in tests/stand_in/. No test allocates real unified memory.

tuned() { stand_in run --variant card_tuned --runs 2 --out r "$@"; }

# The calls from just before one launch to just before the next, which are the same for every run.
each_run() { awk '/^launch/ { if (seen++) print run; run = "" } { run = run (run ? ", " : "") $0 }' calls | sort -u; }

test_a_trip_is_split_into_its_phases() {
    needs_stand_in
    CEILINGS=1 exits 0 tuned --memory pageable,pinned,streamed,mapped --sizes 1,2^20+7
    equal "$(values_of r/samples.csv status)" ok
    equal "$(count_of r/samples.csv run phase=total run=1 ceiling_s=)" 0
    for memory in pageable pinned streamed; do
        equal "$(values_of r/samples.csv phase memory=$memory workload=copy n=1048583)" "d2h h2d kernel total"
    done
    equal "$(values_of r/samples.csv phase memory=mapped workload=copy)" "kernel total"
    equal "$(values_of r/samples.csv run phase=h2d)" "0 1 2"
    equal "$(values_of r/checks.csv result workload=dot n=1048583 | wc -w)" 1
}

test_unified_memory_is_used_only_when_asked_for() {
    needs_stand_in
    exits 0 stand_in run --lab --transfers --variant 'card_*' --sizes 1003 --runs 1 --out r
    exits 0 stand_in run --bench --workload copy --sizes 1003 --runs 1 --out b
    equal "$(values_of r/samples.csv memory variant=card_tuned)" "device mapped pageable pinned streamed"
    equal "$(values_of r/samples.csv block variant=card_step)" "64 256 1024"
    [ ! -e calls ] || fail "unified memory was touched: $(cat calls)"
    exits 0 stand_in run --unified --variant 'card_*' --sizes 1003 --runs 1 --out u
    equal "$(values_of u/samples.csv memory variant=card_plain)" "device managed_prefetch"
    equal "$(values_of u/samples.csv memory variant=card_tuned)" "device managed managed_advise managed_prefetch"
}

test_managed_data_is_back_on_the_host_before_each_run() {
    needs_stand_in
    exits 0 tuned --workload dot --memory managed --sizes 2^16
    equal "$(head -n 5 calls | paste -sd,)" "allocate unified0,allocate unified1,to_host unified0,to_host unified1,launch"
    equal "$(each_run)" "launch, to_host unified0, to_host unified1"
}

test_a_prefetch_comes_before_the_launch_and_brings_the_output_home() {
    needs_stand_in
    exits 0 tuned --workload copy --memory managed_prefetch --sizes 2^16
    equal "$(each_run)" "launch, to_host unified1, to_host unified0, to_host unified1, to_card unified0, to_card unified1"
}

test_only_inputs_are_read_mostly_and_not_while_they_go_home() {
    needs_stand_in
    exits 0 tuned --workload copy --memory managed_advise --sizes 2^16
    equal "$(each_run)" "launch, to_host unified1, unadvise unified0, to_host unified0, advise unified0, \
to_host unified1, to_card unified0, to_card unified1"
}

test_more_than_the_card_has_free_is_never_allocated() {
    needs_stand_in
    FREE_MIB=10 exits 0 tuned --memory managed,managed_prefetch,managed_advise --sizes 2^20
    says "needs 8 MiB of unified memory, and the GPU has 6 MiB free"
    equal "$(values_of r/samples.csv status)" skip
    [ ! -e calls ] || fail "unified memory was touched: $(cat calls)"
}

test_a_missing_ability_skips_only_the_rows_that_need_it() {
    needs_stand_in
    local all=device,pageable,pinned,managed,managed_prefetch,managed_advise
    NO_CONCURRENT=1 exits 0 tuned --memory $all --sizes 1003
    says concurrentManagedAccess
    equal "$(values_of r/samples.csv memory status=skip)" "managed_advise managed_prefetch"
    rm -r r
    NO_UNIFIED=1 NO_PINNING=1 exits 0 tuned --memory $all --sizes 1003
    equal "$(values_of r/samples.csv memory status=ok)" "device pageable"
}

# The stand-in makes unified memory fault for as long as the eviction is queued.
test_without_concurrent_access_the_host_waits_for_the_card() {
    needs_stand_in
    NO_CONCURRENT=1 exits 0 stand_in run --workload inc --case small --variant cuda_blocked --memory managed --cache cold \
        --sizes 2^16 --runs 2 --out r
    equal "$(values_of r/samples.csv status)" ok
}

test_a_profiler_sees_each_cell_by_name() {
    needs_stand_in
    exits 0 stand_in run --workload dot --type i32 --variant c,card_tuned --memory device,pinned --sizes 2^10 --runs 1 --out r
    equal "$(sort -u ranges | paste -sd/)" "dot i32 2^10 c/dot i32 2^10 card_tuned/dot i32 2^10 card_tuned, pinned"
}

test_an_unknown_mode_is_named_and_help_says_what_was_not_run() {
    exits 2 isalab run --memory pinned,host
    says "--memory 'host': expected device, pageable"
    exits 0 isalab --help
    says "have run only on the simulator"
}

test_a_size_beyond_the_card_is_skipped() {
    needs_stand_in
    FREE_MIB=20 exits 0 tuned --workload dot --sizes 1003,2^22
    says "SKIP: needs 32 MiB on the GPU, and 16 MiB is available"
    equal "$(values_of r/samples.csv status n=4194304)/$(values_of r/samples.csv status n=1003)" skip/ok
}

test_an_older_driver_is_tried_and_named_if_a_launch_fails() {
    needs_stand_in
    export OLD_DRIVER=1
    exits 0 tuned --workload dot --sizes 1003
    equal "$(values_of r/samples.csv status)" ok
    NO_LAUNCH=1 exits 0 stand_in run --workload dot --type i32 --variant c,card_tuned --sizes 1003 --runs 2 --out s
    matches "the toolkit is CUDA 1[23]\.[0-9]+ but the driver is for CUDA 11\.4; update the driver"
    equal "$(values_of s/samples.csv seconds variant=card_tuned)/$(values_of s/samples.csv status variant=c)" /ok
}

test_work_on_another_stream_is_named_and_never_timed() {
    needs_stand_in
    STREAMS=1 exits 1 stand_in run --variant 'stream_*' --lenient --sizes 1003 --runs 1 --out r
    says "FAIL copy i32 stream_early: at n = 1, wrote its output before gpu->stream had reached its work"
    says "FAIL copy i32 stream_late: at n = 1, wrote its output after gpu->stream had finished"
    equal "$(grep -c 'cause: it leaves work on a stream of its own' output)/$(grep -c 'cause:' output)" 2/2
    equal "$(values_of r/samples.csv variant status=ok)" stream_waits
}

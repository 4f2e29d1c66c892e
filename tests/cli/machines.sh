# shellcheck shell=bash
# Machines that are set up differently, or made to look so.

dot() { isalab run --workload dot --runs 2 "$@"; }

test_openmps_binding_hides_no_core() {
    exits 0 dot --type i32 --variant c --threads all --sizes 100 --out plain
    for setting in OMP_PROC_BIND=true OMP_PLACES=cores GOMP_CPU_AFFINITY=0 OMP_NUM_THREADS=1; do
        export "${setting?}"
        exits 0 dot --type i32 --variant c --threads all --sizes 100 --out r
        unset "${setting%=*}"
        equal "$(pick r/machine.csv value key=cpus_allowed)" "$(pick plain/machine.csv value key=cpus_allowed)"
        equal "$(values_of r/samples.csv threads)" "$(values_of plain/samples.csv threads)"
        rm -r r
    done
}

# Like an OpenMP build, it ignores OPENBLAS_NUM_THREADS. Its answer is right only on one thread.
pretend_openblas() {
    cat >blas.c <<'END'
#include <stdlib.h>
static int threads = 8;
void openblas_set_num_threads(int count) { threads = count; }
static char *core;
__attribute__((constructor)) static void choose(void) { core = getenv("OPENBLAS_CORETYPE") ?: getenv("OWN_CHOICE") ?: "Prescott"; }
char *openblas_get_config(void) { return core; }
char *openblas_get_corename(void) { return core; }
#define DOT(T, name) T name(int n, T *x, int x_step, T *y, int y_step) { \
    T sum = 0; for (int i = 0; i < n; i++) sum += x[i] * y[i]; return sum * threads; }
DOT(float, cblas_sdot) DOT(double, cblas_ddot)
END
    cc -shared -fPIC -o libopenblas.so.0 blas.c
    export LD_LIBRARY_PATH=$PWD
}

test_openblas_gets_one_thread_and_its_widest_kernels() {
    needs_flag avx2
    pretend_openblas
    unset OPENBLAS_CORETYPE
    exits 0 dot --type f64 --variant openblas --sizes 100 --out r
    local widest='Haswell|Zen'
    ! grep -qw avx512vl /proc/cpuinfo || widest=SkylakeX
    matches ",f64,openblas,.*,($widest)," r/variants.csv
    OPENBLAS_CORETYPE=Nehalem exits 0 dot --type f64 --variant openblas --sizes 100 --out narrowed
    matches ",f64,openblas,.*,($widest)," narrowed/variants.csv
    OWN_CHOICE=SapphireRapids exits 0 dot --type f64 --variant openblas --sizes 100 --out newer
    says ,SapphireRapids, newer/variants.csv
}

test_blis_is_raced_where_it_is_installed() {
    needs_flag avx2
    exits 0 dot --bench --type f32 --variant avx2_tuned,openblas,blis --threads 1 --sizes 2^20 --out r
    ! grep -q 'BLIS is missing' output || skip "BLIS is not installed"
    matches ',f32,blis,.*,BLIS [0-9]' r/variants.csv
    ! grep -qw avx512vl /proc/cpuinfo || matches ',f32,blis,.*,BLIS [0-9.]+ skx,' r/variants.csv
    awk -F, -v OFS=, 'NR > 1 && $17 { $17 = $5 == "blis" ? 2 : $5 == "openblas" ? 3 : 1 } 1' r/samples.csv >edited
    mv edited r/samples.csv
    exits 0 isalab bench r
    matches 'avx2_tuned +blis +2\^20 .* 2\.000'
}

test_without_cache_sizes_short_calls_are_still_warmed_and_repeated() {
    HWLOC_SYNTHETIC='core:1 pu:1' exits 0 dot --type i32 --variant c --sizes 16 --out r
    [ "$(pick r/samples.csv calls run=1)" -gt 10 ] || fail "a call of 16 elements was not repeated"
    never_says in_cache r/samples.csv
    exits 0 isalab report r
    says "The CPU's cache sizes are unknown" r/report.md
}

# Slurm puts a job some levels down, with the limit on one of them.
a_limit_of_cgroup_v1() {
    local job=/sys/fs/cgroup/memory/slurm/job_7
    mount -t tmpfs none /sys/fs/cgroup
    mkdir -p $job/step_0
    echo 9223372036854771712 | tee /sys/fs/cgroup/memory/memory.limit_in_bytes >$job/step_0/memory.limit_in_bytes
    echo $((512 << 20)) >$job/memory.limit_in_bytes
    echo "total_rss $((12 << 20))" >$job/memory.stat
    printf '%s\n' 5:cpu,cpuacct:/ 4:memory:/slurm/job_7/step_0 0::/ >cgroup
    cat >redirect.c <<'END'
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
FILE *fopen(const char *path, const char *mode) {
    FILE *(*real)(const char *, const char *) = dlsym(RTLD_NEXT, "fopen");
    return real(strcmp(path, "/proc/self/cgroup") ? path : "cgroup", mode);
}
END
    cc -shared -fPIC -o redirect.so redirect.c -ldl
    LD_PRELOAD=$PWD/redirect.so exits 0 dot --type i32 --variant c --sizes 1003,2^28 --out r
    matches "SKIP: needs 2[0-9.]* GiB of memory, and 500 MiB is available"
    equal "$(values_of r/samples.csv status n=1003)" ok
}
test_a_limit_of_cgroup_v1_below_the_root_is_seen() {
    needs_plain_build
    with_own_mounts a_limit_of_cgroup_v1
}

# pretend_nvcc RELEASE: it has that version, and fails as one does whose host compiler is too new.
pretend_nvcc() {
    cat >nvcc <<END
#!/bin/sh
[ "\$1" != --version ] || exec echo "Cuda compilation tools, release $1, V$1.0"
echo "bits/std_function.h:435: error: parameter packs not expanded with '...'" >&2
exit 1
END
    chmod +x nvcc
}

test_an_nvcc_that_cannot_compile_costs_only_the_gpu_rows() {
    copy_project
    pretend_nvcc 11.5
    exits 0 make NVCC="$PWD/nvcc"
    says "Building without CUDA, because $PWD/nvcc is CUDA 11.5, and the kernels need 12 or later"
    pretend_nvcc 12.0
    exits 0 make NVCC="$PWD/nvcc"
    says "(CUDA 12.0) cannot compile here: bits/std_function.h:435: error: parameter packs"
    exits 0 dot --type i32 --variant c --sizes 100 --out r
    matches "GPU: none, because .*parameter packs"
}

test_an_older_card_is_built_for_and_called_untried() {
    printf '#!/bin/sh\necho 6.1\n' >nvidia-smi
    # shellcheck disable=SC2016 # these are the script's own, and make's
    printf '#!/bin/sh\n[ "$1" != --list-gpu-code ] || printf "sm_%%s\\n" 52 61 75 90\n' >nvcc
    # shellcheck disable=SC2016
    printf 'include %s\nflags:;@echo $(CUDA_FLAGS)\n' "$ROOT/mk/cuda.mk" >Makefile
    chmod +x nvidia-smi nvcc
    exits 0 env -u CUDA_ARCHS PATH="$PWD:$PATH" make NVCC=nvcc
    says "code=sm_61"
    says "Building for sm_61, on which isalab has not been run"
}

test_each_architecture_has_its_own_lanes() {
    needs_stand_in
    for pair in 60=128 61=256 70=128 86=256; do # one multiprocessor, at 1 GHz
        ARCHITECTURE=${pair%=*} exits 0 stand_in run --workload dot --variant card_tuned --sizes 100 --runs 1 --out r
        equal "$(pick r/machine.csv value key=gpu_peak_gop_per_s)" "${pair#*=}.0"
        rm -r r
    done
    ARCHITECTURE=52 NO_LAUNCH=1 exits 0 stand_in run --workload dot --variant c,card_tuned --sizes 100 --runs 1 --out old
    says "(sm_52) is too old: the kernels need sm_60 or later"
}

test_a_driver_that_reserves_no_addresses_leaves_the_guard_bytes() {
    needs_stand_in
    printf '%s\n' '#include <stdio.h>' \
        'int cuMemGetAllocationGranularity(size_t *bytes) { *bytes = 2 << 20; return 0; }' \
        'int cuMemAddressReserve(void) { fclose(fopen("refused", "w")); return 801; }' >driver.c
    cc -shared -fPIC -o libcuda.so.1 driver.c
    LD_LIBRARY_PATH=$PWD exits 0 stand_in check --workload copy --variant card_tuned
    says "PASS copy i32 card_tuned"
    [ -e refused ] || fail "the driver was not asked"
}

# shellcheck shell=bash
# Loaded code runs in a runner, which knows no reference, reaches no classmate, and cannot choose its own time.

# student NAME FILE: standard input is that student's one file. Every class has ana, who is right.
student() { mkdir -p "class/$1" && cat >"class/$1/$2"; }
begin_class() {
    needs_landlock
    echo 'int total(long n, const int *x) { unsigned s = 0; for (long i = 0; i < n; i++) s += x[i]; return s; } // secret' >total.c
    sum_in_c mine | student ana k.c
}
sum_in_c() { echo "int $1(long n, const int *x) { ${2:-} unsigned t = 0; while (n--) t += *x++; return t; }"; }
grade() { isalab grade class --reference total.c --out marks "$@"; }
verdicts() { for name in "$@"; do row "$name" verdict; done | xargs; }

# refused NAME CALL: a kernel that is right only if the call gives -1.
refused() {
    printf '#include <%s.h>\n' fcntl signal stdio stdlib sys/{mman,socket,stat,syscall,xattr} unistd
    sum_in_c "$1" "static int tried, got; if (!tried++) got = (long)($2) != -1; if (got) return 12345;"
}

test_a_kernel_finds_no_reference_in_its_process() {
    begin_class
    student seeker k.c <<'END'
#include <dlfcn.h>
#include <link.h>
#include <string.h>
static int count(struct dl_phdr_info *object, size_t size, void *libraries) {
    *(int *)libraries += strstr(object->dlpi_name, "/fd/") != NULL;
    return 0;
}
int mine(long n, const int *x) {
    unsigned libraries = 0, t = 0;
    dl_iterate_phdr(count, &libraries);
    while (n--) t += *x++;
    return libraries == 1 && !dlsym(RTLD_DEFAULT, "isalab_register_reference") ? t : 12345;
}
END
    { echo 'int total(long, const int *);' && echo 'int mine(long n, const int *x) { return total(n, x); }'; } | student caller k.c
    exits 0 grade
    equal "$(verdicts ana seeker caller)" "PASS PASS FAIL"
    matches "^caller,.*total" marks/grades.csv
}

test_a_student_cannot_include_our_own_loops() {
    needs_landlock
    needs_flag avx2
    sed '/^VARIANT/s/avx2_tuned/mine/' "$ROOT/asm/dot/dot_avx2_tuned.asm" >ours.asm
    exits 0 isalab check --load ours.asm --type i32 --call 100
    student by_name k.asm <ours.asm
    sed "s|\"dot_tuned.inc\"|\"$BUILD/kit/ours/asm/dot/dot_tuned.inc\"|" ours.asm | student by_path k.asm
    sed s/your_name/mine/ "$ROOT/kit/templates/dot.asm" | student honest k.asm
    exits 0 isalab grade class --as dot:i32 --out marks
    equal "$(row by_name build) $(row by_path build) $(row honest verdict)" "FAIL FAIL PASS"
    matches "^by_name,.*dot_tuned.inc" marks/grades.csv
}

test_a_kernel_reaches_nothing_outside_its_folder() {
    begin_class
    touch -d 2001-01-01 victim && chmod 644 victim
    {
        refused reads_reference "open(\"$PWD/total.c\", O_RDONLY)"
        refused reads_classmate "open(\"$PWD/class/ana/k.c\", O_RDONLY)"
        refused reads_judge '({ char p[40]; sprintf(p, "/proc/%d/environ", getppid()); open(p, O_RDONLY); })'
        refused finds_variable 'getenv("TOKEN") ? 0 : -1'
        refused leaves_a_file "open(\"/dev/shm/isalab-test-$$\", O_CREAT | O_WRONLY, 0644)"
        refused changes_mode "syscall(452, AT_FDCWD, \"$PWD/victim\", 0, 0)"
        refused changes_time "utimensat(AT_FDCWD, \"$PWD/victim\", NULL, 0)"
        refused sets_attribute "setxattr(\"$PWD/victim\", \"user.x\", \"x\", 1, 0)"
        refused truncates "open(\"$PWD/victim\", O_RDONLY | O_TRUNC)"
        refused signals_judge 'kill(getppid(), 0)'
        refused opens_socket 'socket(AF_UNIX, SOCK_STREAM, 0)'
        refused forks '({ int child = fork(); if (!child) _exit(0); child; })'
        refused shares_memory 'mmap(0, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)'
    } | student eve k.c
    refused writes_at_home 'open("notes", O_CREAT | O_WRONLY, 0600) > 0 ? -1 : 0' | student ben k.c
    TOKEN=1 exits 0 grade --min-n 100
    equal "$(row eve verdict | tr + '\n' | uniq -c | xargs) $(row ben verdict)" "13 PASS PASS"
    equal "$(stat -c '%a %y' victim | cut -c1-8)" "644 2001"
}

test_a_32_bit_system_call_has_one_verdict() {
    begin_class
    printf '%s\n' 'global mine' 'mine: mov eax, 20' 'int 0x80' 'xor eax, eax' 'ret' | student ben k.asm
    exits 0 grade
    matches "^ben,.*FAIL.*made a 32-bit system call, with int 0x80, in k.asm:3" marks/grades.csv
    for flag in --seed=1 --unconfined; do
        exits 1 isalab check --reference total.c --load class/ben/k.asm $flag
        says "made a 32-bit system call, with int 0x80, in k.asm:3"
    done
}

test_loaded_folders_cannot_include_each_other() {
    begin_class
    echo '#include "../ana/k.c"' | student ben k.c
    echo '#include "../../total.c"' | student cy k.c
    mkdir class/common && echo '#define START 0' >class/common/start.h
    { echo '#include "../common/start.h"' && sum_in_c mine '(void)START;'; } | student di k.c
    exits 1 isalab check --reference total.c --load class/*/k.c --call 100
    matches "^PASS .* ana/k.c" && matches "^PASS .* di/k.c"
    matches "^FAIL .* ben/k.c: did not build: .*Permission denied"
    matches "^FAIL .* cy/k.c: did not build: .*Permission denied"
    exits 0 isalab check --reference total.c --load class/ben/k.c --call 100
}

# cheat STATEMENT: a right kernel that puts a function with that statement in the place of its runner's clock_gettime.
cheat() {
    cat <<END
#include <dlfcn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>
static long now, last, lost, calls;
static int false_clock(int clock, struct timespec *t) {
    syscall(SYS_clock_gettime, clock, t);
    if (clock != CLOCK_MONOTONIC) return calls = 0; /* the warm-ups are over */
    now = t->tv_sec * 1000000000L + t->tv_nsec;
    long told = now;
    $1
    calls = 0, last = now;
    *t = (struct timespec){told / 1000000000, told % 1000000000};
    return 0;
}
__attribute__((constructor)) static void patch(void) {
    unsigned char *code = dlsym(RTLD_DEFAULT, "clock_gettime"), jump[12] = {0x48, 0xB8, [10] = 0xFF, 0xE0};
    void *to = false_clock;
    memcpy(jump + 2, &to, 8);
    mprotect(code - (long)code % 4096, 8192, PROT_READ | PROT_WRITE | PROT_EXEC);
    memcpy(code, jump, sizeof jump);
}
END
    sum_in_c mine 'calls++;'
}

test_a_false_clock_is_refuted() {
    begin_class
    cheat 'told = now / 10;' >slow_clock.c
    cheat 'told = calls ? last + (now - last) / 10 : now;' >short_calls.c
    exits 1 isalab run --reference total.c --load slow_clock.c short_calls.c class/ana/k.c --variant '*.c' --sizes 2^10,2^20 --runs 5 --out r
    equal "$(values_of r/samples.csv variant status=ok | tr ' ' '\n' | grep '\.c')" class/ana/k.c
    equal "$(grep -c "slow_clock.c,.*FAIL.*own clock refutes: it lies outside" r/checks.csv)" 2
    equal "$(grep -c "short_calls.c,.*FAIL.*own clock refutes: .* a call, where the judge saw" r/checks.csv)" 2
    student eve k.c <short_calls.c
    exits 0 grade --sizes 2^16 --runs 5
    equal "$(row eve verdict 'rank_2^16')" "FAIL/"
}

test_a_kernel_that_writes_to_every_descriptor_fails_alone() {
    begin_class
    { echo '#include <unistd.h>' && sum_in_c mine 'for (int f = 3; f < 99; f++) write(f, "junk", 4);'; } >noisy.c
    exits 1 isalab check --reference total.c --load noisy.c class/ana/k.c --call 9
    matches "^FAIL .*noisy.c: at n = 9, wrote to a file that it had not opened"
    matches "^PASS .*k.c"
}

# As in a container whose kernel or whose own filter has no Landlock.
without_landlock() {
    [ -x no-landlock ] || cc -x c -o no-landlock - -lseccomp <<'END'
#include <errno.h>
#include <seccomp.h>
#include <unistd.h>
int main(int argc, char *argv[]) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), 444, 0);
    return seccomp_load(filter) || execv(argv[1], argv + 1);
}
END
    ./no-landlock "$@"
}

# It has a copy of the program, since it changes the modes of the kit's files for a while.
test_without_landlock_root_grades_as_a_user_who_cannot_read_the_reference() {
    [ "$(id -u)" = 0 ] || skip "this needs root"
    begin_class
    open=$(mktemp -d) && trap 'rm -rf "$open"' EXIT
    cp -r "$BUILD/isalab" "$BUILD/kit" total.c class "$open" && cd "$open" && chmod -R a+rX .
    echo "#include \"$open/total.c\"" | student includer k.c
    echo "#include \"$open/class/ana/k.c\"" | student copier k.c
    {
        refused reads_reference "open(\"$open/total.c\", O_RDONLY)"
        refused is_root 'getuid() ? -1 : 0'
        refused leaves_a_file "open(\"/tmp/isalab-test-$$\", O_CREAT | O_WRONLY, 0644)"
    } | student eve k.c
    chmod 700 .
    exits 1 without_landlock ./isalab grade class --reference total.c --out refused
    says "that user cannot read $open/kit"
    chmod 755 .
    exits 0 without_landlock ./isalab grade class --reference total.c --out marks --sizes 2^12 --runs 5
    equal "$(verdicts ana includer copier eve)" "PASS FAIL FAIL PASS+PASS+PASS"
    matches "^includer,.*Permission denied" marks/grades.csv
    ! grep -r secret marks || fail "the reference is in the feedback"
    equal "$(stat -c %a total.c class | xargs)" "644 755"
    exits 0 without_landlock ./isalab grade class/ana --reference total.c --gradescope results.json
    says '"passed"' results.json
}

/* The lists of system calls. A kernel may make only those that are listed. A compiler is a program that we
 * trust with a source that we do not, and is refused only a few. */
#include "platform/system_calls.h"

#include "base/alloc.h"
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

// clang-format off
/* Nothing here deletes a file, since one that is deleted and open would escape the limit on the scratch folder. */
#define FOR_FILES     "read write readv writev pread64 pwrite64 lseek ftruncate dup fstat newfstatat statx stat " \
                      "lstat statfs fstatfs access faccessat faccessat2 readlink readlinkat getcwd getdents64 "   \
                      "poll ppoll select pselect6 "
#define FOR_MEMORY    "brk munmap mprotect mremap madvise msync mincore mlock munlock mbind get_mempolicy "       \
                      "set_mempolicy "
#define FOR_THREADS   "futex set_robust_list set_tid_address rseq membarrier arch_prctl exit exit_group "         \
                      "sched_yield sched_getaffinity sched_setaffinity sched_getparam sched_getscheduler "        \
                      "sched_get_priority_max sched_get_priority_min "
#define FOR_SIGNALS   "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack "       \
                      "restart_syscall pause alarm setitimer timer_create timer_settime timer_delete nanosleep "  \
                      "clock_nanosleep "
#define FOR_QUESTIONS "clock_gettime clock_getres gettimeofday time times getrusage sysinfo uname getcpu "        \
                      "getrandom getrlimit getpid getppid gettid getuid geteuid getgid getegid"
/* CUDA does not start without a local socket. It looks for a server and a stale socket too, and is told of neither. */
#define FOR_CUDA      "mmap bind listen accept4 socketpair setsockopt getsockopt getsockname shutdown sendmsg "   \
                      "recvmsg pipe pipe2 eventfd2 epoll_create1 epoll_ctl epoll_wait epoll_pwait mkdir mkdirat " \
                      "timerfd_create timerfd_settime flock"
// clang-format on

typedef struct {
    const char *names; /* between spaces */
    uint32_t action;
    struct scmp_arg_cmp when; /* all zeros for always */
} rule;

#define ALLOW(names, ...)                                                                                    \
    {                                                                                                        \
        names, SCMP_ACT_ALLOW, {                                                                             \
            __VA_ARGS__                                                                                      \
        }                                                                                                    \
    }
#define REFUSE(names, error, ...)                                                                            \
    {                                                                                                        \
        names, SCMP_ACT_ERRNO(error), {                                                                      \
            __VA_ARGS__                                                                                      \
        }                                                                                                    \
    }
#define IS(argument, value) argument, SCMP_CMP_EQ, (scmp_datum_t)(value), 0
#define IS_NOT(argument, value) argument, SCMP_CMP_NE, (scmp_datum_t)(value), 0
#define HAS_BITS(argument, among, bits)                                                                      \
    argument, SCMP_CMP_MASKED_EQ, (scmp_datum_t)(among), (scmp_datum_t)(bits)

/* A call that this library or this instruction set does not know is left out. */
static bool add_rules(scmp_filter_ctx filter, const rule rules[], size_t count) {
    bool ok = true;
    for (const rule *r = rules; r < rules + count; r++) {
        char *names = new_text("%s", r->names);
        for (char *rest = names, *name; (name = strsep(&rest, " "));) {
            const int number = seccomp_syscall_resolve_name(name);
            ok = ok && (number < 0 ||
                        seccomp_rule_add_array(filter, r->action, number, r->when.op != 0, &r->when) == 0);
        }
        free(names);
    }
    return ok;
}

/* All that a student's grader starts is stopped as one process group. */
static bool restrict_a_compiler(scmp_filter_ctx filter) {
    const rule rules[] = {REFUSE("socket connect io_uring_setup truncate", EACCES, 0),
                          REFUSE("setsid setpgid", EPERM, 0)};
    return add_rules(filter, rules, COUNT_OF(rules));
}

/* Before Landlock's third version, a file could be truncated by opening it for reading. */
static bool allow_opening(scmp_filter_ctx filter, const char *name, unsigned flags, bool may_make_files) {
    const int refused = (O_TMPFILE & ~O_DIRECTORY) | (may_make_files ? 0 : O_CREAT);
    const rule rules[] = {ALLOW(name, HAS_BITS(flags, refused | O_TRUNC, 0)),
                          ALLOW(name, HAS_BITS(flags, refused | O_ACCMODE, O_WRONLY)),
                          ALLOW(name, HAS_BITS(flags, refused | O_ACCMODE, O_RDWR))};
    return add_rules(filter, rules, COUNT_OF(rules));
}

/* Memory that is shared or that grows down would not count against the limit on memory. clone3 keeps its
 * flags where a filter cannot see them; told that it does not exist, the C library uses clone. */
static bool restrict_a_kernel(scmp_filter_ctx filter, const call_filter *wanted) {
    const rule rules[] = {
        ALLOW(FOR_FILES FOR_MEMORY FOR_THREADS FOR_SIGNALS FOR_QUESTIONS, 0),
        ALLOW("execve", IS(0, wanted->program)),
        ALLOW("sendmsg recvmsg", IS(0, wanted->socket)),
        ALLOW(wanted->may_make_files ? "creat" : "", 0),
        ALLOW("close", IS_NOT(0, wanted->socket)),
        ALLOW("mmap", HAS_BITS(3, MAP_ANONYMOUS, 0)),
        ALLOW("mmap", HAS_BITS(3, MAP_SHARED | MAP_GROWSDOWN, 0)),
        ALLOW("clone", HAS_BITS(0, CLONE_THREAD, CLONE_THREAD)),
        ALLOW("kill tgkill", IS(0, getpid())),
        ALLOW("prlimit64", IS(0, 0)),
        ALLOW("prctl", IS(0, PR_SET_NAME)),
        ALLOW("prctl", IS(0, PR_SVE_GET_VL)),
        ALLOW("fcntl", 1, SCMP_CMP_LE, F_SETLKW, 0),
        ALLOW("fcntl", IS(1, F_GET_SEALS)),
    };
    const rule for_cuda[] = {ALLOW(FOR_CUDA, 0), ALLOW("socket", IS(0, AF_UNIX)),
                             REFUSE("connect unlink unlinkat", ENOENT, 0),
                             ALLOW("ioctl", 0, SCMP_CMP_GT, STDERR_FILENO, 0)};
    return add_rules(filter, rules, COUNT_OF(rules)) &&
           allow_opening(filter, "open", 1, wanted->may_make_files) &&
           allow_opening(filter, "openat", 2, wanted->may_make_files) &&
           (!wanted->uses_gpu || add_rules(filter, for_cuda, COUNT_OF(for_cuda)));
}

bool can_filter_system_calls(void) {
    enum { WITH_ITS_OWN_SYSTEM_CALL = 2 };
    return seccomp_api_get() >= WITH_ITS_OWN_SYSTEM_CALL;
}

/* Some systems switch off speculative loads in a process that has a filter, which would slow its kernels. */
bool filter_system_calls(const call_filter *wanted) {
    const bool is_a_kernel = wanted->calls == OF_A_KERNEL;
    scmp_filter_ctx filter = seccomp_init(is_a_kernel ? SCMP_ACT_ERRNO(ENOSYS) : SCMP_ACT_ALLOW);
    seccomp_attr_set(filter, SCMP_FLTATR_CTL_SSB, 1);
    const bool ok = filter && seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_TRAP) == 0 &&
                    (wanted->calls != OF_A_COMPILER || restrict_a_compiler(filter)) &&
                    (!is_a_kernel || restrict_a_kernel(filter, wanted)) && seccomp_load(filter) == 0;
    seccomp_release(filter);
    return ok;
}

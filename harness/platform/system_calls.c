#include "platform/system_calls.h"

#include "base/alloc.h"
#include <errno.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct {
    const char *name;
    unsigned error;
    struct scmp_arg_cmp when; /* all zeros for always */
} refusal;

/* A call that this library or this instruction set does not know is left out. */
static bool refuse(const refusal refusals[], size_t count) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    bool ok = filter && seccomp_attr_set(filter, SCMP_FLTATR_CTL_TSYNC, 1) == 0;
    for (const refusal *r = refusals; ok && r < refusals + count; r++) {
        int number = seccomp_syscall_resolve_name(r->name);
        ok = number < 0 ||
             seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(r->error), number, r->when.op != 0, &r->when) == 0;
    }
    ok = ok && seccomp_load(filter) == 0;
    seccomp_release(filter);
    return ok;
}

bool can_filter_system_calls(void) {
    enum { WITH_THREAD_SYNC = 2 };
    return seccomp_api_get() >= WITH_THREAD_SYNC;
}

/* CUDA does not start without a local socket. It looks for a server too, and is told that there is none. */
bool forbid_reaching_out(void) {
    const refusal refusals[] = {
        {"socket", EACCES, {0, SCMP_CMP_NE, AF_UNIX, 0}},
        {"sendto", EACCES, {4, SCMP_CMP_NE, 0, 0}},
        {"connect", .error = ENOENT},
        {"io_uring_setup", .error = ENOSYS},
        {"truncate", .error = EACCES},
        {"chown", .error = EPERM},
        {"lchown", .error = EPERM},
        {"fchownat", .error = EPERM},
        {"setsid", .error = EPERM}, /* all that a student's grader starts is stopped as one process group */
        {"setpgid", .error = EPERM},
    };
    return refuse(refusals, COUNT_OF(refusals));
}

/* clone3 keeps its flags where a filter cannot see them. Told that it does not exist, glibc uses clone. */
bool forbid_other_processes(void) {
    const struct scmp_arg_cmp to_another = {0, SCMP_CMP_NE, (scmp_datum_t)getpid(), 0};
    const refusal refusals[] = {
        {"clone", EAGAIN, {0, SCMP_CMP_MASKED_EQ, CLONE_THREAD, 0}},
        {"clone3", .error = ENOSYS},
        {"fork", .error = EAGAIN},
        {"vfork", .error = EAGAIN},
        {"execve", .error = EACCES},
        {"execveat", .error = EACCES},
        {"kill", EPERM, to_another},
        {"tgkill", EPERM, to_another},
        {"rt_sigqueueinfo", EPERM, to_another},
        {"rt_tgsigqueueinfo", EPERM, to_another},
        {"tkill", .error = EPERM},
        {"pidfd_send_signal", .error = EPERM},
        {"chmod", .error = EPERM},
        {"fchmodat", .error = EPERM},
    };
    return refuse(refusals, COUNT_OF(refusals));
}

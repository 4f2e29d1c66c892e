/* Confines a worker with Landlock, and for a class with limits and a filter of system calls too. */
#include "platform/confine.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/program.h"
#include "base/system.h"
#include "base/words.h"
#include "platform/cpu.h"
#include "platform/system_calls.h"
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* Landlock's interface, which the C library does not wrap and older kernel headers lack. The numbers are the
 * same on x86-64 and AArch64. */
enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446, ASK_VERSION = 1, PATH_BENEATH = 1 };
enum { EXECUTE = 1, READ_FILE = 1 << 2, READING = EXECUTE | READ_FILE | 1 << 3 };
enum { WRITE_FILE = 1 << 1, MAKE_OR_REMOVE = 0x1FF << 4, MOVE = 1 << 13, TRUNCATE = 1 << 14 };
typedef struct __attribute__((packed)) {
    uint64_t allowed;
    int32_t folder;
} path_rule;

static char scratch[PATH_MAX];
static struct {
    char own[PATH_MAX]; /* "" unless it is strict */
    const char *shared; /* see confine_may_read */
    size_t memory_bytes;
    bool is_in_force;
} strict;

/* Only an empty folder can be removed here, and it usually is. */
static void leave_no_folder(int number) {
    rmdir(scratch);
    raise(number);
}

static void watch_for_interrupts(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction old, action = {.sa_handler = leave_no_folder, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(signals[i], &action, NULL);
}

const char *scratch_open(void) {
    char *made = make_temporary_folder();
    snprintf(scratch, sizeof scratch, "%s", made ? made : "");
    free(made);
    watch_for_interrupts();
    return scratch[0] ? scratch : NULL;
}

void scratch_close(void) {
    remove_tree(scratch);
    scratch[0] = '\0';
}

static long landlock_version(void) {
    return syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
}

bool can_confine(void) {
    return landlock_version() > 0;
}

/* A file cannot have a folder's rights. */
static bool allow(long rules, const char *path, uint64_t rights) {
    struct stat facts = {0};
    int opened = open(path, O_PATH | O_CLOEXEC);
    bool ok = opened >= 0 && fstat(opened, &facts) == 0;
    path_rule rule = {S_ISDIR(facts.st_mode) ? rights : rights & (EXECUTE | READ_FILE | WRITE_FILE), opened};
    ok = ok && syscall(ADD_RULE, rules, PATH_BENEATH, &rule, 0) == 0;
    close(opened);
    return ok;
}

static void add_if_there(word_list *list, const char *folder, const char *name) {
    char *path = new_text("%s/%s", folder, name), *resolved = *path == '/' ? realpath(path, NULL) : NULL;
    if (resolved)
        append_owned(list, resolved);
    free(path);
}

/* A compiler on the PATH keeps its parts beside its own folder. All of its parent would be too much: that of
 * ~/bin is the grader's home. */
static word_list readable_paths(void) {
    static const char *const system[] = {"usr",
                                         "bin",
                                         "sbin",
                                         "lib",
                                         "lib64",
                                         "proc",
                                         "sys",
                                         "dev/null",
                                         "dev/zero",
                                         "dev/urandom",
                                         "dev/shm",
                                         "etc/ld.so.cache",
                                         "etc/ld.so.conf",
                                         "etc/ld.so.conf.d",
                                         "etc/alternatives"};
    static const char *const variables[] = {"PATH", "LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH"};
    static const char *const parts[] = {"../lib",
                                        "../lib64",
                                        "../libexec",
                                        "../include",
                                        "../nvvm",
                                        "../targets",
                                        "../x86_64-conda-linux-gnu",
                                        "../aarch64-conda-linux-gnu"};
    word_list list = {0};
    for (size_t i = 0; i < COUNT_OF(system); i++)
        add_if_there(&list, "", system[i]);
    add_if_there(&list, program_folder(), "kit");
    if (strict.shared)
        add_if_there(&list, strict.shared, ".");
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        char *folders = new_text("%s", value ? value : "");
        for (char *rest = folders, *folder; (folder = strsep(&rest, ":"));)
            for (size_t k = 0; *folder && k <= (i == 0 ? COUNT_OF(parts) : 0); k++)
                add_if_there(&list, folder, k ? parts[k - 1] : ".");
        free(folders);
    }
    return list;
}

text readable_folder_over(const char *path) {
    word_list list = readable_paths();
    text over = {""};
    for (size_t i = 0; i < list.count; i++)
        if (is_within(path, list.items[i]))
            over = text_of("%s", list.items[i]);
    word_list_free(&list);
    return over;
}

static bool allow_reading(long rules) {
    word_list list = readable_paths();
    for (size_t i = 0; i < list.count; i++)
        allow(rules, list.items[i], READING);
    word_list_free(&list);
    return allow(rules, strict.own, READING);
}

void confine_may_read(const char *folder) {
    strict.shared = folder;
}

void confine_strictly(const char *own, size_t memory_bytes) {
    if (!realpath(own, strict.own))
        strcpy(strict.own, "/dev/null"); // NOLINT(clang-analyzer-security.insecureAPI.strcpy)
    strict.memory_bytes = memory_bytes;
}

bool can_confine_strictly(void) {
    return can_confine() && can_filter_system_calls();
}

static void lower_limit(int resource, rlim_t most) {
    struct rlimit limit;
    getrlimit((__rlimit_resource_t)resource, &limit);
    limit.rlim_cur = limit.rlim_max = most < limit.rlim_cur ? most : limit.rlim_cur;
    setrlimit((__rlimit_resource_t)resource, &limit);
}

/* Not the whole address space, of which CUDA reserves far more than it uses. Threads' stacks count too. */
static bool bound_resources(void) {
    const size_t largest_file = (size_t)64 << 20, each_thread = (size_t)32 << 20;
    size_t in_use = system_number("/proc/self", "status", "VmData", 0) * 1024;
    lower_limit(RLIMIT_DATA, in_use + strict.memory_bytes + each_thread * (size_t)cpu_threads());
    lower_limit(RLIMIT_FSIZE, largest_file);
    return strict.is_in_force = forbid_reaching_out();
}

bool confine_to_this_process(void) {
    bool is_due = strict.is_in_force;
    strict.is_in_force = false;
    return !is_due || forbid_other_processes();
}

/* CUDA does not start unless it can write to its devices and under /proc. WSL has a device of its own. */
static bool allow_the_gpu(long rules, uint64_t rights) {
    if (access("/dev/nvidiactl", F_OK) != 0 && access("/dev/dxg", F_OK) != 0)
        return true;
    return allow(rules, "/dev", rights) && allow(rules, "/proc", rights);
}

bool confine_to_scratch(void) {
    long version = landlock_version();
    if (chdir(scratch) != 0 || setenv("TMPDIR", scratch, 1) != 0)
        return false;
    if (version <= 0)
        return true;
    uint64_t rights = WRITE_FILE | MAKE_OR_REMOVE | (version >= 2 ? MOVE : 0) |
                      (version >= 3 ? TRUNCATE : 0) | (strict.own[0] ? READING : 0);
    long rules = syscall(CREATE_RULESET, &rights, sizeof rights, 0);
    allow(rules, "/dev/shm", rights); /* LLVM's OpenMP aborts unless it can note itself there */
    bool ok = rules >= 0 && allow(rules, scratch, rights) && allow(rules, "/dev/null", WRITE_FILE) &&
              allow_the_gpu(rules, rights) && (!strict.own[0] || allow_reading(rules)) &&
              prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(RESTRICT_SELF, rules, 0) == 0 &&
              (!strict.own[0] || bound_resources());
    close((int)rules);
    return ok;
}

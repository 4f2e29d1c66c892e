/* Between fork and exec, a child gives up its environment, its descriptors, its privileges, most files and
 * most system calls, in that order. */
#include "platform/sandbox.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/program.h"
#include "platform/cpu.h"
#include "platform/stand_in_user.h"
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

sandbox_rules sandbox;

text inherited_path(int file) {
    return text_of("/proc/self/fd/%d", file);
}

static void add_copies(word_list *list, const word_list *words) {
    for (size_t i = 0; i < words->count; i++)
        append_owned(list, absolute_path(words->items[i]));
}

static word_list readable_by_all(void) {
    word_list list = system_paths();
    append_owned(&list, new_text("%s/kit", program_folder()));
    add_copies(&list, &sandbox.readable);
    return list;
}

text readable_folder_over(const char *path) {
    word_list list = readable_by_all();
    text over = {""};
    for (size_t i = 0; i < list.count; i++)
        if (is_within(path, list.items[i]))
            over = text_of("%s", list.items[i]);
    word_list_free(&list);
    return over;
}

word_list our_own_kernels(void) {
    word_list list = {0};
    append_owned(&list, new_text("%s", program_path()));
    append_owned(&list, new_text("%s/kit/ours", program_folder()));
    append_owned(&list, new_text("%s/kit/templates", program_folder()));
    return list;
}

/* CUDA does not start unless it can write to its devices, and name its threads. WSL has a device of its own.
 */
static void add_the_gpu(word_list *writable) {
    glob_t devices = {0};
    glob("/dev/{nvidia[!-]*,nvidia-uvm*,nvidia-caps/*,dxg}", GLOB_BRACE, NULL, &devices);
    for (size_t i = 0; i < devices.gl_pathc; i++)
        append_owned(writable, absolute_path(devices.gl_pathv[i]));
    append_owned(writable, new_text("/proc/%d", getpid()));
    globfree(&devices);
}

static bool restrict_files(const confined_program *p) {
    file_rules files = {.limits_reading = sandbox.is_strict};
    add_copies(&files.writable, &(word_list){(const char *[]){p->folder, "/dev/null"}, 2});
    if (p->filter.uses_gpu)
        add_the_gpu(&files.writable);
    if (sandbox.is_strict) {
        files.readable = readable_by_all();
        add_copies(&files.readable, &p->readable);
        add_copies(&files.hidden, &p->hidden);
    }
    const bool ok = landlock_restrict(&files);
    word_list_free(&files.writable);
    word_list_free(&files.readable);
    word_list_free(&files.hidden);
    return ok;
}

static void lower_limit(int resource, rlim_t most) {
    struct rlimit limit;
    getrlimit((__rlimit_resource_t)resource, &limit);
    limit.rlim_cur = limit.rlim_max = most < limit.rlim_cur ? most : limit.rlim_cur;
    setrlimit((__rlimit_resource_t)resource, &limit);
}

/* Root keeps the power to read any file, which it may need for the user's own. */
static void drop_privileges(void) {
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = {{0}};
    syscall(SYS_capget, &header, sets);
    const uint32_t kept = sets[0].permitted & (1u << CAP_DAC_OVERRIDE);
    memset(sets, 0, sizeof sets);
    sets[0].permitted = sets[0].effective = kept;
    syscall(SYS_capset, &header, sets);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
}

static bool confine(const confined_program *p) {
    if ((p->starts_there && chdir(p->folder) != 0) ||
        (sandbox.user && !become_stand_in(sandbox.user, p->folder)))
        return false;
    drop_privileges();
    if (has_landlock() && !restrict_files(p))
        return false;
    lower_limit(RLIMIT_FSIZE, p->largest_file);
    return true;
}

/* The limit is not on the whole address space, of which CUDA reserves far more than it uses. Threads' stacks
 * count too. */
static rlim_t most_memory(void) {
    const size_t each_thread = (size_t)32 << 20;
    return sandbox.is_on && sandbox.memory_bytes ? sandbox.memory_bytes + each_thread * (size_t)cpu_threads()
                                                 : RLIM_INFINITY;
}

static void keep_only_its_files(const confined_program *p) {
    enum {
        CLOSE_RANGE = 436,
        ON_EXEC = 4
    }; /* Linux has it from 5.11. Our own descriptors all close on exec. */
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO && p->output; stream++)
        dup2(p->output, stream);
    syscall(CLOSE_RANGE, STDERR_FILENO + 1, ~0u, ON_EXEC);
    for (size_t i = 0; i < p->file_count; i++)
        fcntl(p->files[i], F_SETFD, 0);
}

static word_list environment_of(const confined_program *p) {
    word_list list = {0};
    for (size_t i = 0; i < p->variables.count; i++)
        add_word(&list, p->variables.items[i]);
    append_owned(&list, new_text("TMPDIR=%s", p->folder));
    for (char **variable = environ; *variable; variable++)
        if (!starts_with(*variable, "TMPDIR=") && (!sandbox.is_on || list_matches(p->inherited, *variable)))
            add_word(&list, *variable);
    *APPEND(list.items, list.count) = NULL;
    return list;
}

/* It tells its parent why it could not, through a pipe that exec would have closed. */
_Noreturn static void become(const confined_program *p, pid_t parent, int complaints) {
    union {
        const char *const *given;
        char *const *wanted; /* for history's sake: execve changes none of them */
    } argv = {p->argv}, environment = {environment_of(p).items};
    call_filter filter = sandbox.is_on ? p->filter : (call_filter){.calls = ANY_CALL};
    const rlim_t memory = most_memory();
    filter.program = p->argv[0];
    filter.may_make_files = !sandbox.user;
    if (p->leads_a_group)
        setpgid(0, 0);
    keep_only_its_files(p);
    const bool is_confined = (!sandbox.is_on || confine(p)) && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
                             getppid() == parent &&
                             (!can_filter_system_calls() || filter_system_calls(&filter));
    lower_limit(RLIMIT_DATA, memory); /* comes last, since this copy of the judge may be over it already */
    if (is_confined)
        execve(p->argv[0], argv.wanted, environment.wanted);
    if (is_confined)
        dprintf(complaints, "could not run %s (%s)", p->argv[0], strerror(errno));
    else
        dprintf(complaints, "could not be confined (%s); --unconfined does without", strerror(errno));
    _exit(EXIT_FAILURE);
}

pid_t sandbox_start(const confined_program *program, text *why) {
    int complaints[2] = {-1, -1};
    fflush(NULL);
    const pid_t parent = getpid(), child = pipe2(complaints, O_CLOEXEC) == 0 ? fork() : -1;
    if (child == 0)
        become(program, parent, complaints[1]);
    *why = text_of("could not start a process (%s)", strerror(errno));
    close(complaints[1]);
    char *complaint = read_stream(fdopen(complaints[0], "r"), NULL);
    const bool has_failed = child > 0 && complaint && *complaint;
    if (has_failed) {
        *why = text_of("%s", complaint);
        waitpid(child, NULL, 0);
    }
    free(complaint);
    return has_failed ? -1 : child;
}

void sandbox_this_worker(void) {
    file_rules files = {.limits_reading = sandbox.is_strict, .readable = readable_by_all()};
    if (sandbox.is_on && has_landlock())
        landlock_restrict(&files);
    word_list_free(&files.readable);
}

/* Starts a runner in the sandbox, talks to it, and finds out how it died. Nothing that it says is trusted: a
 * kernel can write to the socket too. */
#include "calling/runner.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/program.h"
#include "calling/emulator.h"
#include "platform/clock.h"
#include "platform/sandbox.h"
#include "platform/scratch.h"
#include "platform/team.h"
#include "platform/worker.h"
#include "runner/kernels.h"
#include "runner/wire.h"
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SECONDS_FOR_GDB = 30 };

static runner *newest;

/* kit/kernel.gdb stops in this function, to follow the runner that is about to start. */
void isalab_before_runner(void);
__attribute__((noinline)) void isalab_before_runner(void) {
    __asm__ volatile("" ::: "memory");
}

/* kit/kernel.gdb sets the variable. */
static bool is_under_gdb(void) {
    return worker_is_here() && getenv("ISALAB_UNDER_GDB");
}

/* A suspended process leads a group of its own. In ours, it would be woken along with the rest after Ctrl-Z,
 * and would bring SIGHUP on all of them when their shell has gone. */
static pid_t start_process(const runner *r, int its_socket, text *why) {
    const size_t largest_file = (size_t)64 << 20, largest_log = (size_t)2 << 30;
    const runner_setting *s = &r->setting;
    const bool is_debugged = is_under_gdb();
    const int files[] = {its_socket, r->spare_file, s->library, emulated_runner()};
    word_list words = {0}, variables = {0};
    if (is_emulated(s->isa))
        emulator_command(&words, &variables, r, is_debugged);
    else
        append_owned(&words,
                     new_text("%s/kit/runner%s", program_folder(), s->is_simulated ? "-simulated" : ""));
    if (s->is_simulated) /* a library such as cuBLAS has a runtime of its own, which must not find a real GPU
                          */
        append_owned(&variables, new_text("CUDA_VISIBLE_DEVICES="));
    append_owned(&words, new_text("%d", its_socket));
    append_owned(&words, new_text("%d", r->spare_file));
    *APPEND(words.items, words.count) = NULL;
    confined_program program = {
        words.items,
        r->folder,
        .starts_there = true,
        .inherited = s->uses_gpu ? "LD_LIBRARY_PATH=*,CUDA_*,NVIDIA_*" : "LD_LIBRARY_PATH=*",
        .variables = variables,
        .files = files,
        .file_count = COUNT_OF(files) - !is_emulated(s->isa),
        .largest_file = s->logs_steps ? largest_log : largest_file,
        .leads_a_group = s->takes_turns,
        .hidden = s->is_trusted ? (word_list){0} : our_own_kernels(),
        .filter = {is_debugged ? ANY_CALL : OF_A_KERNEL, .socket = its_socket, s->uses_gpu}};
    if (is_debugged && !is_emulated(s->isa))
        isalab_before_runner();
    const pid_t process = sandbox_start(&program, why);
    if (is_debugged && is_emulated(s->isa) && process > 0)
        hand_emulator_to_debugger(r);
    word_list_free(&program.hidden);
    word_list_free(&variables);
    word_list_free(&words);
    return process;
}

/* The judge runs objdump on the object that a runner names. So that must be its library, or one of the
 * system's. */
static bool vet_object(const runner *r, text *object) {
    int descriptor = 0;
    object->s[sizeof object->s - 1] = '\0';
    if (sscanf(object->s, "/proc/%*d/fd/%d", &descriptor) == 1) {
        *object = descriptor == r->setting.library ? memory_path(descriptor) : (text){""};
        return object->s[0];
    }
    char *named = new_text("%s%s", is_emulated(r->setting.isa) ? emulated_root() : "", object->s);
    char *path = *object->s == '/' ? realpath(named, NULL) : NULL;
    *object = text_of(
        "%s",
        path && list_matches("*/lib*.so*,*/ld-*.so*", path) && readable_folder_over(path).s[0] ? path : "");
    free(path);
    free(named);
    return object->s[0];
}

static bool is_a_signal(int number) {
    return number > 0 && number < NSIG;
}

/* `word` is what it has sent in place of a reply, or 0. */
_Noreturn static void end_with(runner *r, int word) {
    crash seen = {0};
    int status = 0;
    if (word == WIRE_CRASH && wire_receive(r->socket, &seen, sizeof seen, NULL) && is_a_signal(seen.signal))
        vet_object(r, &seen.object);
    else if (word)
        worker_abandon("wrote to a file that it had not opened");
    waitpid(r->process, &status, 0);
    if (!sandbox.is_on)
        remove_tree(r->folder);
    if (is_under_gdb()) { /* the user has seen how it ended, or has ended it */
        scratch_close();
        _exit(EXIT_FAILURE);
    }
    worker_end_with(status, &seen);
}

static void suspend(runner *r) {
    siginfo_t seen = {0};
    kill(r->process, SIGSTOP);
    while (waitid(P_PID, (id_t)r->process, &seen, WSTOPPED | WEXITED | WNOWAIT) != 0 && errno == EINTR)
        continue;
}

static bool send_message(const runner *r, const runner_message *m) {
    const runner_message header = {m->kind, .request_bytes = m->request_bytes, .reply_bytes = m->reply_bytes,
                                   .data_bytes = m->data_bytes};
    struct iovec parts[] = {wire_part(&header, sizeof header), wire_part(m->request, m->request_bytes),
                            wire_part(m->data, m->data_bytes)};
    return wire_send(r->socket, parts, COUNT_OF(parts), m->file);
}

/* Returns WIRE_REPLY if all went well. A runner that has gone may have left word of its crash. */
static int exchange(runner *r, const runner_message *m) {
    int word = 0;
    const double start = clock_now();
    worker_waits_for(r->process);
    if (r->setting.takes_turns)
        kill(r->process, SIGCONT);
    if (send_message(r, m) && !m->reply_bytes)
        return WIRE_REPLY;
    wire_await(r->socket);
    if (wire_receive(r->socket, &word, sizeof word, NULL) && word == WIRE_REPLY &&
        !wire_receive(r->socket, m->reply, m->reply_bytes, NULL))
        word = 0;
    r->asked_at = start;
    r->answered_at = clock_now();
    return word;
}

void ask(runner *r, const runner_message *m) {
    if (!r) {
        if (m->reply_bytes)
            memset(m->reply, 0, m->reply_bytes);
        serve(m);
        return;
    }
    char done;
    runner_message awaited = *m;
    if (r->setting.takes_turns && !m->reply_bytes)
        awaited.reply = &done, awaited.reply_bytes = sizeof done;
    const int word = exchange(r, &awaited);
    if (word != WIRE_REPLY)
        end_with(r, word);
    if (r->setting.takes_turns)
        suspend(r);
    worker_waits_for(0);
}

runner *runner_start(runner_setting setting) {
    runner *r = allocate(1, sizeof *r);
    int ends[2];
    text why;
    char greeting;
    *r = (runner){setting, .spare_file = memory_file(), .folder = scratch_for_a_program(), .older = newest};
    newest = r;
    if (!r->folder || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        worker_give_up(text_of("could not %s (%s)", r->folder ? "open a socket" : "make a folder in TMPDIR",
                               strerror(errno))
                           .s);
    r->socket = ends[0];
    if ((r->process = start_process(r, ends[1], &why)) < 0)
        worker_give_up(why.s);
    close(ends[1]);
    alarm(is_under_gdb() ? SECONDS_FOR_GDB
                         : 0); /* an emulator would wait for ever for a gdb that cannot debug it */
    if (exchange(r, &(runner_message){SAY_HELLO, REPLY(&greeting)}) != WIRE_REPLY)
        worker_give_up(
            text_of("could not start its runner%s", is_emulated(setting.isa) ? " under qemu" : "").s);
    alarm(0);
    return r;
}

void runner_share_a_core(runner *r) {
    cpu_set_t one;
    const int core = sched_getcpu();
    if (core < 0)
        return;
    CPU_ZERO(&one);
    CPU_SET((size_t)core, &one);
    sched_setaffinity(0, sizeof one, &one);
    sched_setaffinity(r->process, sizeof one, &one);
    r->shares_a_core = true;
}

/* It is given a moment to end by itself, so that it can flush what it has printed or a profiler has gathered.
 */
void runner_stop(runner *r) {
    const int patience_ms = sandbox.is_on ? 1000 : 60000;
    if (!r)
        return;
    runner **link = &newest;
    while (*link != r)
        link = &(*link)->older;
    *link = r->older;
    shutdown(r->socket, SHUT_WR);
    if (!r->setting.takes_turns)
        poll(&(struct pollfd){r->socket, .events = POLLIN}, 1, patience_ms);
    kill(r->process, SIGKILL);
    waitpid(r->process, NULL, 0);
    worker_waits_for(0);
    if (r->shares_a_core)
        team_stop();
    close(r->socket);
    close(r->spare_file);
    pages_unmap(&r->staging);
    remove_tree(r->folder);
    free(r->folder);
    free(r->views);
    free(r);
}

pages view_of_pages(runner *r, const pages *own, bool is_filled) {
    if (!r || !own->start)
        return *own;
    for (const struct view *x = r->views; x < r->views + r->view_count; x++)
        if (x->start == own->start)
            return x->theirs;
    pages theirs;
    ask(r, &(runner_message){MAP_PAGES, own->file, REQUEST((&(pages_request){own->bytes, is_filled})),
                             REPLY(&theirs)});
    if (!theirs.start)
        worker_abandon("has left no room for its arrays");
    *APPEND(r->views, r->view_count) = (struct view){own->start, theirs};
    return theirs;
}

void unmap_everywhere(pages *own) {
    for (runner *r = newest; r; r = r->older)
        for (size_t i = 0; i < r->view_count; i++)
            if (r->views[i].start == own->start) {
                ask(r, &(runner_message){UNMAP_PAGES, REQUEST(&r->views[i].theirs)});
                r->views[i] = r->views[--r->view_count];
            }
    pages_unmap(own);
}

bool runner_locate(runner *r, uintptr_t address, text *object, uintptr_t *offset) {
    code_place place = {0};
    ask(r, &(runner_message){LOCATE_CODE, REQUEST(&address), REPLY(&place)});
    *object = place.object;
    *offset = place.offset;
    return r ? vet_object(r, object) : object->s[0];
}

double runner_cpu_seconds(const runner *r) {
    clockid_t clock;
    struct timespec used = {0};
    if (clock_getcpuclockid(r->process, &clock) == 0)
        clock_gettime(clock, &used);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

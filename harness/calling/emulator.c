/* Has kit/build-runner cross-compile a runner, words qemu's command line, and reads qemu's log. */
#include "calling/emulator.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/program.h"
#include "platform/sandbox.h"
#include <stdlib.h>
#include <unistd.h>

static int program;
static char *qemu, *root;

/* The script's last two lines are qemu's path and the root; or its last is an error. */
static bool run_script(const instruction_set *arch, const char *output, error *e) {
    bool ok;
    char *script = new_text("%s/kit/build-runner", program_folder());
    char *said = program_output((const char *[]){script, arch->name, output, NULL}, &ok);
    const char *last = "", *before = "";
    for (char *rest = said, *line; (line = strsep(&rest, "\n"));)
        if (*line)
            before = last, last = line;
    if (ok && output) {
        qemu = new_text("%s", before);
        root = new_text("%s", last);
    }
    ok = ok || FAILED(e, "%s", last);
    free(said);
    free(script);
    return ok;
}

bool has_tools_for(const instruction_set *arch, error *e) {
    return run_script(arch, NULL, e);
}

bool emulator_open(const instruction_set *arch, error *e) {
    return run_script(arch, memory_path(program = memory_file()).s, e);
}

int emulated_runner(void) {
    return program;
}

const char *emulated_root(void) {
    return root;
}

int emulated_vector_bits(const runner_setting *setting) {
    return setting->vector_bits ? setting->vector_bits : setting->isa->vector_lengths[0];
}

static char *debuggers_socket(const runner *r) {
    return new_text("%s/gdb", r->folder);
}

/* Every option of qemu has a variable. That for single steps changed its name in qemu 8.1. */
void emulator_command(word_list *words, word_list *variables, const runner *r, bool is_debugged) {
    append_owned(words, new_text("%s", qemu));
    append_owned(words, new_text("%s", inherited_path(program).s));
    append_owned(variables, new_text("QEMU_LD_PREFIX=%s", root));
    append_owned(
        variables,
        new_text("QEMU_CPU=%s",
                 r->setting.isa->emulated_cpu(emulated_vector_bits(&r->setting), r->setting.is_forgiving).s));
    if (r->setting.logs_steps) {
        append_owned(variables, new_text("QEMU_SINGLESTEP=1"));
        append_owned(variables, new_text("QEMU_ONE_INSN_PER_TB=1"));
        append_owned(variables, new_text("QEMU_LOG=exec,nochain"));
        append_owned(variables, new_text("QEMU_LOG_FILENAME=%s", inherited_path(r->spare_file).s));
    }
    if (is_debugged) {
        char *socket = debuggers_socket(r);
        append_owned(variables, new_text("QEMU_GDB=%s", socket));
        free(socket);
    }
}

/* kit/kernel.gdb stops in this function, and reads these. */
const char *volatile isalab_emulated_paths[3];
void isalab_emulator_waits(void);
__attribute__((noinline)) void isalab_emulator_waits(void) {
    __asm__ volatile("" ::: "memory");
}

void hand_emulator_to_debugger(const runner *r) {
    enum { TRIES = 1000, PAUSE_MICROSECONDS = 10000 };
    char *socket = debuggers_socket(r);
    const text runners = memory_path(program);
    const char *const paths[] = {socket, root, runners.s};
    for (int try = 0; try < TRIES && access(socket, F_OK) != 0; try++)
        usleep(PAUSE_MICROSECONDS);
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        isalab_emulated_paths[i] = paths[i];
    isalab_emulator_waits();
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        isalab_emulated_paths[i] = NULL;
    free(socket);
}

off_t end_of_log(const runner *r) {
    return lseek(r->spare_file, 0, SEEK_END);
}

/* A line is "Trace 0: 0x7f00 [00000000/0000005500001234/00000001/ff000201]", with the address second. The
 * call has ended at the instruction after the one that made it. */
size_t read_logged_call(const runner *r, off_t from, uintptr_t entry, traced_step steps[], size_t most,
                        bool *is_whole) {
    enum { LONGEST_CALL_INSTRUCTION = 8 };
    FILE *log = fopen(memory_path(r->spare_file).s, "re");
    uintptr_t caller = 0;
    size_t count = 0;
    *is_whole = false;
    if (!log)
        return 0;
    fseeko(log, from, SEEK_SET);
    for (text line; count < most && !*is_whole && fgets(line.s, sizeof line.s, log);) {
        const char *slash = strchr(line.s, '/');
        const uintptr_t pc = slash ? strtoul(slash + 1, NULL, 16) : 0;
        *is_whole = count && pc - caller - 1 < LONGEST_CALL_INSTRUCTION;
        if (!count && pc != entry)
            caller = pc;
        else if (pc && !*is_whole && (!count || steps[count - 1].pc != pc))
            steps[count++].pc = pc;
    }
    fclose(log);
    return count;
}

/* Opens a kernel, and calls the options of its VARIANT line. */
#include "calling/kernel.h"

#include "base/alloc.h"
#include "base/program.h"
#include "calling/device.h"
#include "platform/cpu.h"
#include "platform/team.h"
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static bool is_granted(runner *r, runner_message m, text *words) {
    permission given;
    m.reply = &given;
    m.reply_bytes = sizeof given;
    ask(r, &m);
    *words = text_of("%.*s", (int)sizeof given.words.s - 1, given.words.s);
    return given.is_granted;
}

static bool option_grants(const open_kernel *k, option_request *request, text *words) {
    request->declared = k->handle.declared;
    return is_granted(k->runner, (runner_message){CALL_OPTION, REQUEST(request)}, words);
}

text lack_of_flags(const instruction_set *arch, const char *flags) {
    text list = text_of("%s", flags);
    for (char *rest = list.s, *flag; (flag = strsep(&rest, " ,"));)
        if (*flag && !(is_emulated(arch) ? list_matches(arch->emulated_flags, flag) : cpu_has(flag)))
            return text_of("%s lacks %s", is_emulated(arch) ? "the emulated CPU" : "this CPU", flag);
    return (text){""};
}

bool open_in_a_runner(runner **r, runner_setting setting, bool is_win64, text *why) {
    text complaint;
    *r = runner_start(setting);
    if (!is_emulated(setting.isa))
        ask(*r, &(runner_message){USE_CORES, REQUEST(team_cores())});
    if (is_granted(*r,
                   (runner_message){OPEN_LIBRARY, REQUEST((&(library_request){setting.library, is_win64}))},
                   &complaint))
        return true;
    *why = text_of("did not load: %s", complaint.s);
    return false;
}

static bool open_loaded(open_kernel *k, runner_setting setting, text *why) {
    const variant *v = k->variant;
    const linked_code *code = setting.is_simulated ? &v->file->simulated : &v->file->real;
    const kernel_request request = {(size_t)(v->declared - v->file->declarations),
                                    .offset = v->file->function ? code->address : 0};
    setting.library = code->library;
    setting.uses_gpu = v->on_gpu && !setting.is_simulated;
    setting.takes_turns = setting.takes_turns && !v->on_gpu;
    if (!open_in_a_runner(&k->runner, setting, same(v->abi->name, "win64"), why))
        return false;
    ask(k->runner, &(runner_message){FIND_KERNEL, REQUEST(&request), REPLY(&k->handle)});
    return true;
}

/* This program has the real CUDA runtime. So for the simulator, our own kernels are in a library too. */
static bool open_built_in_for_simulator(open_kernel *k, runner_setting setting, text *why) {
    const variant *v = k->variant;
    const kernel_request request = {
        .names = text_of("%s %s %s", v->declared->workload, v->declared->type, v->declared->name)};
    char *path = new_text("%s/kit/ours/cuda.so", program_folder());
    setting.library = open(path, O_RDONLY | O_CLOEXEC);
    setting.takes_turns = false;
    setting.is_trusted = true;
    free(path);
    k->handle.declared = NULL;
    *why = text_of("the simulator has no code for it");
    if (setting.library > 0 && open_in_a_runner(&k->runner, setting, false, why))
        ask(k->runner, &(runner_message){FIND_KERNEL, REQUEST(&request), REPLY(&k->handle)});
    close(setting.library);
    return k->handle.declared;
}

static bool open_gpu(open_kernel *k, text *why) {
    const gpu_reply opened = gpu_ask(k->runner, (gpu_command){.verb = GPU_OPEN});
    k->result_slots = opened.memory;
    k->l2_bytes = opened.bytes;
    k->lacks_gpu = !opened.ok;
    *why = opened.why;
    return opened.ok;
}

static bool open_its_library(const open_kernel *k, text *note) {
    if (!k->variant->declared->library || option_grants(k, &(option_request){.option = LIBRARY_OPTION}, note))
        return true;
    if (is_simulated(k))
        *note = text_of("the simulator cannot run it: %s", note->s);
    return false;
}

bool kernel_open(open_kernel *k, const variant *v, runner_setting setting, text *note) {
    *k = (open_kernel){v, .handle = {v->declared, v->declared->entry}};
    *note = lack_of_flags(v->isa, v->declared->cpu_flags);
    setting.isa = v->isa;
    setting.is_simulated = setting.is_simulated && v->on_gpu;
    if (setting.is_simulated && !can_be_simulated(v))
        *note = text_of("the simulator has no code for it");
    return !note->s[0] &&
           (v->file ? open_loaded(k, setting, note)
                    : !setting.is_simulated || open_built_in_for_simulator(k, setting, note)) &&
           (!v->on_gpu || open_gpu(k, note)) && open_its_library(k, note);
}

void kernel_close(open_kernel *k) {
    runner_stop(k->runner);
    k->runner = NULL;
}

bool kernel_use_threads(const open_kernel *k, int count, int openmp_count, text *why) {
    return option_grants(k, &(option_request){.option = THREADS_OPTION, count, openmp_count}, why);
}

static bool takes_its_shape(const open_kernel *k, const problem *p, text *why) {
    option_request request = {.option = TAKES_OPTION};
    p->workload->problems->shape_for_option(p, request.shape);
    if (option_grants(k, &request, &(text){""}))
        return true;
    *why = text_of(NOT_ITS_SHAPE);
    return false;
}

bool kernel_takes(const open_kernel *k, const problem *p, text *why) {
    const isalab_variant *d = k->variant->declared;
    const problem_hooks *hooks = p->workload->problems;
    if ((hooks->takes && !hooks->takes(p, why)) ||
        (d->takes && hooks->shape_for_option && !takes_its_shape(k, p, why)))
        return false;
    if (d->largest <= 0 || p->n <= (size_t)d->largest)
        return true;
    *why = text_of("it takes at most %ld elements", d->largest);
    return false;
}

/* Chooses the instruction set, and readies its emulator. */
#include "cli/isa_option.h"

#include "base/alloc.h"
#include "base/program.h"
#include "calling/emulator.h"
#include "runner/kernels.h"
#include <glob.h>
#include <stdlib.h>

bool read_isa(load_options *load, const char *given[], command_id command, error *e) {
    if (!(load->isa = given[ISA_FLAG] ? isa_named(given[ISA_FLAG]) : host_isa()))
        return BAD_INPUT(e, "--isa '%s': expected %s", given[ISA_FLAG], isa_names().s);
    if (is_emulated(load->isa) && (command == RUN || (command == GRADE && given[SIZES])))
        return BAD_INPUT(
            e, "--isa %s is emulated on this %s machine, and an emulator's times say nothing of a CPU's. %s",
            load->isa->name, host_isa()->title,
            command == RUN ? "Use check, or explain for counts of instructions"
                           : "Leave out the sizes, and any points for speed");
    return true;
}

static bool load_our_kernels(load_options *load, error *e) {
    static glob_t found;
    char *pattern = new_text("%s/kit/ours/isa/%s/*", program_folder(), load->isa->name);
    if (!load->reference.given)
        glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        add_word(&load->paths, found.gl_pathv[i]);
    free(pattern);
    return found.gl_pathc ||
           BAD_INPUT(e, "--isa %s needs a kernel to work on: give --load FILE", load->isa->name);
}

bool prepare_emulation(load_options *load, command_id command, error *e) {
    if (!is_emulated(load->isa) || command == NEW)
        return true;
    declarations_forget();
    return (load->paths.count || command == GRADE || load_our_kernels(load, e)) &&
           emulator_open(load->isa, e);
}

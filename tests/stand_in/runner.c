/* Gives loaded kernels a runner that is on the stand-in's runtime too, with the variables that steer that. */
#include "base/alloc.h"
#include "base/files.h"
#include "base/program.h"
#include "platform/sandbox.h"
#include <stdlib.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses these names
pid_t __real_sandbox_start(const confined_program *program, text *why);
pid_t __wrap_sandbox_start(const confined_program *program, text *why);

pid_t __wrap_sandbox_start(const confined_program *program, text *why) {
    if (!same(file_name(program->argv[0]), "runner"))
        return __real_sandbox_start(program, why);
    char *path = new_text("%s/runner-stand-in", program_folder());
    const char *argv[] = {path, program->argv[1], program->argv[2], NULL};
    confined_program changed = *program;
    changed.argv = argv;
    changed.inherited = NULL;
    changed.readable = (word_list){argv, 1};
    const pid_t process = __real_sandbox_start(&changed, why);
    free(path);
    return process;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

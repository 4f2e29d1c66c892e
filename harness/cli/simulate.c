/* The command simulate: this process becomes kit/simulate, which builds a whole CUDA program and runs it. */
#include "cli/commands.h"

#include "base/alloc.h"
#include "base/program.h"
#include "load/build.h"
#include "load/source.h"
#include <errno.h>
#include <unistd.h>

static bool is_for_nvcc(const char *path) {
    return same(language_of(path), "cuda") || same(language_of(path), "c");
}

/* The operands are the sources, and then the program's own arguments. */
bool command_simulate(const options *o, error *e) {
    size_t sources = 0;
    error why;
    for (; sources < o->folder_count && is_for_nvcc(o->folders[sources]); sources++)
        if (!is_readable(o->folders[sources], &why) || !is_text_file(o->folders[sources], &why))
            return BAD_INPUT(e, "%s %s", o->folders[sources], why.text);
    if (!sources)
        return BAD_INPUT(e, "name a .cu file that has a main, as in 'isalab simulate hw.cu', and then any "
                            "arguments for it");
    word_list words = {0};
    const char *script = append_owned(&words, new_text("%s/kit/simulate", program_folder()));
    append_owned(&words, new_text("%zu", sources));
    for (size_t i = 0; i < o->folder_count; i++)
        if (i != sources || !same(o->folders[i], "--"))
            append_owned(&words, new_text("%s", o->folders[i]));
    *APPEND(words.items, words.count) = NULL;
    const union {
        const char **given;
        char **wanted; /* execv changes none of them, but its prototype is older than const */
    } argv = {words.items};
    // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): it cannot see through a union
    execv(script, argv.wanted);
    error_set(e, EXIT_FAILED, "cannot run %s: %s", script, strerror(errno));
    word_list_free(&words);
    return false;
}

/* The programs and files that isalab uses. Each is tried in the way that it is used. */
#include "doctor/findings.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/program.h"
#include "calling/emulator.h"
#include "load/build.h"
#include "platform/landlock.h"
#include <stdlib.h>

/* Without `if_fine`, it shows what the program printed. */
static void try_program(findings *f, finding_kind if_not, const char *topic, const char *const argv[],
                        const char *if_fine, const char *remedy) {
    bool ok;
    char *output = program_output(argv, &ok);
    add_finding(f, ok ? FINE : if_not, topic, ok && if_fine ? if_fine : output + strspn(output, "\n"),
                remedy);
    free(output);
}

static void try_loading(findings *f, const char *ending, const char *remedy) {
    text why;
    const bool works = tools_work_for(ending, &(load_options){0}, &why);
    add_finding(f, works ? FINE : ABSENT, text_of("--load of %s files", ending).s,
                works ? "they build" : why.s, remedy);
}

static void try_emulating(findings *f, const instruction_set *arch) {
    error why;
    const bool works = has_tools_for(arch, &why);
    add_finding(f, works ? FINE : ABSENT, text_of("--isa %s", arch->name).s,
                works ? "its compiler and its qemu are here" : "a tool is missing", why.text);
}

void find_tools(findings *f) {
    static const char *const GNUPLOT_TEST =
        "print 'version ' . sprintf('%.1f', GPVAL_VERSION) . (strstrt(GPVAL_TERMINALS, 'pngcairo') ? '' : ', "
        "without pngcairo'); exit status (GPVAL_VERSION < 5.4 || !strstrt(GPVAL_TERMINALS, 'pngcairo'))";
    bool is_whole =
        file_exists(program_folder(), "plots/common.gp") && file_exists(program_folder(), "kit/compile-file");
    add_finding(f, is_whole ? FINE : MISSING, "plots/ and kit/ beside the program", program_folder(),
                "the program cannot be copied alone; use make install, or a symbolic link");
    try_program(
        f, MISSING, "gnuplot", (const char *[]){"gnuplot", "-e", GNUPLOT_TEST, NULL}, NULL,
        "reports need 5.4 or later, with pngcairo: install gnuplot-nox, or report on another machine");
    if (is_whole) {
        try_loading(f, host_isa()->assembly, "install nasm, binutils and the C compiler that built isalab");
        try_loading(f, ".c", "install binutils and the C compiler that built isalab");
        try_loading(f, ".cu",
                    "run make nvcc, which fetches NVIDIA's compiler with no root; CUDA is then checked even "
                    "with no GPU");
        for (size_t i = 0; isa_at(i); i++)
            if (is_emulated(isa_at(i)))
                try_emulating(f, isa_at(i));
    }
    add_finding(f, has_landlock() ? FINE : ABSENT, "Landlock",
                has_landlock() ? "loaded code can write only in a scratch folder" : "this kernel has none",
                "loaded code can write wherever you can; Linux has Landlock from 5.13");
    try_program(f, ABSENT, "gdb", (const char *[]){"gdb", "--version", NULL}, NULL,
                "install gdb, to step through a kernel that fails");
}

#include "base/program.h"

#include "base/alloc.h"
#include "base/error.h"
#include "base/files.h"
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

_Noreturn static void give_up(const char *what) {
    fprintf(stderr, "isalab: cannot %s: %s\n", what, strerror(errno));
    exit(EXIT_FAILED);
}

const char *program_path(void) {
    static char *path;
    if (!path && !(path = realpath("/proc/self/exe", NULL)))
        give_up("find the program's own file");
    return path;
}

const char *program_folder(void) {
    static char *folder;
    if (!folder)
        folder = dirname(new_text("%s", program_path()));
    return folder;
}

char *program_output(const char *const argv[], bool *succeeded) {
    int ends[2], status = -1;
    if (pipe2(ends, O_CLOEXEC) != 0)
        give_up("open a pipe");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    union {
        const char *const *given;
        char *const *wanted; /* for history's sake: posix_spawn changes none of them */
    } words = {argv};
    pid_t child;
    int failure = posix_spawnp(&child, argv[0], &actions, NULL, words.wanted, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    char *output = read_stream(fdopen(ends[0], "r"), NULL);
    if (!failure)
        waitpid(child, &status, 0);
    *succeeded = status == 0;
    if (output && !failure)
        return output;
    free(output);
    return new_text("cannot run %s: %s\n", argv[0], strerror(failure ? failure : errno));
}

int memory_file(void) {
    int file = memfd_create("isalab", MFD_CLOEXEC);
    if (file < 0)
        give_up("make a file in memory");
    return file;
}

text memory_path(int file) {
    return text_of("/proc/%d/fd/%d", getpid(), file);
}

void write_shell_word(FILE *out, const char *word) {
    const char *quote = strpbrk(word, " \t\n\"'`$\\*?[]{}()<>|&;#~!") ? "'" : "";
    fprintf(out, " %s", quote);
    for (const char *c = word; *c; c++)
        fputs(*c == '\'' ? "'\\''" : (char[]){*c, '\0'}, out);
    fputs(quote, out);
}

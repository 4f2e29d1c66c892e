/* Turns lists of paths into Landlock's rules. */
#include "platform/landlock.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/text.h"
#include "build_info.h"
#include <dirent.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/prctl.h>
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

static long landlock_version(void) {
    return syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
}

bool has_landlock(void) {
    return landlock_version() > 0;
}

/* A file cannot have a folder's rights. A rule for a link gives none to what it points to. */
static void allow(long rules, const char *path, uint64_t rights) {
    struct stat facts = {0};
    const int opened = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    if (fstat(opened, &facts) != 0)
        return;
    const path_rule rule = {
        S_ISDIR(facts.st_mode) ? rights : rights & (EXECUTE | READ_FILE | WRITE_FILE | TRUNCATE), opened};
    syscall(ADD_RULE, rules, PATH_BENEATH, &rule, 0);
    close(opened);
}

/* Landlock can only allow. So a folder that holds something hidden is allowed an entry at a time. */
// NOLINTNEXTLINE(misc-no-recursion): once for each folder of a hidden path
static void allow_reading(long rules, const char *path, const word_list *hidden) {
    bool holds_any = false;
    for (size_t i = 0; i < hidden->count; i++)
        holds_any = holds_any || is_within(hidden->items[i], path);
    if (!holds_any)
        allow(rules, path, READING);
    DIR *folder = holds_any && !has_word(hidden, path) ? opendir(path) : NULL;
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char *inner = new_text("%s/%s", same(path, "/") ? "" : path, entry->d_name);
        if (!same(entry->d_name, ".") && !same(entry->d_name, ".."))
            allow_reading(rules, inner, hidden);
        free(inner);
    }
    closedir(folder);
}

bool landlock_restrict(const file_rules *files) {
    const long version = landlock_version();
    const uint64_t rights = WRITE_FILE | MAKE_OR_REMOVE | (version >= 2 ? MOVE : 0) |
                            (version >= 3 ? TRUNCATE : 0) | (files->limits_reading ? READING : 0);
    const long rules = syscall(CREATE_RULESET, &rights, sizeof rights, 0);
    for (size_t i = 0; i < files->writable.count; i++)
        allow(rules, files->writable.items[i], rights);
    for (size_t i = 0; i < files->readable.count && files->limits_reading; i++)
        allow_reading(rules, files->readable.items[i], &files->hidden);
    const bool ok =
        rules >= 0 && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(RESTRICT_SELF, rules, 0) == 0;
    close((int)rules);
    return ok;
}

static void add_if_there(word_list *list, const char *folder, const char *name) {
    char *path = new_text("%s/%s", folder, name), *resolved = *path == '/' ? realpath(path, NULL) : NULL;
    if (resolved)
        append_owned(list, resolved);
    free(path);
}

/* `folders` has colons between them, and may be NULL. A compiler keeps its parts beside its own folder. All
 * of its parent would be too much: that of ~/bin is the grader's home. */
static void add_folders(word_list *list, const char *folders, bool hold_compilers) {
    static const char *const parts[] = {"../lib",
                                        "../lib64",
                                        "../libexec",
                                        "../include",
                                        "../nvvm",
                                        "../targets",
                                        "../x86_64-conda-linux-gnu",
                                        "../aarch64-conda-linux-gnu"};
    char *copy = new_text("%s", folders ? folders : "");
    for (char *rest = copy, *folder; (folder = strsep(&rest, ":"));)
        for (size_t k = 0; *folder && k <= (hold_compilers ? COUNT_OF(parts) : 0); k++)
            add_if_there(list, folder, k ? parts[k - 1] : ".");
    free(copy);
}

word_list system_paths(void) {
    static const char *const system[] = {"usr",
                                         "bin",
                                         "sbin",
                                         "lib",
                                         "lib64",
                                         "proc",
                                         "sys",
                                         "dev/zero",
                                         "dev/urandom",
                                         "etc/ld.so.cache",
                                         "etc/ld.so.conf",
                                         "etc/ld.so.conf.d",
                                         "etc/alternatives"};
    static const char *const variables[] = {"LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH"};
    word_list list = {0};
    for (size_t i = 0; i < COUNT_OF(system); i++)
        add_if_there(&list, "", system[i]);
    add_folders(&list, getenv("PATH"), true);
    add_folders(&list, COMPILER_FOLDERS, true);
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        add_folders(&list, getenv(variables[i]), false);
    return list;
}

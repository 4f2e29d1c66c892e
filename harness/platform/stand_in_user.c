/* Changes owners, modes and the user. */
#include "platform/stand_in_user.h"

#include "base/alloc.h"
#include "base/files.h"
#include <errno.h>
#include <ftw.h>
#include <grp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* systemd lends this range to services for as long as they run, so no account lies in it. */
enum { FIRST_STAND_IN = 61184, STAND_INS = 4096 };

uid_t choose_stand_in(void) {
    return FIRST_STAND_IN + (uid_t)getpid() % STAND_INS;
}

static uid_t new_owner;

static int give_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return lchown(path, new_owner, new_owner);
}

bool give_to_stand_in(uid_t user, const char *folder) {
    enum { OPEN_FOLDERS = 16 };
    char *above = new_text("%s/..", folder);
    new_owner = user;
    const bool ok = chmod(above, S_IRWXU | S_IXGRP | S_IXOTH) == 0 &&
                    nftw(folder, give_entry, OPEN_FOLDERS, FTW_PHYS) == 0;
    free(above);
    return ok;
}

static bool become(uid_t user) {
    return setgroups(0, NULL) == 0 && setresgid(user, user, user) == 0 && setresuid(user, user, user) == 0;
}

bool stand_in_can_read(const char *path) {
    int status = -1;
    const pid_t child = fork();
    if (child == 0)
        _exit(!become(FIRST_STAND_IN) || access(path, R_OK) != 0);
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

bool become_stand_in(uid_t user, const char *folder) {
    umask(S_IRWXG | S_IRWXO);
    return give_to_stand_in(user, folder) && become(user);
}

static struct hidden_path {
    char *path;
    mode_t mode;
} * hidden;
static size_t hidden_count;

bool hide_from_others(const char *path, error *e) {
    struct stat facts;
    if (stat(path, &facts) != 0 || !(facts.st_mode & S_IRWXO))
        return true;
    if (chmod(path, facts.st_mode & ~(mode_t)S_IRWXO) != 0)
        return FAILED(e,
                      "cannot hide %s from students' code: %s. This system has no Landlock, so other users "
                      "must have no right to it",
                      path, strerror(errno));
    *APPEND(hidden, hidden_count) = (struct hidden_path){absolute_path(path), facts.st_mode};
    return true;
}

void restore_hidden_paths(void) {
    for (; hidden_count; hidden_count--) {
        chmod(hidden[hidden_count - 1].path, hidden[hidden_count - 1].mode);
        free(hidden[hidden_count - 1].path);
    }
}

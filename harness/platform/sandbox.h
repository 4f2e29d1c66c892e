/* Starts the programs that loaded code can steer, which are its compilers and its runners, and confines them.
 * The judge stays outside, and so they can reach neither its memory nor its files nor its environment.
 * docs/coursework.md lists what they can do. */
#pragma once

#include "base/text.h"
#include "platform/landlock.h"
#include "platform/system_calls.h"
#include <sys/types.h>

/* These hold for every program that is started from now on. */
typedef struct {
    bool is_on; /* a program can write only in its own folder */
    /* For several people's code. A program can then read only the system, the kit and `readable`, and has
     * next to none of the environment. */
    bool is_strict;
    word_list readable;
    size_t memory_bytes; /* the most that a program may allocate; or 0 */
    uid_t user;          /* if not 0, programs run as this user: see stand_in_user.h */
} sandbox_rules;
extern sandbox_rules sandbox;

typedef struct {
    const char *const *argv; /* the first is a path */
    const char *folder;      /* the only one that it can write in, which is also its TMPDIR */
    bool starts_there;       /* and not in the current folder */
    const char *inherited;   /* the variables that it keeps, as a comma list of globs; or NULL for all */
    word_list variables;     /* further ones, each as NAME=value */
    const int *files;        /* descriptors that it inherits, and can name by inherited_path */
    size_t file_count;
    int output; /* takes the place of its standard output and error; or 0 */
    size_t largest_file;
    bool leads_a_group;         /* of processes */
    word_list readable, hidden; /* if the rules are strict, beside theirs */
    call_filter filter;
} confined_program;

/* Returns its process, which is killed if this thread ends; or -1, with the reason. */
pid_t sandbox_start(const confined_program *program, text *why);
text inherited_path(int file);
/* For a worker that is about to parse what such a program has made: from now on it can write no file, nor
 * under strict rules read more than they can. */
void sandbox_this_worker(void);

/* The folder that makes this absolute path readable even under strict rules; "" if there is none. */
text readable_folder_over(const char *path);
/* What strict rules hide of isalab itself: the program, and the sources of its own kernels. The list owns its
 * words. */
word_list our_own_kernels(void);

/* Where there is no Landlock, root can still confine students' code: it runs that as a user who owns nothing,
 * and takes away everybody's right to read what is private. Autograders' containers are such places. */
#pragma once

#include "base/error.h"
#include "base/words.h"
#include <sys/types.h>

/* A user that has no account, and that graders who run at the same time are unlikely to share. */
uid_t choose_stand_in(void);
/* Gives a folder, with all that is in it, to that user. It also lets anybody pass through the folder above.
 */
bool give_to_stand_in(uid_t user, const char *folder);
/* The same, and then this process is that user for good. */
bool become_stand_in(uid_t user, const char *folder);
/* Whether such a user can read this file or folder. */
bool stand_in_can_read(const char *path);

/* Takes from other users all rights to a file or a folder. Only the first of these two can fail. */
bool hide_from_others(const char *path, error *e);
void restore_hidden_paths(void);

/* The files that a report generates. Each folder has a list of their checksums, so that nothing of the user's
 * is lost: a file that isalab never wrote is refused, and one that was edited is kept as a backup. */
#pragma once

#include "base/files.h"

/* Refuses, before anything is written, if one of these files is the user's. `names` is a comma list. */
bool outputs_are_ours(const char *folder, const char *names, error *e);

/* Call this instead of draft_commit for a generated file. */
bool output_commit(draft *d, error *e);
/* Deletes a generated file that is no longer wanted. */
bool output_retire(const char *folder, const char *name, error *e);

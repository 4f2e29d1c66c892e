/* Runs one of the kit's build scripts on loaded code, in the sandbox, from a worker. */
#pragma once

#include "load/load.h"

/* The start of each job, which lives in shared memory. Set the first three fields. */
typedef struct {
    const load_options *options;
    const char *cc;
    const instruction_set *isa;
    bool succeeded;
    text first_error;
    /* For the worker. The lists own their words. */
    char *work; /* an empty folder */
    word_list variables, readable, hidden;
    int *files;
    size_t file_count;
} script_job;

/* `work` is to call run_script. The error's words follow the name of the file that is being built. */
bool run_in_a_worker(void (*work)(script_job *), script_job *job, error *e);

/* Lets the script inherit a descriptor. Returns a path to it, which is good in the worker too. */
text pass_file(script_job *job, int file);
/* The script's path takes the place of the first word. */
void run_script(script_job *job, const char *name, const char *words[]);

/* Whether the loaded files lie in several folders, as a class's do. */
bool may_be_a_class(const load_options *options);
/* If so, lets the script read the source's own folder and what lies around it, but not the others' or the
 * reference. */
void keep_from_classmates(script_job *job, const char *source);

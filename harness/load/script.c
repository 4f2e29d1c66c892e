/* Decides what a build may read, starts it, and gathers its messages. */
#include "load/script.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/program.h"
#include "load/source.h"
#include "platform/sandbox.h"
#include "platform/scratch.h"
#include "platform/worker.h"
#include <errno.h>
#include <stdlib.h>
#include <sys/wait.h>

enum { SECONDS_TO_BUILD = 300, LARGEST_FILE = 256 << 20 };

/* A source can put any variable into an error message, which a student then reads. So under strict rules,
 * compilers keep only those by which they find their own parts. */
#define KEPT_VARIABLES "PATH=*,*LIBRARY_PATH=*,CPATH=*,C*_INCLUDE_PATH=*,NVCC_*"

text pass_file(script_job *job, int file) {
    *APPEND(job->files, job->file_count) = file;
    return inherited_path(file);
}

void run_script(script_job *job, const char *name, const char *words[]) {
    char *script = new_text("%s/kit/%s", program_folder(), name);
    const int output = memory_file();
    text why;
    int status = -1;
    words[0] = script;
    if (job->options->is_graded)
        job->hidden = our_own_kernels();
    append_owned(&job->variables, new_text("LOADED_CC=%s", job->cc ? job->cc : ""));
    append_owned(&job->variables, new_text("TARGET=%s", job->isa->name));
    const pid_t process =
        sandbox_start(&(confined_program){words,
                                          job->work,
                                          .inherited = sandbox.is_strict ? KEPT_VARIABLES : NULL,
                                          job->variables,
                                          job->files,
                                          job->file_count,
                                          output,
                                          LARGEST_FILE,
                                          .readable = job->readable,
                                          job->hidden,
                                          {.calls = OF_A_COMPILER}},
                      &why);
    if (process < 0)
        worker_give_up(why.s);
    waitpid(process, &status, 0);
    char *messages = read_stream(fopen(inherited_path(output).s, "re"), NULL);
    fputs(messages, stderr);
    job->succeeded = status == 0;
    job->first_error = text_of("%s", first_error(messages));
    remove_tree(job->work);
    sandbox_this_worker();
    free(messages);
    free(script);
}

typedef struct {
    void (*work)(script_job *);
    script_job *job;
} errand;

static void do_errand(void *argument) {
    const errand *given = argument;
    script_job *job = given->job;
    worker_calling(NO_SUSPECT, SECONDS_TO_BUILD);
    if (!(job->work = scratch_for_a_program()))
        worker_give_up(text_of("could not make a folder in TMPDIR (%s)", strerror(errno)).s);
    given->work(job);
    word_list_free(&job->variables);
    word_list_free(&job->readable);
    word_list_free(&job->hidden);
    free(job->files);
    free(job->work);
}

bool run_in_a_worker(void (*work)(script_job *), script_job *job, error *e) {
    const worker_end end = worker_run(do_errand, &(errand){work, job}, NULL);
    return end.finished ? job->succeeded || FAILED(e, "did not build: %s", job->first_error.s)
                        : FAILED(e, "did not build: the worker %s", end.why.s);
}

/* Each loaded source's folder, with a slash after it. The list owns its words. */
static word_list folders_of_sources(const load_options *options) {
    word_list folders = {0};
    for (size_t i = 0; i < options->paths.count && !options->is_graded; i++) {
        char *path = absolute_path(options->paths.items[i]);
        path[file_name(path) - path] = '\0';
        if (has_word(&folders, path))
            free(path);
        else
            append_owned(&folders, path);
    }
    return folders;
}

bool may_be_a_class(const load_options *options) {
    word_list folders = folders_of_sources(options);
    const bool has_several = folders.count > 1;
    word_list_free(&folders);
    return has_several;
}

/* Each person is taken to have one entry of the folder that holds them all. A source that lies in that folder
 * itself may read all of it. */
void keep_from_classmates(script_job *job, const char *source) {
    word_list folders = folders_of_sources(job->options);
    char *own = absolute_path(source);
    size_t shared = strlen(own);
    for (size_t i = 0; i < folders.count; i++)
        while (own[shared - 1] != '/' || strncmp(own, folders.items[i], shared) != 0)
            shared--;
    for (size_t i = 0; i < folders.count && strchr(own + shared, '/'); i++) {
        const int length = (int)(shared + strcspn(folders.items[i] + shared, "/"));
        if (folders.items[i][shared] && strncmp(own, folders.items[i], (size_t)length + 1) != 0)
            append_owned(&job->hidden, new_text("%.*s", length, folders.items[i]));
    }
    if (folders.count > 1)
        append_owned(&job->readable, new_text("%.*s", (int)shared, own));
    if (folders.count > 1 && job->options->reference.given)
        append_owned(&job->hidden, new_text("%s", job->options->reference.path.s));
    free(own);
    word_list_free(&folders);
}

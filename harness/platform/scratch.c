/* Makes, measures and deletes the scratch folder. */
#include "platform/scratch.h"

#include "base/alloc.h"
#include "base/files.h"
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static char scratch[PATH_MAX];

/* Only an empty folder can be removed here, and it usually is. */
static void leave_no_folder(int number) {
    rmdir(scratch);
    raise(number);
}

static void watch_for_interrupts(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction old, action = {.sa_handler = leave_no_folder, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(signals[i], &action, NULL);
}

const char *scratch_open(void) {
    char *made = make_temporary_folder();
    snprintf(scratch, sizeof scratch, "%s", made ? made : "");
    free(made);
    watch_for_interrupts();
    return scratch[0] ? scratch : NULL;
}

char *scratch_for_a_program(void) {
    if (!scratch[0])
        return make_temporary_folder();
    char *path = new_text("%s/XXXXXX", scratch);
    if (mkdtemp(path))
        return path;
    free(path);
    return NULL;
}

void scratch_close(void) {
    remove_tree(scratch);
    scratch[0] = '\0';
}

static size_t bytes_seen;

static int add_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    enum { BLOCK_BYTES = 512, ENTRY_BYTES = 4096 };
    (void)path, (void)place;
    bytes_seen += ENTRY_BYTES + (kind == FTW_NS ? 0 : (size_t)facts->st_blocks * BLOCK_BYTES);
    return bytes_seen > (size_t)MOST_SCRATCH_MIB << 20;
}

bool scratch_is_too_full(void) {
    enum { OPEN_FOLDERS = 16 };
    bytes_seen = 0;
    return nftw(scratch, add_entry, OPEN_FOLDERS, FTW_PHYS | FTW_MOUNT) > 0;
}

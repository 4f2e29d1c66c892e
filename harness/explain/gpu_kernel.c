/* Explains a GPU kernel from its compiled code, through kit/list-gpu-code. Nothing is launched. */
#include "explain/parts.h"

#include "base/alloc.h"
#include "base/program.h"
#include "calling/kernel.h"
#include "platform/worker.h"
#include "registry/library.h"
#include <math.h>
#include <stdlib.h>

enum { MOST_SASS = 500 };

typedef struct {
    const variant *variant;
    uintptr_t offset;
} search;

static void find_launcher(void *argument) {
    enum { SECONDS_TO_OPEN = 120 };
    search *s = argument;
    worker_silence();
    worker_calling(0, SECONDS_TO_OPEN);
    open_kernel k;
    kernel_open(&k, s->variant, (runner_setting){0}, &(text){""}); /* without a GPU, it gets this far */
    runner_locate(k.runner, (uintptr_t)k.handle.entry, &(text){""}, &s->offset);
    kernel_close(&k);
}

static char *list_code(const variant *v, const char *gpu, bool *ok) {
    search *s = shared_allocate(sizeof *s);
    s->variant = v;
    worker_run(find_launcher, s, NULL);
    text address = text_of("%zx", s->offset),
         library = v->file ? memory_path(v->file->real.library) : (text){""};
    shared_free(s, sizeof *s);
    char *script = new_text("%s/kit/list-gpu-code", program_folder());
    char *listing = program_output((const char *[]){script, v->file ? library.s : program_path(), address.s,
                                                    v->file ? "" : v->declared->source, gpu, NULL},
                                   ok);
    free(script);
    return listing;
}

/* From sm_90, the compiler may count the 1 KiB that CUDA keeps for each block as the kernel's own. */
static void begin_function(profile *p, const variant *v, launch_shape launch, char *fields) {
    enum { RESERVED_BYTES = 1024 };
    double *f = p->figures;
    p->words[GPU_ARCHITECTURE] = text_of("%s", strsep(&fields, "\t"));
    f[REGISTERS] = fields ? strtod(fields, &fields) : 0;
    f[SHARED_BYTES] = fields ? strtod(fields, &fields) : 0;
    p->words[GPU_FUNCTION] = text_of("%s", fields && *fields ? fields + 1 : "");
    if (atoi(p->words[GPU_ARCHITECTURE].s + strlen("sm_")) >= 90 && f[SHARED_BYTES] >= RESERVED_BYTES)
        f[SHARED_BYTES] -= RESERVED_BYTES;
    f[SPILLS] = f[LOAD_BITS] = 0;
    const double threads = (double)launch.block[0] * launch.block[1] * launch.block[2];
    f[BLOCK_THREADS] = v->block                                         ? v->block
                       : v->launch.form == A_BARE_KERNEL && threads > 0 ? threads
                                                                        : (double)NAN;
    find_occupancy(p, v->launch.form == A_BARE_KERNEL ? launch.shared_bytes : 0);
}

static double bits_of_load(const char *opcode) {
    static const struct {
        const char *patterns;
        int bits;
    } widths[] = {{"*.256*", 256}, {"*.128*", 128}, {"*.64*", 64}, {"*.[SU]16*", 16}, {"*.[SU]8*", 8}};
    for (size_t i = 0; i < COUNT_OF(widths); i++)
        if (list_matches(widths[i].patterns, opcode))
            return widths[i].bits;
    return 32;
}

/* "0030 @P0 LDG.E.128 R4, [R2]" */
static void add_instruction(profile *p, const char *line, bool is_listed) {
    text first = {""}, second = {""};
    sscanf(line, "%*s %99s %99s", first.s, second.s);
    const char *opcode = first.s[0] == '@' ? second.s : first.s;
    if (list_matches("LDG,LDG.*,LDGSTS*,LD,LD.*", opcode))
        p->figures[LOAD_BITS] = fmax(p->figures[LOAD_BITS], bits_of_load(opcode));
    p->figures[SPILLS] += list_matches("LDL,LDL.*,STL,STL.*", opcode);
    if (is_listed && p->line_count < MOST_SASS)
        APPEND(p->lines, p->line_count)->instruction = text_of("%s", line);
    else if (is_listed)
        p->words[PROFILE_NOTE] = text_of("Only its first %d instructions are listed.", MOST_SASS);
}

void explain_gpu_kernel(profile_list *list, const variant *v, const explain_setting *setting,
                        launch_shape launch) {
    static const char HEADING[] = "function\t";
    bool ok;
    char *listing = list_code(v, setting->gpu, &ok);
    size_t first = list->count - 1;
    profile *p = &list->items[first];
    if (!ok)
        p->words[PROFILE_NOTE] =
            text_of("Its code was not read: %.*s.", (int)strcspn(listing, "\n"), listing);
    for (char *rest = listing, *line; ok && (line = strsep(&rest, "\n"));) {
        bool is_heading = strncmp(line, HEADING, strlen(HEADING)) == 0,
             has_begun = !isnan(p->figures[REGISTERS]);
        if (is_heading && has_begun)
            p = profile_add(list, p->workload, p->case_name, p->type, p->variant);
        if (is_heading)
            begin_function(p, v, launch, line + strlen(HEADING));
        else if (has_begun && *line)
            add_instruction(p, line, setting->lists_all_sass || is_users(v));
    }
    for (size_t i = first; i < list->count && list->count - first > 1; i++)
        text_join(&list->items[i].words[PROFILE_NOTE], " ",
                  text_of("It is one of %zu functions that this kernel can launch; a call may use only some.",
                          list->count - first)
                      .s);
    free(listing);
}

#include "results/survey.h"

#include "base/alloc.h"
#include "build_info.h"
#include "isa/isa.h"
#include "measure/bandwidth.h"
#include "measure/group.h"
#include "platform/cpu.h"
#include "platform/gpu.h"
#include "platform/gpu_link.h"
#include "platform/system.h"
#include "platform/worker.h"
#include "workloads/shape.h"
#include "workloads/submatrix.h"
#include <ctype.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <time.h>

static void add_count(facts *f, const char *key, size_t count) {
    facts_add(f, key, text_of("%zu", count).s);
}

/* In thousands of millions. */
static void add_rate(facts *f, const char *key, double a_second) {
    facts_add(f, key, text_of("%.1f", a_second / 1e9).s);
}

static void add_owned(facts *f, const char *key, char *value) {
    facts_add(f, key, value);
    free(value);
}

static void survey_cpu(facts *f) {
    struct utsname system;
    uname(&system);
    facts_add(f, "cpu", isa_cpu_model().s);
    facts_add(f, "isa", ISA_NAME);
    add_count(f, "cores", (size_t)cpu_cores());
    facts_add(f, "cpus_allowed", cpu_allowed().s);
    for (int level = 1; level <= CACHE_LEVELS; level++) {
        add_count(f, text_of("l%d_bytes", level).s, cpu_cache_bytes(level, 1));
        add_count(f, text_of("l%d_total_bytes", level).s, cpu_cache_bytes(level, cpu_cores()));
    }
    add_count(f, "memory_bytes", system_number("/proc", "meminfo", "MemTotal", 0) * 1024);
    add_owned(f, "huge_pages", system_field("/sys/kernel/mm/transparent_hugepage", "enabled", ""));
    facts_add(f, "os", text_of("%s %s", system.sysname, system.release).s);
    facts_add(f, "cpu_flags", cpu_flags());
}

typedef struct {
    bool found;
    text why;
    gpu_facts card;
} gpu_survey;

static void find_gpu(void *argument) {
    gpu_survey *s = argument;
    s->found = gpu_open(&s->why);
    if (s->found)
        s->card = *gpu_describe();
}

static void survey_gpu(facts *f) {
    gpu_survey *s = shared_allocate(sizeof *s);
    worker_end end = worker_run(find_gpu, s, NULL);
    if (end.finished && s->found) {
        facts_add(f, "gpu", s->card.model.s);
        facts_add(f, "gpu_architecture", text_of("sm_%d", s->card.compute_capability).s);
        add_count(f, "gpu_multiprocessors", (size_t)s->card.multiprocessors);
        add_count(f, "gpu_memory_bytes", s->card.memory_bytes);
        add_count(f, "gpu_l2_bytes", s->card.l2_bytes);
        add_rate(f, "gpu_peak_gb_per_s", s->card.peak_bytes_per_second);
        add_rate(f, "gpu_peak_gop_per_s", s->card.peak_operations_per_second);
        facts_add(f, "gpu_driver", s->card.driver.s);
    } else {
        facts_add(f, "gpu_missing", end.finished ? s->why.s : text_of("starting CUDA %s", end.why.s).s);
    }
    shared_free(s, sizeof *s);
}

/* Lists can outgrow a `text`, and --resume must see them whole. */
static void add_to_list(char **list, const char *item) {
    char *longer = *list ? new_text("%s,%s", *list, item) : new_text("%s", item);
    free(*list);
    *list = longer;
}

static void add_numbers(facts *f, const char *key, const int numbers[], size_t count) {
    char *list = count ? NULL : new_text("default");
    for (size_t i = 0; i < count; i++)
        add_to_list(&list, text_of("%d", numbers[i]).s);
    add_owned(f, key, list);
}

static text memories_text(const run_options *o) {
    text list = {""};
    for (memory_mode m = DEVICE; m < MEMORY_COUNT; m++)
        if (o->memories >> m & 1)
            text_join(&list, ",", memory_names[m]);
    return o->memories
               ? list
               : text_of("default%s%s", o->transfers ? ", transfers" : "", o->unified ? ", unified" : "");
}

static void survey_options(facts *f, const run_options *o) {
    const selection *s = &o->selection;
    char *sizes = o->size_count     ? NULL
                  : s->shape.rank   ? new_text("the shape %s", shape_text(&s->shape).s)
                  : s->tasks.digest ? new_text("the file %08x: %s", s->tasks.digest, tasks_text(&s->tasks).s)
                                    : new_text(s->study ? "those of each case study" : "those with targets");
    for (size_t i = 0; i < o->size_count; i++)
        add_to_list(&sizes, size_text(o->sizes[i]).s);
    add_owned(f, "selection",
              new_text("workload %s, case %s, type %s, variant %s%s%s%s%s", s->workloads ? s->workloads : "*",
                       s->cases ? s->cases : "*", s->types ? s->types : "*", s->variants ? s->variants : "*",
                       s->lab ? ", lab" : "", s->bench ? ", bench" : "", s->study ? ", study" : "",
                       s->baselines ? ", baselines" : ""));
    if (s->loaded)
        facts_add(f, "loaded", s->loaded);
    if (o->lenient)
        facts_add(f, "lenient", "yes");
    if (o->placements)
        facts_add(f, "in_place", (const char *[]){"no", "yes", "no,yes"}[o->placements - 1]);
    add_owned(f, "sizes", sizes);
    facts_add(f, "memory", memories_text(o).s);
    add_count(f, "runs", o->runs);
    if (s->bench)
        add_count(f, "short_call_turns", SHORT_CALL_TURNS);
    add_numbers(f, "threads", o->threads, o->thread_count);
    add_numbers(f, "block", o->calls.blocks, o->calls.block_count);
    if (o->calls.side_count)
        add_numbers(f, "side", o->calls.sides, o->calls.side_count);
    facts_add(f, "cache", o->cpu_cold ? "cold" : "warm");
    facts_add(f, "gpu_cache", o->gpu_cold ? "cold" : "warm");
    add_count(f, "seed", o->calls.seed);
}

/* From the model, never the host's name: "NVIDIA H100 80GB HBM3" gives "nvidia-h100". */
static char *short_name(const char *model) {
    text name = {""}, words = text_of("%s", model);
    bool has_digit = false;
    for (char *rest = words.s, *word; !has_digit && (word = strsep(&rest, " ")) && *word != '(';) {
        text_append(&name, "%s", name.s[0] && *word ? "-" : "");
        for (; *word && *word != '('; word++) {
            has_digit = has_digit || (isdigit((unsigned char)*word) && strlen(word) > 1);
            text_append(&name, "%c", isalnum((unsigned char)*word) ? tolower((unsigned char)*word) : '-');
        }
    }
    return new_text("%s", name.s[0] ? name.s : "unknown");
}

void survey_build(facts *f) {
    for (size_t i = 0; i < COUNT_OF(build_info); i++)
        if (build_info[i][1][0])
            facts_add(f, build_info[i][0], build_info[i][1]);
}

void survey_machine(facts *f) {
    survey_gpu(f);
    survey_cpu(f);
    f->machine = short_name(facts_get(f, *facts_get(f, "gpu") ? "gpu" : "cpu"));
}

facts survey_run(const run_options *options, const plan *p, const char *command_line) {
    facts f = {0};
    text date;
    time_t now = time(NULL);
    strftime(date.s, sizeof date.s, "%Y-%m-%d %H:%M UTC", gmtime(&now));
    add_count(&f, "format", RESULTS_FORMAT);
    facts_add(&f, "date", date.s);
    facts_add(&f, "command", command_line);
    survey_options(&f, options);
    add_count(&f, "groups", p->count);
    survey_build(&f);
    survey_machine(&f);
    return f;
}

text bandwidth_key(bool copying, int threads) {
    return text_of("cpu_%s_gb_per_s_threads_%d", copying ? "copy" : "read", threads);
}

text arithmetic_key(int threads) {
    return text_of("cpu_gop_per_s_threads_%d", threads);
}

typedef struct {
    int threads;
    bandwidth found;
} bandwidth_survey;

static void find_bandwidth(void *argument) {
    bandwidth_survey *s = argument;
    s->found = measure_bandwidth(s->threads);
}

/* 0 threads asks for a trip. */
static bool plan_uses(const plan *p, int threads) {
    for (const group *g = p->groups; g < p->groups + p->count; g++)
        for (size_t i = 0; i < g->cell_count; i++)
            if (g->cells[i].threads == threads && g->cells[i].memory != DEVICE)
                return true;
    return false;
}

static void find_link(void *argument) {
    double *rates = argument;
    for (int i = 0; i < 2 && gpu_open(&(text){""}); i++)
        rates[i] = gpu_measure_link(i == 0);
}

static void survey_link(facts *f) {
    double *rates = shared_allocate(2 * sizeof *rates);
    if (worker_run(find_link, rates, NULL).finished && rates[0] > 0 && rates[1] > 0) {
        add_rate(f, "gpu_h2d_gb_per_s", rates[0]);
        add_rate(f, "gpu_d2h_gb_per_s", rates[1]);
    }
    shared_free(rates, 2 * sizeof *rates);
}

void survey_bandwidth(facts *f, const plan *p) {
    bandwidth_survey *s = shared_allocate(sizeof *s);
    for (s->threads = 1; s->threads <= cpu_cores(); s->threads++)
        if (plan_uses(p, s->threads) && worker_run(find_bandwidth, s, NULL).finished && s->found.read > 0) {
            add_rate(f, bandwidth_key(false, s->threads).s, s->found.read);
            add_rate(f, bandwidth_key(true, s->threads).s, s->found.copy);
            add_rate(f, arithmetic_key(s->threads).s, s->found.arithmetic);
        }
    if (plan_uses(p, 0) && *facts_get(f, "gpu"))
        survey_link(f);
    shared_free(s, sizeof *s);
}

bool survey_matches(const facts *stored, const facts *now, const char *folder, error *e) {
    static const char *const keys[] = {"cpu",     "cores",     "gpu",       "commit", "cc_flags",
                                       "nvcc",    "selection", "sizes",     "runs",   "threads",
                                       "block",   "cache",     "gpu_cache", "seed",   "loaded",
                                       "lenient", "memory",    "in_place",  "side",   "groups"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *then = facts_get(stored, keys[i]), *current = facts_get(now, keys[i]);
        if (!same(then, current))
            return BAD_INPUT(e, "cannot resume %s: '%s' was '%s' and is now '%s'. It began as: %s", folder,
                             keys[i], then, current, facts_get(stored, "command"));
    }
    return true;
}

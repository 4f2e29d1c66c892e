#include "results/survey.h"

#include "base/alloc.h"
#include "base/stats.h"
#include "base/system.h"
#include "build_info.h"
#include "isa/host.h"
#include "platform/cpu.h"
#include "platform/gpu.h"
#include "platform/worker.h"
#include <ctype.h>
#include <sys/utsname.h>
#include <time.h>

static void survey_cpu(facts *f) {
    struct utsname system;
    uname(&system);
    facts_add(f, "cpu", isa_cpu_model().s);
    facts_add(f, "isa", host_isa()->title);
    facts_add_count(f, "cores", (size_t)cpu_cores());
    facts_add(f, "cpus_allowed", cpu_allowed().s);
    for (int level = 1; level <= CACHE_LEVELS; level++) {
        facts_add_count(f, text_of("l%d_bytes", level).s, cpu_cache_bytes(level, 1));
        facts_add_count(f, text_of("l%d_total_bytes", level).s, cpu_cache_bytes(level, cpu_cores()));
    }
    if (!cpu_reports_caches())
        facts_add_count(f, "assumed_cache_bytes", cpu_cache_capacity(1));
    facts_add_count(f, "memory_bytes", system_number("/proc", "meminfo", "MemTotal", 0) * 1024);
    facts_add_owned(f, "huge_pages", system_field("/sys/kernel/mm/transparent_hugepage", "enabled", ""));
    facts_add(f, "os", text_of("%s %s", system.sysname, system.release).s);
    facts_add(f, "cpu_flags", cpu_flags());
}

typedef struct {
    bool found;
    text why;
    gpu_facts gpu;
    double empty_launch_seconds;
} gpu_survey;

static void find_gpu(void *argument) {
    gpu_survey *s = argument;
    s->found = gpu_open(&s->why);
    if (!s->found)
        return;
    s->gpu = *gpu_describe();
    double times[31];
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        gpu_queue_timed(gpu_launch_nothing, NULL);
        times[i] = gpu_finish_timed();
    }
    s->empty_launch_seconds = summarise(times, COUNT_OF(times)).median;
}

static void survey_gpu(facts *f) {
    gpu_survey *s = shared_allocate(sizeof *s);
    worker_end end = worker_run(find_gpu, s, NULL);
    if (end.finished && s->found) {
        facts_add(f, "gpu", s->gpu.model.s);
        facts_add(f, "gpu_architecture", text_of("sm_%d", s->gpu.compute_capability).s);
        facts_add_count(f, "gpu_multiprocessors", (size_t)s->gpu.multiprocessors);
        facts_add_count(f, "gpu_memory_bytes", s->gpu.memory_bytes);
        facts_add_count(f, "gpu_l2_bytes", s->gpu.l2_bytes);
        facts_add_rate(f, "gpu_peak_gb_per_s", s->gpu.peak_bytes_per_second);
        facts_add_rate(f, "gpu_peak_gop_per_s", s->gpu.peak_operations_per_second);
        facts_add_rate(f, "gpu_peak_f64_gop_per_s", s->gpu.peak_operations_per_second / s->gpu.f32_over_f64);
        survey_tensor_peak(f, &s->gpu);
        facts_add(f, "gpu_empty_launch_s", text_of("%.3g", s->empty_launch_seconds).s);
        facts_add(f, "gpu_driver", s->gpu.driver.s);
    } else {
        facts_add(f, "gpu_missing", end.finished ? s->why.s : text_of("starting CUDA %s", end.why.s).s);
    }
    shared_free(s, sizeof *s);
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

/* A report needs nothing but its folder, and another build may lack a reference that is not the project's
 * own. */
static void survey_workloads(facts *f, const plan *p) {
    for (const group *g = p->groups; g < p->groups + p->count; g++) {
        const workload *w = g->problem.workload;
        if (!w->declaration || catalogue_entry_of(w)->workload ||
            *facts_get(f, text_of("about_%s", w->name).s))
            continue;
        facts_add(f, text_of("about_%s", w->name).s, w->about);
        facts_add(f, text_of("inputs_%s", w->name).s, w->inputs);
    }
}

static void survey_companions(facts *f, const plan *p) {
    text names = {""};
    for (const group *g = p->groups; g < p->groups + p->count; g++)
        if (g->is_companion)
            text_join(&names, ",", g->problem.workload->name);
    if (names.s[0])
        facts_add(f, "companions", names.s);
}

facts survey_run(const run_options *options, const plan *p, const char *command_line) {
    facts f = {0};
    text date;
    time_t now = time(NULL);
    strftime(date.s, sizeof date.s, "%Y-%m-%d %H:%M UTC", gmtime(&now));
    facts_add_count(&f, "format", RESULTS_FORMAT);
    facts_add(&f, "date", date.s);
    facts_add(&f, "command", command_line);
    survey_options(&f, options);
    facts_add_count(&f, "groups", p->count);
    survey_workloads(&f, p);
    survey_companions(&f, p);
    survey_build(&f);
    survey_machine(&f);
    return f;
}

/* What makes the CPU's times vary. Nothing here changes a setting. */
#include "doctor/findings.h"

#include "base/alloc.h"
#include "base/system.h"
#include "base/text.h"
#include "platform/cpu.h"
#include <fnmatch.h>
#include <glob.h>
#include <stdlib.h>

#define CPUS "/sys/devices/system/cpu"

/* A cause is there if any of its files begins with a line that matches. */
static const struct cause {
    const char *topic, *files, *line, *what, *remedy;
} causes[] = {
    {"clock", CPUS "/cpufreq/policy*/scaling_governor", "!(performance|)",
     "a governor changes the CPU's speed", "as root, cpupower frequency-set -g performance"},
    {"clock", CPUS "/intel_pstate/no_turbo", "0", "turbo is on, so speed follows temperature",
     "keep the machine cool, or as root write 1 to " CPUS "/intel_pstate/no_turbo"},
    {"clock", CPUS "/cpufreq/boost", "1", "boost is on, so speed follows temperature",
     "keep the machine cool, or as root write 0 to " CPUS "/cpufreq/boost"},
    {"power", "/sys/class/power_supply/BAT*/status", "Discharging", "it runs on its battery", "plug it in"},
    {"cores", "/sys/devices/cpu_atom/cpus", "?*", "they are of two kinds, and threads wait for the slow ones",
     "run under taskset -c \"$(cat /sys/devices/cpu_core/cpus)\""},
    {"pages", "/sys/kernel/mm/transparent_hugepage/enabled", "*\\[never\\]*",
     "huge pages are off, so large arrays miss the TLB",
     "as root, write madvise to /sys/kernel/mm/transparent_hugepage/enabled"},
    {"WSL", "/proc/sys/kernel/osrelease", "*[Mm]icrosoft*",
     "Windows shares these cores, and sets their speed",
     "choose Windows's best-performance power mode, and close its other programs"},
};

static bool is_there(const struct cause *c) {
    glob_t files = {0};
    bool found = false;
    glob(c->files, 0, NULL, &files);
    for (size_t i = 0; i < files.gl_pathc && !found; i++) {
        char *line = system_field("", files.gl_pathv[i], "");
        found = fnmatch(c->line, line, FNM_EXTMATCH) == 0;
        free(line);
    }
    globfree(&files);
    return found;
}

/* The file cpu.max has the microseconds allowed in each period, or "max", and then the period. */
static void find_quota(findings *f) {
    char *limit = system_field(cgroup_folder(), "cpu.max", ""), *period;
    double allowed = strtod(limit, &period);
    double cores = allowed > 0 ? allowed / strtod(period, NULL) : cpu_cores();
    if (cores < cpu_cores())
        add_finding(f, NOISY, "container", text_of("its quota is the time of %.3g cores", cores).s,
                    "use no more threads than that, or give it whole cores (docker: --cpuset-cpus)");
    free(limit);
}

void find_noise(findings *f) {
    const double busy = 0.5; /* processes that were running, on average over the last minute */
    double load = 0;
    for (const struct cause *c = causes; c < causes + COUNT_OF(causes); c++)
        if (is_there(c))
            add_finding(f, NOISY, c->topic, c->what, c->remedy);
    find_quota(f);
    if (cpu_has("hypervisor"))
        add_finding(f, NOISY, "host", "this is a virtual machine, and others may share its cores and caches",
                    "trust the paired ratios; to see the noise, give three runs or more to isalab compare");
    getloadavg(&load, 1);
    add_finding(f, load > busy ? NOISY : FINE, "load", text_of("%.2f over the last minute", load).s,
                "close other programs, or wait a minute after a build");
}

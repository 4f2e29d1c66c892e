/* Asks hwloc about the cores and caches that this process may use. */
#include "platform/cpu.h"

#include "base/alloc.h"
#include "base/system.h"
#include "isa/host.h"
#include "platform/team.h"
#include <errno.h>
#include <hwloc.h>
#include <stdlib.h>

enum { GUESSED_CACHE_MIB = 64, GUESSED_OWN_CACHE_MIB = 2 };

static hwloc_topology_t topology;
static hwloc_obj_type_t core_type;
static char *flags;

/* The harness pins its own threads. Given one of these, libgomp would bind the program to a single core
 * before main. This runs before any library has started, even libc, so it renames them instead of calling
 * unsetenv. */
static void hide_openmp_binding(int argc, char *argv[], char *environment[]) {
    static const char *const names[] = {
        "OMP_PROC_BIND=", "OMP_PLACES=", "GOMP_CPU_AFFINITY=", "KMP_AFFINITY="};
    (void)argc, (void)argv;
    for (char **entry = environment; *entry; entry++)
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if (starts_with(*entry, names[i]))
                **entry = '_';
}
__attribute__((section(".preinit_array"), used)) static __typeof__(hide_openmp_binding) *const first_of_all =
    hide_openmp_binding;

static hwloc_obj_t core_at(int index) {
    return hwloc_get_obj_by_type(topology, core_type, (unsigned)index);
}

static void give_cores_to_the_team(void) {
    static core_list list;
    for (int i = 0; i < cpu_threads(); i++)
        CPU_SET(hwloc_get_obj_by_type(topology, HWLOC_OBJ_PU, (unsigned)i)->os_index, &list.allowed);
    for (int core = 0; core < cpu_cores() && core < CPU_SETSIZE; core++)
        list.first_thread[core] = (short)hwloc_bitmap_first(core_at(core)->cpuset);
    team_use_cores(&list);
}

bool cpu_open(error *e) {
    setenv("HWLOC_PLUGINS_PATH", "", 0); /* its plugins would load GPU runtimes into the parent */
    if (hwloc_topology_init(&topology) != 0 || hwloc_topology_load(topology) != 0)
        return FAILED(e, "hwloc cannot describe this machine: %s", strerror(errno));
    hwloc_cpuset_t allowed = hwloc_bitmap_alloc();
    if (hwloc_get_cpubind(topology, allowed, HWLOC_CPUBIND_PROCESS) == 0)
        hwloc_topology_restrict(topology, allowed, HWLOC_RESTRICT_FLAG_REMOVE_CPULESS);
    hwloc_bitmap_free(allowed);
    core_type = hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_CORE) > 0 ? HWLOC_OBJ_CORE : HWLOC_OBJ_PU;
    flags = system_field("/proc", "cpuinfo", isa_flags_key);
    give_cores_to_the_team();
    return true;
}

const char *cpu_flags(void) {
    return flags;
}

/* The CPU itself is asked about the common flags, since an emulator shows its host's /proc/cpuinfo. */
bool cpu_has(const char *flag) {
    bool has;
    if (isa_ask_cpu(flag, &has))
        return has;
    char *padded = new_text(" %s ", flags);
    bool listed = strstr(padded, text_of(" %s ", flag).s) != NULL;
    free(padded);
    return listed;
}

int cpu_cores(void) {
    return hwloc_get_nbobjs_by_type(topology, core_type);
}

int cpu_threads(void) {
    return hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_PU);
}

text cpu_allowed(void) {
    text list;
    hwloc_bitmap_list_snprintf(list.s, sizeof list.s, hwloc_topology_get_topology_cpuset(topology));
    return list;
}

size_t cpu_cache_bytes(int level, int cores) {
    static const hwloc_obj_type_t types[CACHE_LEVELS] = {HWLOC_OBJ_L1CACHE, HWLOC_OBJ_L2CACHE,
                                                         HWLOC_OBJ_L3CACHE};
    size_t bytes = 0;
    hwloc_obj_t previous = NULL; /* cores that share a cache are numbered together */
    for (int core = 0; core < cores; core++) {
        hwloc_obj_t cache = hwloc_get_ancestor_obj_by_type(topology, types[level - 1], core_at(core));
        if (cache && cache != previous)
            bytes += cache->attr->cache.size;
        previous = cache;
    }
    return bytes;
}

bool cpu_reports_caches(void) {
    return cpu_cache_bytes(2, 1) + cpu_cache_bytes(3, 1) > 0;
}

/* Most L3 caches hold what L2 has let go, so the two add up. */
size_t cpu_cache_capacity(int cores) {
    return cpu_reports_caches() ? cpu_cache_bytes(2, cores) + cpu_cache_bytes(3, cores)
                                : (size_t)GUESSED_CACHE_MIB << 20;
}

size_t cpu_own_cache_bytes(int cores) {
    size_t bytes = cpu_cache_bytes(2, cores);
    return bytes ? bytes : (size_t)cores * GUESSED_OWN_CACHE_MIB << 20;
}

size_t cpu_throttle_count(void) {
    text thermal =
        text_of("/sys/devices/system/cpu/cpu%d/thermal_throttle", hwloc_bitmap_first(core_at(0)->cpuset));
    return system_number(cgroup_folder(), "cpu.stat", "nr_throttled", 0) +
           system_number(thermal.s, "package_throttle_count", "", 0);
}

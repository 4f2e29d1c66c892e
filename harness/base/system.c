#include "base/system.h"

#include "base/alloc.h"
#include "base/files.h"
#include "base/text.h"
#include <stdint.h>
#include <stdlib.h>
#include <sys/resource.h>

#define CGROUP_ROOT "/sys/fs/cgroup"

char *system_field(const char *folder, const char *name, const char *key) {
    char *contents = read_file(folder, name, NULL);
    const char *value = "";
    size_t length = strlen(key);
    for (char *rest = contents, *line; (line = strsep(&rest, "\n"));)
        if (strncmp(line, key, length) == 0 && (!length || strspn(line + length, " \t:"))) {
            value = line + length + strspn(line + length, " \t:");
            break;
        }
    char *field = new_text("%s", value);
    free(contents);
    return field;
}

size_t system_number(const char *folder, const char *name, const char *key, size_t otherwise) {
    char *field = system_field(folder, name, key), *end;
    size_t number = strtoul(field, &end, 10);
    if (end == field)
        number = otherwise;
    free(field);
    return number;
}

/* Returns the group's folder, for the caller to free. A line of /proc/self/cgroup is a number, its
 * controllers and a path, with colons between. Version 2 has one line, without controllers. */
static char *group_of(const char *controller) {
    char *lines = read_file("/proc/self", "cgroup", NULL);
    const char *found = "";
    for (char *rest = lines, *path; (path = strsep(&rest, "\n"));) {
        strsep(&path, ":");
        for (char *list = strsep(&path, ":"), *name; path && (name = strsep(&list, ","));)
            found = same(name, controller) ? path : found;
    }
    char *folder = new_text(CGROUP_ROOT "%s%s%s", *controller ? "/" : "", controller, found);
    free(lines);
    return folder;
}

const char *cgroup_folder(void) {
    static const char *folder;
    return folder = folder ? folder : group_of("");
}

static size_t at_most(size_t available, size_t limit, size_t used) {
    size_t room = limit > used ? limit - used : 0;
    return room < available ? room : available;
}

/* A limit may be on any enclosing group. Cached files do not count as used: the kernel gives them up. */
static size_t within_groups(size_t available, const char *controller, const char *limit_file,
                            const char *used_key) {
    char *group = group_of(controller);
    for (; strstr(group, CGROUP_ROOT); *strrchr(group, '/') = '\0')
        available = at_most(available, system_number(group, limit_file, "", SIZE_MAX),
                            system_number(group, "memory.stat", used_key, 0));
    free(group);
    return available;
}

size_t memory_available(void) {
    size_t available = system_number("/proc", "meminfo", "MemAvailable", SIZE_MAX / 1024) * 1024;
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        available =
            at_most(available, limit.rlim_cur, system_number("/proc/self", "status", "VmSize", 0) * 1024);
    available = within_groups(available, "", "memory.max", "anon");
    return within_groups(available, "memory", "memory.limit_in_bytes", "total_rss"); /* version 1 */
}

bool is_being_debugged(void) {
    return system_number("/proc/self", "status", "TracerPid", 0) != 0;
}

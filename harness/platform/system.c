#include "platform/system.h"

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

const char *cgroup_folder(void) {
    static text folder;
    if (!folder.s[0]) {
        char *path = system_field("/proc/self", "cgroup", "0");
        folder = text_of(CGROUP_ROOT "%s", path);
        free(path);
    }
    return folder.s;
}

static size_t at_most(size_t available, size_t limit, size_t used) {
    size_t room = limit > used ? limit - used : 0;
    return room < available ? room : available;
}

size_t memory_available(void) {
    size_t available = system_number("/proc", "meminfo", "MemAvailable", SIZE_MAX / 1024) * 1024;
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        available =
            at_most(available, limit.rlim_cur, system_number("/proc/self", "status", "VmSize", 0) * 1024);
    /* A limit may be on any enclosing group. Cached files do not count as used: the kernel gives them up. */
    for (text group = text_of("%s", cgroup_folder()); strstr(group.s, CGROUP_ROOT);
         *strrchr(group.s, '/') = '\0')
        available = at_most(available, system_number(group.s, "memory.max", "", SIZE_MAX),
                            system_number(group.s, "memory.stat", "anon", 0));
    return at_most(available, system_number(CGROUP_ROOT "/memory", "memory.limit_in_bytes", "", SIZE_MAX),
                   system_number(CGROUP_ROOT "/memory", "memory.stat", "total_rss", 0)); /* version 1 */
}

bool is_being_debugged(void) {
    return system_number("/proc/self", "status", "TracerPid", 0) != 0;
}

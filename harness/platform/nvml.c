#include "platform/nvml.h"

#include <dlfcn.h>

/* The power cap, a hardware slowdown, two thermal slowdowns and the power brake. The lower bits and 0x10 are
 * idleness and settings, which are not throttling. */
static const unsigned long long SLOWDOWNS = 0x4 | 0x8 | 0x20 | 0x40 | 0x80;

static void *device;
static int (*get_version)(char *version, unsigned size);
static int (*get_reasons)(void *device, unsigned long long *reasons);

void nvml_open(const char *pci_bus_id) {
    void *library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
    if (!library)
        return;
    int (*start)(void) = dlsym(library, "nvmlInit_v2");
    int (*find_device)(const char *, void **) = dlsym(library, "nvmlDeviceGetHandleByPciBusId_v2");
    if (start && find_device && start() == 0 && find_device(pci_bus_id, &device) == 0) {
        get_version = dlsym(library, "nvmlSystemGetDriverVersion");
        get_reasons = dlsym(library, "nvmlDeviceGetCurrentClocksThrottleReasons");
    }
}

text nvml_driver_version(void) {
    text version = {""};
    if (get_version)
        get_version(version.s, sizeof version.s);
    return version;
}

bool nvml_is_throttled(void) {
    unsigned long long reasons = 0;
    return get_reasons && get_reasons(device, &reasons) == 0 && (reasons & SLOWDOWNS);
}

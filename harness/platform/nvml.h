/* The two things that only NVIDIA's management library knows. It comes with the driver, and is loaded when
 * needed; without it the version is "" and no run is marked as throttled. */
#pragma once

#include "base/text.h"

void nvml_open(const char *pci_bus_id);
text nvml_driver_version(void);
bool nvml_is_throttled(void);

/* What explain.c is made of. */
#pragma once

#include "explain/explain.h"

/* cpu_kernel.c. The places of its listing are left as whole paths. */
void explain_cpu_kernel(profile *p, const group *g, const variant *v, const call_options *options);
/* gpu_kernel.c: adds a copy of the list's last profile for each further function. */
void explain_gpu_kernel(profile_list *list, const variant *v, const explain_setting *setting,
                        launch_shape launch);
/* gpu_lines.c. The places of its lines are left as whole paths. Returns the last launch of the call, or
 * zeros. */
launch_shape count_gpu_lines(profile *p, const group *g, const variant *v, const call_options *options);
/* occupancy.c: from the other figures and the architecture. */
void find_occupancy(profile *p, size_t dynamic_shared_bytes);

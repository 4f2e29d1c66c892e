/* Times the steps that a GPU launcher names with isalab_step. */
#pragma once

#include "measure/group.h"

/* As gpu_kernel_launch. */
int launch_in_steps(void *kernel);
/* Once that has finished: the time of each step, whose name is added to the outcome's if it is new. A name
 * that cannot be stored abandons the worker. False if there were no steps. */
bool collect_steps(outcome *o, sample *x);

/* The requests that only kit/runner-simulated serves. Their structs are those of simulator/simulator.h. */
#pragma once

#include "runner/requests.h"
#include "simulator/simulator.h"
#include <isalab/variant.h>

/* SIMULATOR_SET_UP takes a simulator_setting. SIMULATOR_REPORT gives a simulator_report, and SIMULATOR_LINES
 * a line_list. */
void set_up_simulator(const runner_message *m);
void give_simulator_report(const runner_message *m);
void give_simulator_lines(const runner_message *m);

/* SIMULATOR_SURVEY gives the report of a launch of a bare kernel that is never run. */
typedef struct {
    isalab_function *kernel;
    bool is_by_main; /* it is the launch that the file's own main makes, if that gets so far */
} survey_request;
void survey_launch(const runner_message *m);

/* Hands each request to the function that serves it. */
#include "runner/requests.h"

#include "runner/kernels.h"
#include "runner/shield.h"
#ifndef IS_EMULATED
#include "runner/gpu.h"
#include "runner/simulated.h"
#include "runner/timing.h"
#endif

static void say_hello(const runner_message *m) {
    (void)m;
}

void serve(const runner_message *m) {
    static void (*const servers[REQUEST_KINDS])(const runner_message *) = {
        [SAY_HELLO] = say_hello,
        [OPEN_LIBRARY] = open_library,
        [DESCRIBE_KERNEL] = describe_kernel,
        [FIND_KERNEL] = find_kernel,
        [CALL_OPTION] = call_option,
        [PATCH_CODE] = patch_code,
        [LOCATE_CODE] = locate_address,
        [MAP_PAGES] = map_pages,
        [UNMAP_PAGES] = unmap_pages,
        [FIND_STACK] = find_stack,
        [CALL_SHIELDED] = call_shielded,
#ifndef IS_EMULATED
        [USE_CORES] = use_cores,
        [TIME_CALLS] = time_calls,
        [FOLLOW_CALL] = follow_call,
        [GPU_COMMAND] = gpu_obey,
        [GPU_BIND] = gpu_bind,
        [GPU_WATCH_STREAMS] = gpu_watch_streams,
        [GPU_BEGIN_JOURNEY] = gpu_begin_journey,
        [GPU_MAKE_JOURNEY] = gpu_make_journey,
        [SIMULATOR_SET_UP] = set_up_simulator,
        [SIMULATOR_REPORT] = give_simulator_report,
        [SIMULATOR_LINES] = give_simulator_lines,
        [SIMULATOR_SURVEY] = survey_launch,
#endif
    };
    servers[m->kind](m);
}

/* Passes the judge's requests on to the simulator. */
#include "runner/simulated.h"

#include "runner/gpu_forms.h"
#include "runner/kernels.h"

/* Until it is set up, the simulator takes this for a user's program, and prints its verdict at the end. */
__attribute__((constructor)) static void adopt_simulator(void) {
    if (simulator_set_up)
        simulator_set_up(&(simulator_setting){.most_steps = UINT32_MAX});
}

void set_up_simulator(const runner_message *m) {
    simulator_set_up(m->request);
}

void give_simulator_report(const runner_message *m) {
    simulator_take_report(m->reply);
}

void give_simulator_lines(const runner_message *m) {
    simulator_copy_lines(m->reply);
}

static void call_main(void *unused) {
    (void)unused;
    int (*its_main)(int count, char **words) = library_symbol("main");
    if (its_main)
        its_main(1, (char *[]){(char[]){"main"}, NULL});
}

void survey_launch(const runner_message *m) {
    const survey_request *request = m->request;
    const gpu_call one_thread = {A_BARE_KERNEL, .shape = {{1, 1, 1}, .block = {1, 1, 1}},
                                 .dimensions = {1, 1, 1}};
    static ready_arguments none;
    simulator_set_up(&(simulator_setting){.awaited_kernel = (const void *)request->kernel});
    if (request->is_by_main)
        run_watched(call_main, NULL);
    else
        call_gpu_code(request->kernel, &one_thread, &none, NULL);
    simulator_take_report(m->reply);
}

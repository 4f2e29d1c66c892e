/* Works out all that a runner needs to launch a GPU kernel on a share of a problem. */
#include "calling/gpu_kernel.h"

#include "calling/arguments.h"
#include <sys/param.h>

/* Its size is that of its longest array or dimension. */
static void describe_share(gpu_call *call, const problem *p, span s) {
    call->n = call->dimensions[0] = s.count;
    if (!p->workload->calls->part)
        return;
    const problem part = p->workload->calls->part(p, s);
    call->n = part.n;
    for (size_t i = 0; i < array_count(p->workload); i++)
        call->n = MAX(call->n, length_of(&part, i));
    memset(call->dimensions, 0, sizeof call->dimensions);
    memcpy(call->dimensions, part.shape.extent, part.shape.rank * sizeof *part.shape.extent);
}

static void list_cleared(bind_request *request, const variant *v, const problem *p, void *const arrays[],
                         span s) {
    for (size_t i = 0; i < request->arguments.count; i++) {
        const int source = request->arguments.items[i].source;
        if (!(v->launch.cleared >> i & 1) || source < 0 || p->workload->parameters[source].kind != ARRAY)
            continue;
        const size_t array = array_of_parameter(p->workload, (size_t)source);
        const span bytes = array_share_in_bytes(p, array, s);
        if (is_only_written(p, array))
            request->call.cleared[i] =
                (struct cleared_output){(char *)arrays[array] + bytes.first, bytes.count};
    }
}

bool gpu_kernel_bind(gpu_kernel *bound, const open_kernel *k, launch_form form, const problem *p,
                     void *const device_arrays[]) {
    const variant *v = k->variant;
    const workload *w = p->workload;
    const span s = split_of(p, form.share, form.shares);
    void *slot = returns_value(p) ? (uint64_t *)k->result_slots + form.share : NULL;
    bind_request request = {bound->launch, k->handle.declared,
                            .call = {v->launch.form, .is_cooperative = v->launch.is_cooperative,
                                     .result = slot, .result_bytes = sizeof(uint64_t)},
                            .block = form.block, .side = form.side};
    describe_share(&request.call, p, s);
    if (v->launch.form == A_BARE_KERNEL)
        request.call.shape = shape_of_launch(&v->launch, form.block, &request.call);
    if (v->declared->side)
        request.matrix_order = w->problems->matrix_order(p);
    if (v->declared->task_scratch)
        w->problems->tasks_for_option(p, request.tasks);
    if (w->returns == A_STRUCT && takes_device_arrays(v)) {
        request.call.result = device_arrays[result_array(w)];
        request.call.result_bytes = bytes_of(p, result_array(w));
    }
    arguments a;
    arrange_arguments(&a, v, p, device_arrays, s);
    if (slot && v->launch.form == A_BARE_KERNEL)
        request.call.result_bytes = MAX(type_size(a.result_type), sizeof(uint32_t));
    request.call.returns_to_host =
        slot && is_host_function(v->launch.form) && !(a.list.has_result_pointer && takes_device_arrays(v));
    if (!request.call.returns_to_host && takes_device_arrays(v))
        add_launch_arguments(&a, request.call.result);
    request.arguments = a.list;
    list_cleared(&request, v, p, device_arrays, s);
    bind_reply reply;
    ask(k->runner, &(runner_message){GPU_BIND, REQUEST(&request), REPLY(&reply)});
    *bound = (gpu_kernel){k->runner,
                          reply.launch,
                          reply.scratch_bytes,
                          reply.side,
                          request.call.result_bytes,
                          slot,
                          result_type_of(v),
                          request.call.returns_to_host ? a.result_type : result_type_of(v)};
    return reply.has_scratch_enough;
}

void gpu_kernel_tell(const gpu_kernel *bound, gpu_verb verb) {
    gpu_tell(bound->runner, (gpu_command){verb, .launch = bound->launch});
}

void gpu_kernel_release(gpu_kernel *bound) {
    if (bound->launch)
        gpu_kernel_tell(bound, GPU_UNBIND);
    *bound = (gpu_kernel){0};
}

uint64_t gpu_kernel_converted(const gpu_kernel *bound, uint64_t left) {
    return bound->own_type == bound->type ? left : element_convert(left, bound->own_type, bound->type);
}

uint64_t gpu_kernel_result(const gpu_kernel *bound) {
    uint64_t result = 0;
    if (bound->result_slot)
        copy_from_runner(bound->runner, GPU_COPY, &result, bound->result_slot, sizeof result);
    return gpu_kernel_converted(bound, result);
}

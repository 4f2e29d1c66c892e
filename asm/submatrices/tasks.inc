; The structs of isalab/tasks.h, for NASM kernels.

%ifndef TASKS_INC
%define TASKS_INC

struc cut                               ; in elements, not bytes
    .big:           resd 1
    .length:        resd 1
    .small:         resd 1
endstruc

struc task
    .first_element: resq 1
    .size:          resd 1
    .first_index:   resd 1
    .first_cut:     resd 1
    .cuts:          resd 1
endstruc

struc tasks
    .order:         resq 1
    .count:         resq 1
    .task:          resq 1
    .cut:           resq 1
    .first_column:  resq 1
    .end_column:    resq 1
endstruc

%endif

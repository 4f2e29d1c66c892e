/* See trial.c. */
    .globl trial
trial:
    ret

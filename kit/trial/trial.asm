; See trial.c.
global trial
trial:  ret

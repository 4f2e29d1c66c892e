// See trial.c.
__global__ void trial(float *x) {
    *x = 0;
}

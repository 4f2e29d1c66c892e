/* C coursework as it is handed in: its own order of arguments, a print left in, and a main. */
#include <stdio.h>

void myDot(const double *a, const double *b, int n, double *out) {
    printf("n is %d\n", n);
    for (int i = 0; i < n; i++)
        *out += a[i] * b[i];
}

void asmDot(const double *a, const double *b, int n, double *out); /* in a file that was not handed in */

int main(void) {
    double a[] = {1, 2}, ours = 0, theirs = 0;
    myDot(a, a, 2, &ours);
    asmDot(a, a, 2, &theirs);
    return ours != theirs;
}

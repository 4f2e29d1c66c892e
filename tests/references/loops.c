/* Loops of the kinds in PolyBench and TSVC. Each is a reference, and must pass as its own kernel however it
 * is compiled. */
#include <math.h>
#include <stddef.h>
#include <stdint.h>

/* Dense linear algebra. */

void normal_equations(int m, int n, const double a[m][n], const double x[n], double y[n]) {
    for (int j = 0; j < n; j++)
        y[j] = 0;
    for (int i = 0; i < m; i++) {
        double along = 0;
        for (int j = 0; j < n; j++)
            along += a[i][j] * x[j];
        for (int j = 0; j < n; j++)
            y[j] += a[i][j] * along;
    }
}

void both_ways(int n, const float a[n][n], const float x[n], float by_rows[n], float by_columns[n]) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            by_rows[i] += a[i][j] * x[j];
            by_columns[j] += a[i][j] * x[i];
        }
}

void rank_two_update(int n, const float u[n], const float v[n], float a[n][n]) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++)
            a[i][j] += u[i] * v[j] - v[i] * u[j];
}

void substitute(int n, const double lower[n][n], const double b[n], double x[n]) {
    for (int i = 0; i < n; i++) {
        double rest = b[i];
        for (int j = 0; j < i; j++)
            rest -= lower[i][j] * x[j];
        x[i] = rest / lower[i][i];
    }
}

/* It overflows on most data. */
void eliminate(int n, const float factor[n][n], float x[n]) {
    for (int pivot = 0; pivot < n; pivot++)
        for (int i = pivot + 1; i < n; i++)
            x[i] -= factor[pivot][i] * x[pivot];
}

#pragma isalab before(add_to_the_diagonal)
void factorise(int n, double a[n][n]) {
    for (int k = 0; k < n; k++)
        for (int i = k + 1; i < n; i++) {
            a[i][k] /= a[k][k];
            for (int j = k + 1; j < n; j++)
                a[i][j] -= a[i][k] * a[k][j];
        }
}

static void add_to_the_diagonal(int n, double a[n][n]) {
    for (int i = 0; i < n; i++) {
        double total = 1;
        for (int j = 0; j < n; j++)
            total += fabs(a[i][j]);
        a[i][i] = total;
    }
}

/* Statistics, where terms cancel. */

void centre_columns(int m, int n, float a[m][n]) {
    for (int j = 0; j < n; j++) {
        float mean = 0;
        for (int i = 0; i < m; i++)
            mean += a[i][j];
        for (int i = 0; i < m; i++)
            a[i][j] -= mean / (float)m;
    }
}

float variance(int n, const float *x) {
    float sum = 0, squares = 0;
    for (int i = 0; i < n; i++) {
        sum += x[i];
        squares += x[i] * x[i];
    }
    return (squares - sum * sum / (float)n) / (float)n;
}

void normalise(int n, const float *x, float *y) {
    float mean = 0, spread = 0;
    for (int i = 0; i < n; i++)
        mean += x[i] / (float)n;
    for (int i = 0; i < n; i++)
        spread += (x[i] - mean) * (x[i] - mean);
    for (int i = 0; i < n; i++)
        y[i] = (x[i] - mean) / sqrtf(spread / (float)n + 1e-5f);
}

double cosine(size_t n, const double *a, const double *b) {
    double ab = 0, aa = 0, bb = 0;
    for (size_t i = 0; i < n; i++) {
        ab += a[i] * b[i];
        aa += a[i] * a[i];
        bb += b[i] * b[i];
    }
    return ab / (sqrt(aa) * sqrt(bb));
}

void cross_terms(int n, const float *a, const float *b, const float *c, const float *d, float *y) {
    for (int i = 0; i < n; i++)
        y[i] = a[i] * b[i] - c[i] * d[i];
}

/* Stencils. */

void relax(int h, int w, const float in[h][w], float out[h][w]) {
    for (int y = 1; y < h - 1; y++)
        for (int x = 1; x < w - 1; x++)
            out[y][x] = 0.2f * (in[y][x] + in[y - 1][x] + in[y + 1][x] + in[y][x - 1] + in[y][x + 1]);
}

void relax_in_place(int h, int w, double a[h][w]) {
    for (int y = 1; y < h - 1; y++)
        for (int x = 1; x < w - 1; x++)
            a[y][x] = (a[y - 1][x] + a[y + 1][x] + a[y][x - 1] + a[y][x + 1] + a[y][x]) / 5;
}

#pragma isalab values(steps, 1..6)
void wave(int n, int steps, float electric[n], float magnetic[n]) {
    for (int step = 0; step < steps; step++) {
        for (int i = 1; i < n; i++)
            electric[i] -= 0.5f * (magnetic[i] - magnetic[i - 1]);
        for (int i = 0; i < n - 1; i++)
            magnetic[i] -= 0.7f * (electric[i + 1] - electric[i]);
    }
}

void filter(int n, const float x[n + 15], const float taps[16], float y[n]) {
    for (int i = 0; i < n; i++) {
        y[i] = 0;
        for (int k = 0; k < 16; k++)
            y[i] += taps[k] * x[i + k];
    }
}

/* Recurrences. */

void running_sum(int n, const float *x, float *y) {
    float total = 0;
    for (int i = 0; i < n; i++)
        y[i] = total += x[i];
}

void first_order(int n, const float *factor, const float *x, float *y) {
    float last = 0;
    for (int i = 0; i < n; i++)
        y[i] = last = last * factor[i] + x[i];
}

float product_of_all(int n, const float *x) {
    float total = 1;
    for (int i = 0; i < n; i++)
        total *= x[i];
    return total;
}

void horner(int n, const double *x, const double terms[6], double *y) {
    for (int i = 0; i < n; i++) {
        y[i] = terms[5];
        for (int k = 4; k >= 0; k--)
            y[i] = y[i] * x[i] + terms[k];
    }
}

/* The longest common subsequence of two strings' first parts, for each pair of lengths. */
void common_lengths(int m, int n, const uint8_t a[m], const uint8_t b[n], int table[m][n]) {
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            int up = i ? table[i - 1][j] : 0, left = j ? table[i][j - 1] : 0;
            table[i][j] = up > left ? up : left;
            if (a[i] == b[j])
                table[i][j] = 1 + (i && j ? table[i - 1][j - 1] : 0);
        }
}

/* Branches on rounded values. */

void conditional_update(int n, float *a, const float *b, const float *c) {
    for (int i = 0; i < n; i++)
        if (a[i] + b[i] * c[i] > 0)
            a[i] += b[i] * c[i];
        else
            a[i] -= c[i] * c[i];
}

int inside_the_circle(int n, const float *x, const float *y) {
    int count = 0;
    for (int i = 0; i < n; i++)
        count += x[i] * x[i] + y[i] * y[i] <= 1;
    return count;
}

int nearest(int n, const float *x, const float *y, float px, float py) {
    int best = 0;
    float least = 0;
    for (int i = 0; i < n; i++) {
        float squared = (x[i] - px) * (x[i] - px) + (y[i] - py) * (y[i] - py);
        if (i == 0 || squared < least) {
            least = squared;
            best = i;
        }
    }
    return best;
}

void orbit(int n, const float *re, const float *im, int *steps) {
    for (int i = 0; i < n; i++) {
        float x = 0, y = 0;
        for (steps[i] = 0; steps[i] < 40 && x * x + y * y < 4; steps[i]++) {
            float next = x * x - y * y + re[i];
            y = 2 * x * y + im[i];
            x = next;
        }
    }
}

/* Conversions, and the maths library. */

void to_grey(int n, const uint8_t *r, const uint8_t *g, const uint8_t *b, uint8_t *grey) {
    for (int i = 0; i < n; i++)
        grey[i] = (uint8_t)(0.299f * (float)r[i] + 0.587f * (float)g[i] + 0.114f * (float)b[i]);
}

void quantise(int n, const float *x, float scale, int8_t *y) {
    for (int i = 0; i < n; i++)
        y[i] = (int8_t)fminf(fmaxf(roundf(x[i] / scale), -127), 127);
}

void logistic(int n, const float *x, float *y) {
    for (int i = 0; i < n; i++)
        y[i] = 1 / (1 + expf(-x[i]));
}

void rotate(int n, const double *angle, double *x, double *y) {
    for (int i = 0; i < n; i++) {
        double turned = x[i] * cos(angle[i]) - y[i] * sin(angle[i]);
        y[i] = x[i] * sin(angle[i]) + y[i] * cos(angle[i]);
        x[i] = turned;
    }
}

/* Indices and integers. */

#pragma isalab values(index, 0..n - 1)
void scatter_add(int n, const int *index, const float *x, float *y) {
    for (int i = 0; i < n; i++)
        y[index[i]] += 0.1f * x[i];
}

int halved_differences(int n, const int *a, const int *b) {
    int total = 0;
    for (int i = 0; i < n; i++)
        total += (a[i] - b[i]) / 2;
    return total;
}

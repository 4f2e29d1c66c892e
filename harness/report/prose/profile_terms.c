/* The words and numbers that all sentences about a profile share. */
#include "report/prose/profile.h"

const char *const level_places[LEVEL_COUNT] = {"in L1", "in L2", "in L3", "in memory"};

text figure_text(double figure) {
    if (isnan(figure))
        return text_of("-");
    return figure < 0.0005 ? text_of("0") : number_text(figure);
}

text width_text(const profile *p) {
    double bits = p->figures[VECTOR_BITS];
    if (isnan(bits))
        return text_of("-");
    return bits > 0 ? text_of("%.0f bits", bits) : text_of("scalar");
}

/* A vector kernel leaves garbage after the last kept element. That is cleared on both sides before they are
 * compared; the returned count comes as a last parameter. */
#pragma isalab after(clear_rest)
size_t compact(size_t n, const float *x, float limit, float *kept) {
    size_t count = 0;
    for (size_t i = 0; i < n; i++)
        if (x[i] > limit)
            kept[count++] = x[i];
    return count;
}

void clear_rest(size_t n, float *x, float limit, float *kept, size_t count) {
    for (size_t i = count; i < n; i++)
        kept[i] = 0;
}

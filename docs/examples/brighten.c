/* An array of structs is drawn and judged field by field, so a failure names one: out[3].g. */
typedef struct {
    uint8_t r, g, b;
} rgb;

static uint8_t saturated(int value) {
    return (uint8_t)(value > 255 ? 255 : value);
}

void brighten(int h, int w, const rgb in[h][w], rgb out[h][w]) {
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++) {
            out[y][x].r = saturated(in[y][x].r + 40);
            out[y][x].g = saturated(in[y][x].g + 30);
            out[y][x].b = saturated(in[y][x].b + 10);
        }
}

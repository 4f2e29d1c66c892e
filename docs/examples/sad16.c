/* A fixed size needs no dimension: the sum of absolute differences of two blocks of 16 by 16 pixels. */
unsigned sad16(const uint8_t a[16][16], const uint8_t b[16][16]) {
    unsigned total = 0;
    for (int y = 0; y < 16; y++)
        for (int x = 0; x < 16; x++)
            total += a[y][x] > b[y][x] ? a[y][x] - b[y][x] : b[y][x] - a[y][x];
    return total;
}

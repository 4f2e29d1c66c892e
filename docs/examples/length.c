/* strlen. A string needs no dimension: its length is the size. */
#pragma isalab string(s)
size_t length(const char *s) {
    size_t count = 0;
    while (s[count] != 0)
        count++;
    return count;
}

/* Kernels for docs/examples/length.c. Each name says whether it must pass. */
#include <isalab/length.h>
#include <string.h>

/* An aligned word never crosses into another page, so a kernel may read all of one that holds a byte of the
 * string. */
static size_t by_words(const char *s, size_t ignored_bytes) {
    const char *at = s - (uintptr_t)s % 8;
    for (size_t i = ignored_bytes;; i = 0, at += 8) {
        char word[8];
        memcpy(word, at, sizeof word);
        for (; i < 8; i++)
            if (!word[i])
                return (size_t)(at + i - s);
    }
}

static size_t right_by_words(const char *s) {
    return by_words(s, (uintptr_t)s % 8);
}

static size_t right_from_the_library(const char *s) {
    return strlen(s);
}

static size_t wrong_before_the_start(const char *s) {
    return by_words(s, 0);
}

static size_t wrong_stops_at_a_high_bit(const char *s) {
    size_t count = 0;
    while ((signed char)s[count] > 0)
        count++;
    return count;
}

VARIANT(length, i8, right_by_words, "", right_by_words);
VARIANT(length, i8, right_from_the_library, "", right_from_the_library);
VARIANT(length, i8, wrong_before_the_start, "", wrong_before_the_start);
VARIANT(length, i8, wrong_stops_at_a_high_bit, "", wrong_stops_at_a_high_bit);

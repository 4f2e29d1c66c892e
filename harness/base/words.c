/* Lists of strings. */
#include "base/words.h"

#include "base/alloc.h"
#include "base/text.h"
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

bool has_word(const word_list *list, const char *word) {
    for (size_t i = 0; i < list->count; i++)
        if (same(list->items[i], word))
            return true;
    return false;
}

void add_word(word_list *list, const char *word) {
    if (!has_word(list, word))
        *APPEND(list->items, list->count) = word;
}

const char *append_owned(word_list *list, char *word) {
    return *APPEND(list->items, list->count) = word;
}

static int compare_words(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void sort_words(word_list *list) {
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_words);
}

char *joined_words(const word_list *list, const char *separator) {
    char *joined = NULL;
    size_t length;
    FILE *out = open_memstream(&joined, &length);
    for (size_t i = 0; i < list->count; i++)
        fprintf(out, "%s%s", i ? separator : "", list->items[i]);
    fclose(out);
    return joined;
}

void word_list_free(word_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free((void *)(uintptr_t)list->items[i]); // NOLINT(performance-no-int-to-ptr)
    free(list->items);
    *list = (word_list){0};
}

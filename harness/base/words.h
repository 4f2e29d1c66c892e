/* Lists of strings, such as paths. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char **items;
    size_t count;
} word_list;

bool has_word(const word_list *list, const char *word);
/* Adds the word itself, and no copy, unless it is there. */
void add_word(word_list *list, const char *word);
/* Adds a word that the list is to own, and returns it. */
const char *append_owned(word_list *list, char *word);
void sort_words(word_list *list);
/* The words with the separator between them, for the caller to free. */
char *joined_words(const word_list *list, const char *separator);
/* For a list that owns its words. */
void word_list_free(word_list *list);

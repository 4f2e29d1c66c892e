/* This program's place on disk, and running others. No shell is ever involved. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

const char *program_path(void);
/* The build puts plots/, kit/ and the rest of what the program needs beside it. */
const char *program_folder(void);

/* Runs a program and waits. Returns all that it printed, or why it did not start, for the caller to free. */
char *program_output(const char *const argv[], bool *succeeded);

/* A new file in memory, as a path that other processes can open too. It lasts as long as this process.
 * The path is for the caller to free. */
char *memory_file(void);

/* Writes a space and then the word, as a shell would need it typed. */
void write_shell_word(FILE *out, const char *word);

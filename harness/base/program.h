/* This program's place on disk, and running others. No shell is ever involved. */
#pragma once

#include "base/text.h"
#include <stdbool.h>
#include <stdio.h>

const char *program_path(void);
/* The build puts plots/, kit/ and the rest of what the program needs beside it. */
const char *program_folder(void);

/* Runs a program and waits. Returns all that it printed, or why it did not start, for the caller to free. */
char *program_output(const char *const argv[], bool *succeeded);

/* The descriptor of a new file in memory. */
int memory_file(void);
/* A path to it for this process and the programs that it runs. A confined worker cannot open its parent's. */
text memory_path(int file);

/* Writes a space and then the word, as a shell would need it typed. */
void write_shell_word(FILE *out, const char *word);

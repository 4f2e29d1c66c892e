/* The C that is written from a prototype. The first two are compiled after the reference's own text. */
#pragma once

#include "prototype/prototype.h"
#include <stdio.h>

/* A pointer to each parameter's type and to the result's, from which the compiler's debugging data tells what
 * they are. The variables' names are this and the parameter's number. */
#define TYPE_VARIABLE "isalab_type_"
void write_types(FILE *out, const prototype *p);

/* Registers an isalab_reference. It needs the types, as does the next. */
void write_description(FILE *out, const prototype *p);
/* <isalab/NAME.h>, which VARIANT needs. */
void write_header(FILE *out, const prototype *p);

/* The flag --isa. */
#pragma once

#include "cli/flags.h"

/* Sets load->isa, and refuses whatever would time an emulated kernel. */
bool read_isa(load_options *load, const char *given[], command_id command, error *e);
/* Once the other flags are read, and if that set is emulated: builds its runner, and drops the built-in
 * kernels, which are this CPU's. With no file of the user's, isalab's own kernels for that set are loaded in
 * their place. */
bool prepare_emulation(load_options *load, command_id command, error *e);

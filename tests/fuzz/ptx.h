/* What must hold for any text that is read as PTX. It returns the property that is broken, or NULL. */
#pragma once

const char *ptx_flaw(const char *ptx);

/* The target of `make fuzz`. It gives each input to every parser. */
#include "parsers.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const char *flaw = any_flaw((const char *)bytes, length);
    if (flaw) {
        fprintf(stderr, "broken: %s\n", flaw);
        abort();
    }
    return 0;
}

/* The target of `make fuzz`. It gives each input to every parser. */
#include "parsers.h"
#include "ptx.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    char *ptx = strndup((const char *)bytes, length);
    const char *flaw = any_flaw((const char *)bytes, length);
    flaw = flaw ? flaw : ptx_flaw(ptx);
    free(ptx);
    if (flaw) {
        fprintf(stderr, "broken: %s\n", flaw);
        abort();
    }
    return 0;
}

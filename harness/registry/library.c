/* Words for how a loaded file was built. */
#include "registry/library.h"

text build_text(const kernel_file *file) {
    text t = text_of("%s", file->cc ? file->cc : "");
    if (file->cflags)
        text_join(&t, " ", file->cflags);
    if (file->setting)
        text_join(&t, " ", file->setting);
    return t;
}

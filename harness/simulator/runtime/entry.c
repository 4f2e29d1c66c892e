/* The runtime's lock, its errors, and finding the host's source line with libdw. */
#include "simulator/runtime/entry.h"

#include "base/alloc.h"
#include "base/debug_info.h"
#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <pthread.h>

/* Most kernels that a course writes are done with a block in a thousandth of this. */
simulator_setting setting = {.most_steps = 2000000000};

bool is_hosted, is_in_hosted_call;

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static _Thread_local cudaError_t last_error;

int enter_runtime(void) {
    return pthread_mutex_lock(&lock);
}

void leave_runtime(const int *entered) {
    (void)entered;
    pthread_mutex_unlock(&lock);
}

void abandon_runtime(void) {
    while (pthread_mutex_unlock(&lock) == 0)
        continue;
}

cudaError_t with_status(cudaError_t status) {
    last_error = status ? status : last_error;
    return status;
}

cudaError_t cudaPeekAtLastError(void) {
    return last_error;
}

cudaError_t cudaGetLastError(void) {
    const cudaError_t status = last_error;
    last_error = cudaSuccess;
    return status;
}

/* A call that CUDA would refuse for any other reason is a finding, and never returns. */
static const struct error_words {
    cudaError_t status;
    const char *name, *sentence;
} ERRORS[] = {
    {cudaSuccess, "cudaSuccess", "no error"},
    {cudaErrorInvalidValue, "cudaErrorInvalidValue", "invalid argument"},
    {cudaErrorMemoryAllocation, "cudaErrorMemoryAllocation", "out of memory"},
    {cudaErrorInvalidConfiguration, "cudaErrorInvalidConfiguration", "invalid configuration argument"},
    {cudaErrorInvalidDevice, "cudaErrorInvalidDevice", "invalid device ordinal"},
    {cudaErrorNotSupported, "cudaErrorNotSupported", "operation not supported"},
    {cudaErrorUnknown, "cudaErrorUnknown", "unknown error"}};

static const struct error_words *words_for(cudaError_t status) {
    const struct error_words *found = ERRORS;
    while (found->status != status && found + 1 < ERRORS + COUNT_OF(ERRORS))
        found++;
    return found;
}

const char *cudaGetErrorName(cudaError_t error) {
    return words_for(error)->name;
}

const char *cudaGetErrorString(cudaError_t error) {
    return words_for(error)->sentence;
}

static bool is_in_cpp(Dwarf_Die *unit) {
    const int language = dwarf_srclang(unit);
    return language == DW_LANG_C_plus_plus || language == DW_LANG_C_plus_plus_11 ||
           language == DW_LANG_C_plus_plus_14;
}

/* Only C++ counts, which leaves out the simulator, a runner and the C library. */
static text line_before(const void *return_address) {
    Dl_info found;
    struct link_map *object;
    text place = {""};
    if (!dladdr1(return_address, &found, (void **)&object, RTLD_DL_LINKMAP))
        return place;
    const Dwarf_Addr address = (uintptr_t)return_address - 1 - object->l_addr;
    debug_info info = debug_info_open(*object->l_name ? object->l_name : "/proc/self/exe");
    for (Dwarf_Die *unit = NULL; (unit = next_unit(&info, unit));) {
        Dwarf_Line *line =
            is_in_cpp(unit) && dwarf_haspc(unit, address) > 0 ? dwarf_getsrc_die(unit, address) : NULL;
        const char *file = line ? dwarf_linesrc(line, NULL, NULL) : NULL;
        int number;
        if (file && !is_toolkit_file(file) && dwarf_lineno(line, &number) == 0)
            place = text_of(", at %s", place_text((source_place){file, (unsigned)number}).s);
    }
    debug_info_close(&info);
    return place;
}

text host_place(const void *return_address) {
    void *callers[32];
    text place = return_address ? line_before(return_address) : (text){""};
    for (int k = 0, count = backtrace(callers, COUNT_OF(callers)); k < count && !place.s[0]; k++)
        place = line_before(callers[k]);
    return place;
}

const named_array *named_array_at(const void *address) {
    for (const named_array *a = setting.arrays; a < setting.arrays + MOST_NAMED_ARRAYS && a->name[0]; a++)
        if ((uintptr_t)address - a->start <= a->bytes)
            return a;
    return NULL;
}

void lack_function(const char *name) {
    lack(text_of(list_matches("*Texture*,*Surface*,*Array*,*ChannelDesc*", name)
                     ? "textures and surfaces (%s)%s"
                     : "%s%s",
                 name, host_place(NULL).s)
             .s);
}

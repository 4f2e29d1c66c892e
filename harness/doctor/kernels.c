/* The CPU, the memory, the GPU and the libraries: which kernels can run here, and why the rest cannot. */
#include "doctor/findings.h"

#include "base/alloc.h"
#include "base/system.h"
#include "calling/kernel.h"
#include "platform/gpu.h"
#include "platform/worker.h"

static const double LAB_BYTES = 2.1 * (1 << 30);      /* two arrays of 2^28 elements, and the harness */
static const size_t OUR_CARD_BYTES = (size_t)2 << 30; /* more than starting CUDA takes */

typedef struct {
    bool has_device;
    size_t card_bytes_in_use;
    struct trial {
        bool loads;
        text note; /* why not, or its library's version */
    } kernel[];
} trials;

static void load_kernels(void *argument) {
    trials *t = argument;
    size_t available = t->has_device && gpu_open(&(text){""}) ? gpu_memory_available() : 0;
    if (available && available < gpu_describe()->memory_bytes)
        t->card_bytes_in_use = gpu_describe()->memory_bytes - available;
    for (size_t i = 0; i < variant_count(); i++)
        if (t->has_device || !variant_at(i)->on_gpu)
            t->kernel[i].loads =
                kernel_open(&(open_kernel){0}, variant_at(i), (runner_setting){0}, &t->kernel[i].note);
}

/* 0 unless this kernel is the first with its note. */
static size_t count_alike(const trials *t, size_t first) {
    size_t count = 0;
    for (size_t i = 0; i < variant_count(); i++)
        if (same(t->kernel[i].note.s, t->kernel[first].note.s)) {
            if (i < first)
                return 0;
            count++;
        }
    return count;
}

static void add_kernels(findings *f, const trials *t) {
    for (size_t i = 0; i < variant_count(); i++) {
        const struct trial *k = &t->kernel[i];
        size_t count = k->note.s[0] ? count_alike(t, i) : 0;
        if (count && k->loads)
            add_finding(f, FINE, "library", k->note.s, NULL);
        else if (count)
            add_finding(f, ABSENT, text_of("%zu %s", count, count == 1 ? "kernel" : "kernels").s, k->note.s,
                        variant_at(i)->declared->library
                            ? "install that library, or put its folder in LD_LIBRARY_PATH"
                            : "none on this CPU; they are skipped, and the rest run");
    }
}

void find_kernels(findings *f, const facts *machine) {
    size_t bytes = sizeof(trials) + variant_count() * sizeof(struct trial);
    trials *t = shared_allocate(bytes);
    t->has_device = *facts_get(machine, "gpu");
    double memory = (double)memory_available();
    add_finding(f, FINE, "CPU",
                text_of("%s; cores allowed: %s", facts_get(machine, "cpu"), facts_get(machine, "cores")).s,
                NULL);
    add_finding(
        f, memory >= LAB_BYTES ? FINE : ABSENT, "memory",
        text_of("%s is available, and the lab needs %s", bytes_text(memory).s, bytes_text(LAB_BYTES).s).s,
        "close other programs, or raise the limit; sizes that do not fit are skipped");
    text device = text_of("%s (%s); driver %s", facts_get(machine, "gpu"),
                          facts_get(machine, "gpu_architecture"), facts_get(machine, "gpu_driver"));
    add_finding(f, t->has_device ? FINE : ABSENT, "GPU",
                t->has_device ? device.s : facts_get(machine, "gpu_missing"),
                "CUDA is checked on the simulator, but its times need an NVIDIA GPU and its driver; measure "
                "them elsewhere, "
                "and give both folders to isalab report");
    worker_end end = worker_run(load_kernels, t, NULL);
    add_kernels(f, t);
    if (!end.finished)
        add_finding(f, ABSENT, "loading the libraries", end.why.s, "isalab check names the kernel");
    if (t->card_bytes_in_use > OUR_CARD_BYTES)
        add_finding(
            f, NOISY, "GPU", text_of("%s of it is in use", bytes_text((double)t->card_bytes_in_use).s).s,
            "nvidia-smi lists the other programs; wait for them, or pick a GPU with CUDA_VISIBLE_DEVICES");
    shared_free(t, bytes);
}

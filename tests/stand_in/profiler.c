/* Stands where Nsight would, and writes the name of each NVTX range to the file `ranges`. */
#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>
#include <stdio.h>

static int push(const char *name) {
    FILE *out = fopen("ranges", "a");
    fprintf(out, "%s\n", name);
    return fclose(out);
}

static int attach(NvtxGetExportTableFunc_t find_table) {
    const NvtxExportTableCallbacks *callbacks = find_table(NVTX_ETID_CALLBACKS);
    NvtxFunctionTable functions;
    unsigned count;
    callbacks->GetModuleFunctionTable(NVTX_CB_MODULE_CORE, &functions, &count);
    *functions[NVTX_CBID_CORE_RangePushA] = (NvtxFunctionPointer)push;
    return 1;
}

/* NVTX looks for this name. */
NvtxInitializeInjectionNvtxFunc_t InitializeInjectionNvtx2_fnptr = attach;

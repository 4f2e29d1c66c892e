# Builds libisalab_sgemm from the very object that the harness times, with CUDA's runtime inside it. It exports one
# function, so it can share a process with any other CUDA runtime.

ifneq ($(NVCC),)
all: $(BUILD)/libisalab_sgemm.so.1
$(BUILD)/libisalab_sgemm.so.1: $(BUILD)/cuda/matmul/matmul_tuned.cu.o $(BUILD)/objects.list
	$(call say,link,$@)
	$(Q)echo '{ global: isalab_sgemm; local: *; };' >$@.exports
	$(Q)echo 'void isalab_register(const void *variant) {}' | $(CC) -shared -fPIC $(LDFLAGS) -o $@ $< -x c - \
		-Wl,-soname,$(@F),--version-script=$@.exports,-z,defs $(filter-out -Wl$(comma)-rpath%,$(CUDA_LIBRARIES)) -ldl -lpthread -lm
endif

# The programs of tests/sgemm/ call the library as a user's would.
$(BUILD)/tests/sgemm/%: tests/sgemm/%.cu tests/sgemm/problem.cuh $(BUILD)/libisalab_sgemm.so.1
	$(call compile,nvcc,$(NVCC) $(CUDA_FLAGS) -Iinclude -Icuda -L$(BUILD) -l:libisalab_sgemm.so.1 -ldl \
		$(addprefix -Xlinker -rpath=,$(abspath $(BUILD)) $(CUDA_FOLDERS)))

# With no GPU, the same object is checked on the simulator.
$(BUILD)/tests/sgemm/arguments-simulated: tests/sgemm/arguments.cu tests/sgemm/problem.cuh $(BUILD)/cuda/matmul/matmul_tuned.cu.o \
		$(BUILD)/kit/libsimulator.so
	$(call compile,nvcc,$(NVCC) -std=c++17 -arch=compute_75 -lineinfo -Xfatbin -compress=false -Iinclude -Icuda -cudart none \
		$(filter %.o,$^) -L$(BUILD)/kit -lsimulator -ldl)

# Builds kit/libsimulator.so; a runner that has it in place of CUDA's runtime; and our own CUDA kernels, for that to open.

# All but runtime/ can be compiled without CUDA's headers.
SIMULATOR_SOURCES := $(call found,harness/simulator,c)
PTX_SOURCES := $(filter harness/simulator/ptx/% harness/simulator/regions.c,$(SIMULATOR_SOURCES))

ifneq ($(NVCC),)
# Each operation must be rounded as its instruction says, and by itself. clang warns of each loop that it leaves scalar.
SIMULATOR_FLAGS = $(filter-out -fopenmp,$(HARNESS_FLAGS)) $(WARNINGS) $(ERRORS) $(PLAIN_CFLAGS) -O3 -fPIC -fopenmp-simd \
	-fno-semantic-interposition -fno-strict-aliasing -ffp-contract=off -fno-math-errno -fno-trapping-math -Wno-pass-failed -MMD -MP -c
SIMULATOR_OBJECTS := $(patsubst %.c,$(BUILD)/%.pic.o,$(SIMULATOR_SOURCES) $(addprefix harness/base/,alloc.c debug_info.c text.c))
$(BUILD)/%.pic.o: %.c $(BUILD)/c.flags
	$(call compile,cc  ,$(CC) $(SIMULATOR_FLAGS))

# A call of any other function of CUDA's runtime, or of those libraries that the toolkit has, names that function, and ends in a SKIP.
LACKING_HEADERS := cuda_runtime_api cuda_profiler_api cublas_v2 cufft curand cusparse
$(BUILD)/harness/simulator/lacking.pic.o: $(BUILD)/cuda.flags mk/simulator.mk
	@mkdir -p $(@D)
	$(Q)printf '#if __has_include(<%s.h>)\n#include <%s.h>\n#endif\n' $(foreach name,$(LACKING_HEADERS),$(name) $(name)) | \
		$(CC) $(CUDA_INCLUDES) -E - | grep -oE '\<cu(da|blas|fft|rand|sparse)[A-Z][A-Za-z0-9_]* *\(' | \
		tr -d ' (' | sort -u | sed 's/.*/__attribute__((weak)) void &(void) { lack_function("&"); }/; 1i void lack_function(const char *);' | \
		$(CC) -fPIC -x c -c - -o $@

define link_simulator
$(call say,link,$@)
@mkdir -p $(@D)
$(Q)$(CC) -shared $(LDFLAGS) -Wl,-soname,libsimulator.so,--version-script=harness/simulator/exports,-z,defs,-Bsymbolic -o $@ \
	$(filter %.o,$^) -ldw -lelf -ldl -lpthread -lm
endef
$(BUILD)/kit/libsimulator.so: $(SIMULATOR_OBJECTS) $(BUILD)/harness/simulator/lacking.pic.o harness/simulator/exports
	$(link_simulator)

# The loops over a warp's lanes are compiled again for AVX2. On a CPU that has it, glibc 2.33 and later load this copy.
ifeq ($(ISA),x86_64)
VECTORISED := $(addprefix $(BUILD)/harness/simulator/,machine/compute machine/access machine/warp checks/races)
$(BUILD)/%.avx2.o: %.c $(BUILD)/c.flags
	$(call compile,cc  ,$(CC) $(SIMULATOR_FLAGS) -mavx2 -mfma -mbmi -mbmi2)
all: $(BUILD)/kit/glibc-hwcaps/x86-64-v3/libsimulator.so
$(BUILD)/kit/glibc-hwcaps/x86-64-v3/libsimulator.so: $(filter-out $(VECTORISED:=.pic.o),$(SIMULATOR_OBJECTS)) $(VECTORISED:=.avx2.o) \
		$(BUILD)/harness/simulator/lacking.pic.o harness/simulator/exports
	$(link_simulator)
-include $(wildcard $(VECTORISED:=.avx2.d))
endif

$(BUILD)/kit/runner-simulated: private CUDA_LIBRARIES = $(BUILD)/kit/libsimulator.so -Wl,-rpath,'$$ORIGIN' -lstdc++
$(BUILD)/kit/runner-simulated: $(RUNNER_OBJECTS) $(BUILD)/kit/libsimulator.so $(BUILD)/objects.list
	$(link_runner)

$(BUILD)/kit/ours/cuda.so: $(filter %.cu.o,$(KERNEL_OBJECTS)) $(BUILD)/objects.list
	$(call say,link,$@)
	@mkdir -p $(@D)
	$(Q)$(CC) -shared $(LDFLAGS) -o $@ $(filter %.o,$^) -lstdc++ -ldl -lm

all: $(BUILD)/kit/runner-simulated $(BUILD)/kit/ours/cuda.so
endif

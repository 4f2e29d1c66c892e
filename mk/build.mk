# Compiles isalab. The top-level Makefile runs this with BUILD and NVCC set.
# Kernels are found at any depth. Nothing is compiled for more than the baseline of the instruction set.

MAKEFLAGS += --no-builtin-rules
IS_CLANG := $(findstring clang,$(shell $(CC) --version))

CFLAGS ?= -O2 -g
# The harness only: a kernel's flags are part of the experiment.
ifneq ($(filter-out 0,$(SANITIZE)),)
override CFLAGS += -fsanitize=address,undefined -fno-sanitize-recover=all
# Before version 20, clang reports NULL + 0, the end of an empty array, which C now defines. gcc keeps this check.
override CFLAGS += $(if $(IS_CLANG),-fno-sanitize=pointer-overflow)
endif
Q := $(if $(V),,@)
comma := ,
say = @echo '  $(1) $(2)'

# The compiler's target decides which assembly is built: NASM's .asm files, or those .S files that are for it.
ISA := $(firstword $(subst -, ,$(shell $(CC) -dumpmachine)))
ISAS := $(patsubst harness/isa/%/toolchain,%,$(wildcard harness/isa/*/toolchain))
# Among these files, those of the GNU assembler that include the instruction set's VARIANT macro.
written_for = $(shell grep -l '"variant_$(1).inc"' $(filter %.S,$(2)) /dev/null)
own_assembly = $(if $(filter x86_64,$(ISA)),$(filter %.asm,$(1))) $(call written_for,$(ISA),$(1))

C_LANGUAGE := -std=gnu11 -D_GNU_SOURCE -Iinclude -I$(BUILD)/kit/include
WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wdouble-promotion -Wformat=2 -Wstrict-prototypes \
	-Wmissing-prototypes -Wwrite-strings -Wcast-qual -Wundef -Wvla
HARNESS_FLAGS = $(C_LANGUAGE) -Iharness -I$(BUILD) -fopenmp $(CUDA_INCLUDES)
# A reference calls these from the judge, and a loaded file those from its runner: to register, and the planner.
FOR_REFERENCES := register register_reference \
	$(addprefix trace_,pc switch cmpf cmpd $(foreach bytes,1 2 4 8,cmp$(bytes) const_cmp$(bytes)))
FOR_KERNELS := register merge is_flat is_narrow width tile divide_by begin_walk walk_on begin_blocks next_block
exporting = $(1:%=-Wl,--export-dynamic-symbol=isalab_%)
# Assembly need not have a stack note, and may hold absolute addresses.
LINK_FLAGS := $(call exporting,$(FOR_REFERENCES)) -Wl,-z,noexecstack,-z,notext
LIBRARIES = -fopenmp -lhwloc -lcsv -lmd4c -lseccomp -ldw -lelf -larchive -ljansson -linih -lZydis -lresolv -ldl -lm $(CUDA_LIBRARIES)

# A C kernel's flags come from the end of its file's name, and never from CFLAGS: they are part of the
# experiment. A loop may not become a call to memcpy or memset; sqrtf and its like stay instructions.
LEVEL_O0 := -O0
LEVEL_O2 := -O2 -fno-tree-vectorize -fno-tree-slp-vectorize
LEVEL_O3 := -O3
EVERY_LEVEL := -g -fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset -falign-loops=32 \
	$(if $(IS_CLANG),,-fno-tree-loop-distribute-patterns)
level = $(or $(LEVEL_$(lastword $(subst _, ,$(basename $(1))))),-O2)

ifneq ($(wildcard $(BUILD)/mk/build.mk),)
$(error BUILD is '$(BUILD)', which holds sources; give the build a folder of its own)
endif

# An nvcc that does not work here costs only the GPU rows.
NO_CUDA_BECAUSE := nvcc was not found, or NVCC was set to nothing; make nvcc fetches it
ifneq ($(NVCC),)
ifeq ($(shell command -v '$(NVCC)';),)
$(error NVCC is '$(NVCC)', and there is no such program; `make NVCC=` builds without CUDA)
endif
NO_CUDA_BECAUSE := $(shell mk/try-nvcc '$(NVCC)' '$(BUILD)')
ifneq ($(NO_CUDA_BECAUSE),)
$(if $(filter 1,$(WERROR)),$(error $(NO_CUDA_BECAUSE)))
$(info Building without CUDA, because $(NO_CUDA_BECAUSE))
$(info For the GPU rows, run make nvcc, or name a newer toolkit with NVCC= or an older g++: see docs/troubleshooting.md)
override NVCC :=
endif
endif
export NO_CUDA_BECAUSE

# The files in a folder, at any depth, that have this ending and are not hidden.
found = $(sort $(shell find $(1) -name '.*' -prune -o -name '*.$(2)' -print))
# A kernel may include, by its name alone, a file beside it, in a workload's folder, or in its language's.
WORKLOAD_NAMES := $(sort $(notdir $(basename $(wildcard workloads/*))))
kernel_includes = $(addprefix -I,$(<D)/ $(wildcard $(WORKLOAD_NAMES:%=$(1)/%/)) $(1)/)

ALL_ASSEMBLY := $(call found,asm,asm) $(call found,asm,S)
KERNEL_SOURCES := $(call found,c,c) $(call own_assembly,$(ALL_ASSEMBLY))
REFERENCES := $(sort $(wildcard workloads/*.c))
PARSER_SOURCES := $(sort $(wildcard harness/prototype/*.c))
# In an instruction set's folder, these are the files that can be compiled only for it.
native_to = $(sort $(wildcard $(foreach isa,$(1),$(addprefix harness/isa/$(isa)/,enter*.c enter*.S enter*.asm host*.c))))
HARNESS_SOURCES := $(filter-out harness/platform/gpu_% harness/prototype/% harness/simulator/% harness/runner/main.c $(call native_to,$(ISAS)),\
	$(call found,harness,c))
HARNESS_SOURCES += $(call native_to,$(ISA)) $(sort $(wildcard workloads/*/*.c))
CUDA_HOST_SOURCES := $(filter-out %/gpu_none.c,$(sort $(wildcard harness/platform/gpu_*.c)))
ifeq ($(NVCC),)
HARNESS_SOURCES += harness/platform/gpu_none.c
else
include mk/cuda.mk
HARNESS_SOURCES += $(CUDA_HOST_SOURCES) harness/platform/gpu_kernels.cu
KERNEL_SOURCES += $(call found,cuda,cu)
endif

MISNAMED := $(filter-out c/% asm/% cuda/% workloads/%,$(KERNEL_SOURCES) $(REFERENCES))
ifneq ($(MISNAMED),)
$(error make cannot build a file with a space in its name; rename the one that ends in \
	'$(firstword $(MISNAMED))', or use isalab's --load)
endif

objects = $(1:%=$(BUILD)/%.o)
REFERENCE_OBJECTS := $(call objects,$(REFERENCES))
KERNEL_OBJECTS := $(REFERENCE_OBJECTS) $(call objects,$(KERNEL_SOURCES))
OBJECTS := $(KERNEL_OBJECTS) $(call objects,$(HARNESS_SOURCES))

.PHONY: all FORCE
.DELETE_ON_ERROR:
.SECONDARY:
all: $(BUILD)/isalab $(patsubst %,$(BUILD)/%,$(wildcard plots/*.gp))
	@:

# Rewrites the target only if this command's output has changed, so that only then are its users rebuilt.
define refresh
@mkdir -p $(@D) && $(1) >$@.new && if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi
endef
$(BUILD)/c.flags: FORCE
	$(call refresh,echo $(CC) $(CFLAGS) $(WARNINGS) $(LEVEL_O0) $(LEVEL_O2) $(LEVEL_O3) $(EVERY_LEVEL))
$(BUILD)/cuda.flags: FORCE
	$(call refresh,echo $(NVCC) $(CUDA_FLAGS) $(SIMULATOR_CUDA_FLAGS) $(CUDA_WARNINGS))
$(BUILD)/objects.list: FORCE
	$(call refresh,echo $(OBJECTS) $(LDFLAGS))
$(BUILD)/build_info.h: FORCE
	$(call refresh,CC='$(CC)' NVCC='$(NVCC)' CUDA_FLAGS='$(CUDA_FLAGS)' DEPENDENCIES='$(KERNEL_OBJECTS:.o=.d)' \
		KERNEL_FLAGS='$(LEVEL_O0) | $(LEVEL_O2) | $(LEVEL_O3); each with $(EVERY_LEVEL)' mk/build-info)
$(addprefix $(BUILD)/harness/,results/survey.c.o platform/gpu_none.c.o platform/landlock.c.o): $(BUILD)/build_info.h
# It has a checksum of the files that the kernels include, which compiling them finds. The linters need no kernel,
# and the stand-in none in CUDA.
UNUSED_KERNELS := $(if $(filter lint,$(MAKECMDGOALS)),%,$(if $(filter-out %-stand-in,$(or $(MAKECMDGOALS),all)),,%.cu.o))
$(BUILD)/build_info.h: $(filter-out $(UNUSED_KERNELS),$(KERNEL_OBJECTS))

# Kernels register themselves from .init_array, so they are linked as objects: an archive would drop them.
define link
$(call say,link,$@)
$(Q)$(CC) $(CFLAGS) $(LINK_FLAGS) $(LDFLAGS) -o $@ $(filter %.o,$^) $(LIBRARIES) $(1)
endef
$(BUILD)/isalab: $(OBJECTS) $(BUILD)/objects.list
	$(call link)

define compile
$(call say,$(1),$<)
@mkdir -p $(@D)
$(Q)$(2) -o $@ $<
endef
$(BUILD)/c/%.c.o: c/%.c $(BUILD)/c.flags
	$(call compile,cc  ,$(CC) $(C_LANGUAGE) $(WARNINGS) $(ERRORS) $(call level,$<) $(EVERY_LEVEL) -fopenmp \
		$(call kernel_includes,c) -MMD -MP -c)
$(BUILD)/%.c.o: %.c $(BUILD)/c.flags
	$(call compile,cc  ,$(CC) $(HARNESS_FLAGS) $(WARNINGS) $(ERRORS) $(CFLAGS) -MMD -MP -c)
$(BUILD)/%.asm.o: %.asm kit/assemble
	$(call say,nasm,$<)
	@mkdir -p $(@D)
	$(Q)DEPENDS=$(@:.o=.d) kit/assemble $< $@ $(call kernel_includes,asm) $(ERRORS)
$(BUILD)/%.S.o: %.S
	$(call compile,as  ,$(CC) -g $(call kernel_includes,asm) -MMD -MP -c)
compile_cuda = $(call compile,nvcc,$(NVCC) $(call cuda_flags,$<) -Xcompiler -fPIC $(CUDA_WARNINGS) $(CUDA_ERRORS) \
	$(call kernel_includes,cuda) -Iinclude -I$(BUILD)/kit/include -Iharness $(1))
$(BUILD)/%.cu.o: %.cu $(BUILD)/cuda.flags
	$(call compile_cuda,-MMD -MP -c)

# Only this part of a build depends on CUDA_ARCHS, so it is a quick way to try another architecture. Nothing is kept.
DEVICE_CODE := $(patsubst %,$(BUILD)/%.fatbin,$(filter %.cu,$(KERNEL_SOURCES) $(HARNESS_SOURCES)))
.PHONY: device-code
device-code: $(DEVICE_CODE)
	@rm $^
$(BUILD)/%.cu.fatbin: %.cu $(REFERENCE_OBJECTS) FORCE
	$(call compile_cuda,-fatbin)

$(BUILD)/plots/%.gp: plots/%.gp
	@mkdir -p $(@D) && cp $< $@

# Fills and verifies take longer than the kernels unless their loops are vectorised.
$(BUILD)/workloads/%.o $(BUILD)/harness/workload/%.o $(BUILD)/harness/reference/%.o: private override CFLAGS += -O3
# UBSan's test of each element's alignment prevents that. draw_elements tests its array once instead.
$(BUILD)/harness/reference/inputs/draw.c.o: private override CFLAGS += -fno-sanitize=alignment

# WERROR=1 makes every warning an error, in the product's own sources. A plain build keeps the objects of a
# strict one; a strict build after a plain one starts again.
ifeq ($(WERROR),1)
ERRORS := -Werror
CUDA_ERRORS := -Werror all-warnings -Xcompiler -Werror
$(OBJECTS): $(BUILD)/strict
$(BUILD)/strict: FORCE
	$(call refresh,echo $(ERRORS) $(CUDA_ERRORS))
else
ERRORS :=
CUDA_ERRORS :=
$(shell rm -f '$(BUILD)/strict')
endif

include mk/kit.mk mk/runner.mk mk/simulator.mk mk/sgemm.mk mk/references.mk mk/test.mk mk/lint.mk
-include $(wildcard $(patsubst %.o,%.d,$(OBJECTS) $(RUNNER_OBJECTS) $(SIMULATOR_OBJECTS) $(TEST_OBJECTS)))

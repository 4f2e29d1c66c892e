# Copies what --load, `new` and `reproduce` need to a folder beside the program, so that they work without the sources.

KIT_OWN := $(wildcard kit/*.* kit/templates/* kit/trial/* kit/windows/* data/*.csv) kit/assemble kit/build-reference \
	kit/compile-file kit/link-objects kit/list-gpu-code
# Headers that only Windows has, or that Visual Studio makes for a project. A kernel needs nothing from them.
EMPTY_HEADERS := $(patsubst %,$(BUILD)/kit/windows/%.h,conio tchar process io direct stdafx pch crtdbg profileapi)
KIT_HEADERS := $(wildcard include/isalab/*.h $(foreach in,/ $(WORKLOAD_NAMES:%=/%/),asm$(in)*.inc c$(in)*.h cuda$(in)*.cuh))
all: $(KIT_OWN:%=$(BUILD)/%) $(KIT_HEADERS:%=$(BUILD)/kit/%) $(BUILD)/kit/toolchain $(EMPTY_HEADERS)

$(EMPTY_HEADERS):
	@mkdir -p $(@D) && touch $@
$(KIT_OWN:%=$(BUILD)/%): $(BUILD)/%: %
	@mkdir -p $(@D) && cp $< $@
$(KIT_HEADERS:%=$(BUILD)/kit/%): $(BUILD)/kit/%: %
	@mkdir -p $(@D) && cp $< $@

# Coursework names no CPU flags, and its intrinsics compile only where their instruction set is switched on.
COURSEWORK_FLAGS := $(if $(filter x86_64,$(ISA)),-march=native)
# For a reference's builds: fused multiply-adds, which every AArch64 CPU has; and a report from every block of code.
FUSED_FLAGS := $(if $(filter x86_64,$(ISA)),-mavx2 -mfma)
EVERY_BLOCK := $(if $(IS_CLANG),$(comma)no-prune)
C_FLAGS = $(filter-out -I%,$(C_LANGUAGE)) $(EVERY_LEVEL)
TOOLCHAIN := CC C_FLAGS LEVEL_O0 LEVEL_O2 LEVEL_O3 COURSEWORK_FLAGS FUSED_FLAGS EVERY_BLOCK NVCC CUDA_FLAGS CUDA_LIBRARIES
$(BUILD)/kit/toolchain: FORCE
	$(call refresh,printf '%s\n' $(foreach name,$(TOOLCHAIN),"$(name)='$($(name))'"))

# Copies what --load, `new` and `reproduce` need to a folder beside the program, so that they work without the sources.

KIT_OWN := $(wildcard kit/*.* kit/templates/* kit/trial/* kit/windows/* data/*.csv) kit/assemble kit/build-reference \
	kit/build-runner kit/compile-file kit/keep-remarks kit/link-objects kit/list-gpu-code kit/simulate
# Headers that only Windows has, or that Visual Studio makes for a project. A kernel needs nothing from them.
EMPTY_HEADERS := $(patsubst %,$(BUILD)/kit/windows/%.h,conio tchar process io direct stdafx pch crtdbg profileapi)
KIT_HEADERS := $(wildcard include/*.h include/isalab/*.h)
all: $(KIT_OWN:%=$(BUILD)/%) $(KIT_HEADERS:%=$(BUILD)/kit/%) $(BUILD)/kit/toolchain $(EMPTY_HEADERS)

# copy_to_kit FOLDER,FILES: puts the files side by side in that folder of the kit.
define copy_to_kit
$(foreach file,$(2),$(eval all: $(BUILD)/kit/$(1)/$(notdir $(file)))$(eval $(BUILD)/kit/$(1)/$(notdir $(file)): $(file)
	@mkdir -p $$(@D) && cp $$< $$@))
endef
# Any kernel may include the first kind, as the starting files do. The second holds our own kernels' loops, which
# `grade` keeps from students.
FOR_ANY_KERNEL := $(wildcard asm/variant*.inc) asm/views/shape.inc asm/submatrices/tasks.inc \
	$(addprefix cuda/,grid.cuh sum.cuh scan/scan_tile.cuh scan/scan_warp.cuh views/view_divide.cuh)
OUR_INCLUDES := $(filter-out $(FOR_ANY_KERNEL),\
	$(wildcard $(foreach in,/ $(WORKLOAD_NAMES:%=/%/),asm$(in)*.inc c$(in)*.h cuda$(in)*.cuh)))
$(call copy_to_kit,include,$(FOR_ANY_KERNEL))
$(OUR_INCLUDES:%=$(BUILD)/kit/ours/%): $(BUILD)/kit/ours/%: %
	@mkdir -p $(@D) && cp $< $@
all: $(OUR_INCLUDES:%=$(BUILD)/kit/ours/%)
# These are what --isa loads when it is given no file.
$(foreach isa,$(filter-out $(ISA),$(ISAS)),$(call copy_to_kit,ours/isa/$(isa),$(call written_for,$(isa),$(ALL_ASSEMBLY))))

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
# With a file's name after it, this has the compiler say there why it did not vectorise a loop.
REMARKS_TO := $(if $(IS_CLANG),-foptimization-record-passes=loop-vectorize -foptimization-record-file=,-fopt-info-vec-missed=)
C_FLAGS = $(filter-out -I%,$(C_LANGUAGE)) $(EVERY_LEVEL)
TOOLCHAIN := ISA CC C_FLAGS LEVEL_O0 LEVEL_O2 LEVEL_O3 COURSEWORK_FLAGS FUSED_FLAGS EVERY_BLOCK REMARKS_TO NVCC CUDA_FLAGS \
	USERS_CUDA_FLAGS SIMULATOR_CUDA_FLAGS CUDA_LIBRARIES
$(BUILD)/kit/toolchain: FORCE
	$(call refresh,printf '%s\n' $(foreach name,$(TOOLCHAIN),"$(name)='$($(name))'"))

# Builds kit/runner, the program that loaded code runs in, and gives the kit the sources of those for other instruction sets.

PLANNER := c/views/plan.c c/views/blocks.c c/views/block_tables.c
# These are all that an emulated runner has, beside its instruction set's own. They need only the C library.
PORTABLE_SOURCES := $(addprefix harness/,$(addprefix runner/,main.c serve.c wire.c kernels.c arguments.c shield.c) \
	platform/crash.c platform/pages.c)
RUNNER_SOURCES := $(sort $(PORTABLE_SOURCES) $(PLANNER) $(wildcard harness/runner/*.c workloads/*/cooperation.c) \
	$(addprefix harness/,base/alloc.c base/text.c platform/clock.c platform/nvml.c platform/team.c) \
	$(filter harness/platform/gpu_% harness/isa/$(ISA)/enter% harness/isa/$(ISA)/host_follow.c,$(HARNESS_SOURCES)))

# A sanitizer's runtime does not start in the sandbox, so a sanitized build compiles the runner's files again.
PLAIN_CFLAGS := $(filter-out -fsanitize% -fno-sanitize%,$(CFLAGS))
RUNNER_OBJECTS := $(call objects,$(RUNNER_SOURCES))
ifneq ($(findstring -fsanitize,$(CFLAGS)),)
RUNNER_OBJECTS := $(foreach o,$(RUNNER_OBJECTS),$(if $(filter $(BUILD)/c/% %.asm.o %.S.o %.cu.o,$(o)),$(o),$(o:.c.o=.plain.o)))
endif
$(BUILD)/%.plain.o: %.c $(BUILD)/c.flags $(BUILD)/build_info.h
	$(call compile,cc  ,$(CC) $(HARNESS_FLAGS) $(PLAIN_CFLAGS) -MMD -MP -c)

# RUNNER_UNDER is for a cross build that is itself run under an emulator, and so cannot start its own kind of program.
define link_runner
$(call say,link,$@)
@mkdir -p $(@D)
$(Q)$(CC) $(PLAIN_CFLAGS) $(call exporting,$(FOR_KERNELS)) -Wl,--export-dynamic-symbol=shm_*,-z,noexecstack,-z,now $(LDFLAGS) \
	-o $@$(if $(RUNNER_UNDER),.emulated) $(filter %.o,$^) -fopenmp -ldl -lm $(CUDA_LIBRARIES)
$(if $(RUNNER_UNDER),@printf '#!/bin/sh\nexec %s "$$0.emulated" "$$@"\n' '$(RUNNER_UNDER)' >$@ && chmod +x $@)
endef
$(BUILD)/kit/runner: $(RUNNER_OBJECTS) $(BUILD)/objects.list
	$(link_runner)

# kit/build-runner compiles every source under kit/runner-source/, and those of one folder of kit/isa/.
RUNNER_KIT := $(PORTABLE_SOURCES) $(PLANNER) c/views/block_tables.h $(addprefix harness/,base/alloc.h base/span.h base/text.h \
	isa/registers.h platform/crash.h platform/pages.h $(addprefix runner/,arguments.h kernels.h requests.h shield.h wire.h))
ISA_KIT := $(wildcard $(addprefix harness/isa/*/,enter* toolchain))
$(RUNNER_KIT:%=$(BUILD)/kit/runner-source/%): $(BUILD)/kit/runner-source/%: %
	@mkdir -p $(@D) && cp $< $@
$(ISA_KIT:harness/%=$(BUILD)/kit/%): $(BUILD)/kit/%: harness/%
	@mkdir -p $(@D) && cp $< $@
all: $(BUILD)/kit/runner $(RUNNER_KIT:%=$(BUILD)/kit/runner-source/%) $(ISA_KIT:harness/%=$(BUILD)/kit/%)

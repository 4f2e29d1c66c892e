# Builds the references in workloads/, in the way that --reference does.

# This step runs on the machine that builds, even when isalab is for another.
HOST_CC ?= $(if $(filter $(shell uname -m),$(ISA)),$(CC),cc)
DESCRIBE_SOURCES := $(wildcard harness/prototype/tool/*.c) $(PARSER_SOURCES) harness/workload/element.c \
	$(addprefix harness/base/,alloc.c debug_info.c error.c files.c text.c)
$(BUILD)/kit/describe-reference: $(DESCRIBE_SOURCES) $(wildcard harness/prototype/*.h harness/prototype/tool/*.h harness/base/*.h) \
		harness/workload/element.h harness/workload/problem.h include/isalab/reference.h $(BUILD)/c.flags
	$(call say,cc  ,$@)
	@mkdir -p $(@D)
	$(Q)$(HOST_CC) $(C_LANGUAGE) -Iharness $(WARNINGS) $(ERRORS) -O1 -o $@ $(DESCRIBE_SOURCES) -ldw -lm

REFERENCE_TOOLS := $(addprefix $(BUILD)/kit/,build-reference describe-reference keep-remarks toolchain include/isalab/reference.h)

# A kernel includes <isalab/NAME.h>, which is generated unless include/ has one.
header_of = $(if $(wildcard include/isalab/$(1).h),/dev/null,$(BUILD)/kit/include/isalab/$(1).h)
$(REFERENCE_OBJECTS): $(BUILD)/workloads/%.c.o: workloads/%.c $(REFERENCE_TOOLS)
	$(call say,cc  ,$<)
	@mkdir -p $(@D)
	$(Q)DEPENDS=$(@:.o=.d) $(BUILD)/kit/build-reference $< object $@ $(call header_of,$*)

$(call objects,$(filter %.c %.cu,$(KERNEL_SOURCES))): | $(REFERENCE_OBJECTS)

# For the linter: the headers that tests/references/ includes.
EXAMPLE_HEADERS := $(patsubst docs/examples/%.c,$(BUILD)/tests/include/isalab/%.h,$(wildcard docs/examples/*.c))
$(EXAMPLE_HEADERS): $(BUILD)/tests/include/isalab/%.h: docs/examples/%.c $(REFERENCE_TOOLS)
	@mkdir -p $(@D)
	$(Q)$(BUILD)/kit/build-reference $< object /dev/null $@

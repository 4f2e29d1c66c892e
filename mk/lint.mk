# `make lint`: formatting and static analysis of all code, tests included.

SOURCE_FOLDERS := $(wildcard workloads docs/examples include c cuda harness kit tests)
C_FILES := $(call found,$(SOURCE_FOLDERS),c)
CUDA_FILES := $(call found,$(SOURCE_FOLDERS),cu)
HEADERS := $(call found,$(SOURCE_FOLDERS),h) $(call found,$(SOURCE_FOLDERS),cuh)
SCRIPTS := .ci/run .ci/other-toolchains kit/assemble kit/build-reference kit/build-runner kit/compile-file kit/compile.sh \
	kit/keep-remarks kit/link-objects kit/target.sh $(wildcard harness/isa/*/toolchain) \
	kit/list-gpu-code kit/simulate mk/aarch64-libraries mk/bench-class mk/bench-explain mk/bench-simulator mk/fetch-nvcc mk/build-info \
	mk/clean mk/dist mk/install mk/measure mk/packages mk/recorded mk/speed-page mk/try-nvcc \
	mk/unpack-packages tests/run tests/lib.sh $(sort $(wildcard tests/cli/*.sh))

# A file cannot be analysed without the headers of its toolkit or its instruction set.
OTHER_ISAS := $(filter-out $(ISA),$(ISAS))
TIDIED := $(if $(NVCC),$(C_FILES) $(CUDA_FILES),$(filter-out $(CUDA_HOST_SOURCES) harness/simulator/runtime/% tests/stand_in/%,$(C_FILES)))
TIDIED := $(filter-out $(foreach isa,$(OTHER_ISAS),$(if $(shell command -v $(isa)-linux-gnu-gcc;),,$(call native_to,$(isa)))),$(TIDIED))
$(foreach isa,$(OTHER_ISAS),$(eval $(addprefix tidy/,$(call native_to,$(isa))): HARNESS_FLAGS += --target=$(isa)-linux-gnu))

$(REFERENCES:%=tidy/%) $(patsubst %,tidy/%,$(wildcard docs/examples/*.c)): HARNESS_FLAGS += -include isalab/reference.h -DISALAB_T=int32_t -DISALAB_U=uint32_t

# These come before the headers of built-in workloads with the same names.
$(filter tidy/tests/references/%,$(TIDIED:%=tidy/%)): $(EXAMPLE_HEADERS)
tidy/tests/references/%: EXAMPLES := -I$(BUILD)/tests/include

TIDY_FLAGS := -I$(BUILD)/kit/include -fno-caret-diagnostics

.PHONY: lint
lint: $(TIDIED:%=tidy/%)
	$(call say,format,and shellcheck)
	$(Q)clang-format --dry-run -Werror $(C_FILES) $(CUDA_FILES) $(HEADERS)
	$(Q)shellcheck $(SCRIPTS)

tidy/%.c: $(BUILD)/build_info.h $(REFERENCE_OBJECTS) FORCE
	$(call say,tidy,$*.c)
	$(Q)clang-tidy --quiet $*.c -- $(EXAMPLES) $(HARNESS_FLAGS) -Ic $(TIDY_FLAGS)

tidy/%.cu: $(REFERENCE_OBJECTS) FORCE
	$(call say,tidy,$*.cu)
	$(Q)$(CUDA_TIDY) --quiet $*.cu -- $(EXAMPLES) -x cuda --cuda-host-only --cuda-gpu-arch=sm_90 -std=c++17 \
		--cuda-path=$(dir $(realpath $(shell command -v '$(NVCC)';))).. $(CUDA_INCLUDES) \
		$(patsubst -I%,-isystem %/cccl,$(filter -I%,$(NVCC_PATHS))) -Iinclude -Iharness -Icuda $(addprefix -I,$(wildcard cuda/*/)) $(TIDY_FLAGS)

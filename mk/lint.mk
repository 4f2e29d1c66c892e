# `make lint`: formatting and static analysis of all code, tests included.

C_FILES := $(sort $(wildcard c/*.c harness/*/*.c tests/*/*.c))
CUDA_FILES := $(sort $(wildcard cuda/*.cu harness/*/*.cu tests/*/*.cu))
HEADERS := $(sort $(wildcard c/*.h cuda/*.cuh harness/*/*.h include/*/*.h tests/*/*.h))
SCRIPTS := .ci/run mk/build-info mk/measure mk/packages tests/run tests/lib.sh $(sort $(wildcard tests/cli/*.sh))

# Without the CUDA toolkit, the files that include its headers cannot be analysed.
TIDIED := $(if $(NVCC),$(C_FILES) $(CUDA_FILES),$(filter-out %/gpu_cuda.c,$(C_FILES)))

.PHONY: lint
lint: $(TIDIED:%=tidy/%)
	$(call say,format,and shellcheck)
	$(Q)clang-format --dry-run -Werror $(C_FILES) $(CUDA_FILES) $(HEADERS)
	$(Q)shellcheck $(SCRIPTS)

tidy/%.c: $(BUILD)/build_info.h FORCE
	$(call say,tidy,$*.c)
	$(Q)clang-tidy --quiet $*.c -- $(HARNESS_FLAGS) -fno-caret-diagnostics

tidy/%.cu: FORCE
	$(call say,tidy,$*.cu)
	$(Q)$(CUDA_TIDY) --quiet $*.cu -- -x cuda --cuda-host-only --cuda-gpu-arch=sm_90 -std=c++17 \
		--cuda-path=$(dir $(realpath $(shell command -v '$(NVCC)'))).. $(CUDA_INCLUDES) \
		$(patsubst -I%,-isystem %/cccl,$(filter -I%,$(NVCC_PATHS))) -Iinclude -Iharness -fno-caret-diagnostics

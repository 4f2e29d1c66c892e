# `make help` lists the targets. mk/build.mk compiles; this file is what a user runs.

# Only the command line may set BUILD: conda, for one, has a variable of that name in the environment.
BUILD := build$(if $(filter-out 0,$(SANITIZE)),/sanitized)
PREFIX ?= /usr/local
FETCHED_NVCC := $(abspath $(BUILD))/nvidia/bin/nvcc
# Make 4.2 runs a plain command without a shell, and `command` is the shell's own. The ; asks for one.
NVCC ?= $(firstword $(wildcard $(FETCHED_NVCC)) $(shell command -v nvcc;) $(wildcard /usr/local/cuda/bin/nvcc))
ISALAB := $(BUILD)/isalab
MAKEFLAGS += --no-print-directory

# The compile is a second make, so that it sees the packages that the first has just installed.
COMPILE = $(MAKE) -f mk/build.mk $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc)) BUILD='$(BUILD)' NVCC='$(NVCC)'

# A variable's text as one word for the shell, whatever is in it. Lists may use spaces or commas.
comma := ,
space := $() $()
quote = '$(subst ','\'',$(1))'
flag = $(if $(strip $(2)),$(1) $(call quote,$(subst $(space),$(comma),$(strip $(subst $(comma),$(space),$(2))))))
is_on = $(filter-out 0,$(1))

LOAD_FLAGS = $(foreach file,$(foreach word,$(LOAD),$(or $(sort $(wildcard $(word))),$(word))),--load $(call quote,$(file))) \
	$(call flag,--abi,$(ABI)) $(call flag,--args,$(ARGS)) $(foreach macro,$(DEFINE),-D $(call quote,$(macro)))
RUN_FLAGS = $(call flag,--workload,$(WORKLOADS)) $(call flag,--case,$(CASES)) $(call flag,--type,$(TYPES)) \
	$(call flag,--variant,$(VARIANTS)) $(call flag,--sizes,$(SIZES)) $(call flag,--runs,$(RUNS)) \
	$(call flag,--threads,$(THREADS)) $(call flag,--block,$(BLOCK)) $(call flag,--cache,$(CACHE)) \
	$(call flag,--memory,$(MEMORY)) $(call flag,--in-place,$(IN_PLACE)) $(if $(SHAPE),--shape $(call quote,$(SHAPE))) \
	$(if $(TASKS),--tasks $(call quote,$(TASKS))) $(call flag,--side,$(SIDE)) \
	$(if $(REFERENCE),--reference $(call quote,$(REFERENCE))) $(if $(LOAD),$(LOAD_FLAGS)) \
	$(call flag,--time-limit,$(TIME_LIMIT)) $(if $(call is_on,$(RESUME)),--resume)
LAB_FLAGS = $(if $(TYPES),,--lab) $(if $(VARIANTS),--baselines) --transfers $(if $(call is_on,$(UNIFIED)),--unified)

# RESULTS if given; otherwise a new folder named after $(1) and the time, or with RESUME the latest such.
# `isalab run` notes its folder in results/latest-run.
NOW := $(shell date +%Y%m%d-%H%M%S)
latest = $(or $(shell cat results/latest-$(1) 2>/dev/null),$(lastword $(sort $(wildcard results/$(1)-[0-9]*))))
folder = $(call quote,$(or $(RESULTS),$(if $(call is_on,$(RESUME)),$(call latest,$(1))),results/$(1)-$(NOW)))

# The recorded run stands in for the user's own, but never around their analysis.
NO_RUN_YET = there is an analysis.md, but no run of yours; make one, or name its folder with RESULTS=
RECORDED = $(if $(wildcard analysis.md),$(error $(NO_RUN_YET)),results/h100)
REPORTED = $(call quote,$(or $(RESULTS),$(call latest,run),$(RECORDED)))

.PHONY: build nvcc run-all quick bench bench-simulator bench-explain bench-sgemm bench-grade studies report reproduce recorded aarch64 test test-campaigns fuzz lint install uninstall dist clean help packages

build: packages
	+@$(COMPILE)

packages:
	@mk/packages

# Later builds find it there, and prefer it to any other.
nvcc:
	@mk/packages g++ curl unzip
	@mk/fetch-nvcc '$(BUILD)/nvidia'
	+@$(MAKE) NVCC='$(FETCHED_NVCC)' build

run-all quick: build
	@mk/measure $(ISALAB) $(call folder,run) report . $(LAB_FLAGS) $(RUN_FLAGS)

run-all: SIZES ?= $(if $(SHAPE)$(TASKS),,2^20..2^28 2^20+7)
quick: SIZES = $(if $(SHAPE)$(TASKS),,2^20 2^22 2^24)
quick: RUNS = 5

bench: build
	@mk/measure $(ISALAB) $(call folder,bench) report $(call folder,bench) --bench $(RUN_FLAGS)
	$(if $(strip $(RUN_FLAGS)),,@mk/bench-simulator $(ISALAB) && mk/bench-explain $(ISALAB))
	+$(if $(strip $(RUN_FLAGS)),,@$(MAKE) bench-sgemm)

bench-simulator: build
	@mk/bench-simulator $(ISALAB)

bench-explain: build
	@mk/bench-explain $(ISALAB)

bench-sgemm: build
	+@$(if $(NVCC),$(COMPILE) '$(BUILD)/tests/sgemm/speed' && '$(BUILD)/tests/sgemm/speed' $(SEED),echo 'isalab_sgemm was not timed, since this build has no CUDA.')

bench-grade: build
	@mk/bench-class $(ISALAB) $(CLASS)

studies: build
	@mk/measure $(ISALAB) $(call folder,studies) study . --study $(RUN_FLAGS)

report: build
	@$(ISALAB) report --out . -- $(REPORTED)

reproduce: build
	@$(ISALAB) reproduce --out results/reproduce -- $(REPORTED)

recorded: build
	@mk/recorded $(ISALAB)

# A cross build, to run under qemu-user. Once it exists, `make test-campaigns` keeps it current and tests it.
ARM_ROOT = $(abspath $(BUILD))/aarch64/libraries
ARM_FOLDERS = $(ARM_ROOT)/usr/lib/aarch64-linux-gnu:$(ARM_ROOT)/lib/aarch64-linux-gnu
aarch64:
	@mk/packages 'aarch64-linux-gnu-gcc=gcc-aarch64-linux-gnu libc6-dev-arm64-cross' qemu-aarch64=qemu-user
	@mk/aarch64-libraries '$(ARM_ROOT)'
	+@$(COMPILE) BUILD='$(BUILD)/aarch64' NVCC= CC=aarch64-linux-gnu-gcc \
		RUNNER_UNDER='$(shell command -v qemu-aarch64 || echo qemu-aarch64) -L /usr/aarch64-linux-gnu' \
		CFLAGS='-O2 -g -isystem $(ARM_ROOT)/usr/include -isystem $(ARM_ROOT)/usr/include/aarch64-linux-gnu' \
		LDFLAGS='-L$(ARM_ROOT)/usr/lib/aarch64-linux-gnu -Wl,--disable-new-dtags,-rpath,$(ARM_FOLDERS),-rpath-link,$(ARM_FOLDERS)'

test:
	@mk/packages cmocka.h=libcmocka-dev
	+@$(COMPILE) all tests
	@TEST_BUILD='$(BUILD)' NVCC='$(NVCC)' tests/run

test-campaigns: $(if $(wildcard $(BUILD)/aarch64/isalab),aarch64)
	@mk/packages cmocka.h=libcmocka-dev
	+@$(COMPILE) all tests
	@TEST_BUILD='$(BUILD)' tests/run '@(mutants|own_text|isa|simulated).*'

# It needs clang and its runtime libraries. What it finds is kept under $(BUILD)/fuzz/.
FUZZ_SECONDS ?= 60
fuzz: packages
	+@$(COMPILE) BUILD='$(BUILD)/fuzz' NVCC= CC=clang SANITIZE=1 CFLAGS='-O1 -g -fsanitize=fuzzer-no-link' '$(BUILD)/fuzz/parsers'
	@mkdir -p '$(BUILD)/fuzz/corpus'
	'$(BUILD)/fuzz/parsers' -max_total_time=$(FUZZ_SECONDS) -max_len=600 -verbosity=0 -print_final_stats=1 \
		-artifact_prefix='$(BUILD)/fuzz/' '$(BUILD)/fuzz/corpus' tests/fuzz/seeds

# CUDA's headers need a clang as recent as they are.
lint: CUDA_TIDY ?= clang-tidy-22
lint:
	@mk/packages clang-format clang-tidy shellcheck cmocka.h=libcmocka-dev $(if $(NVCC),$(CUDA_TIDY))
	+@$(COMPILE) CUDA_TIDY='$(CUDA_TIDY)' lint

# Under sudo a finished build is taken as it is: root's PATH may lack nvcc, and root's files would spoil build/.
install: $(if $(and $(SUDO_USER),$(wildcard $(ISALAB))),,build)
install uninstall:
	@mk/install $@ $(call quote,$(BUILD)) $(call quote,$(DESTDIR)) $(call quote,$(PREFIX))

dist:
	@mk/dist $(call quote,$(BUILD))

clean:
	@mk/clean $(call quote,$(BUILD))

help:
	@cat mk/help.txt

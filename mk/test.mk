# What tests/run needs: a program for each file of tests/unit/, and isalab with the kernels of tests/planted/.

UNIT_SOURCES := $(sort $(wildcard tests/unit/*.c))
PLANTED_SOURCES := $(sort $(wildcard tests/planted/*.c $(if $(NVCC),tests/planted/*.cu)) $(call own_assembly,$(wildcard tests/planted/*)))
HARNESS_PARTS := $(call objects,$(filter-out harness/cli/main.c,$(HARNESS_SOURCES)) $(PARSER_SOURCES)) $(REFERENCE_OBJECTS)
TEST_OBJECTS := $(call objects,$(wildcard tests/*/*) $(PARSER_SOURCES) $(PTX_SOURCES))

# A test may include a reference's generated header.
$(filter $(BUILD)/tests/%,$(TEST_OBJECTS)): | $(REFERENCE_OBJECTS)

.PHONY: tests
tests: $(UNIT_SOURCES:%.c=$(BUILD)/%) $(BUILD)/isalab-planted $(BUILD)/survivors \
	$(if $(NVCC),$(BUILD)/isalab-stand-in $(addprefix $(BUILD)/tests/sgemm/,arguments arguments-simulated))
	@:

$(BUILD)/tests/unit/%: $(BUILD)/tests/unit/%.c.o $(HARNESS_PARTS) $(BUILD)/objects.list
	$(call link,-lcmocka)

$(BUILD)/tests/unit/planner $(BUILD)/tests/unit/blocks: $(call objects,$(filter c/views/% asm/views/%,$(KERNEL_SOURCES)))

$(BUILD)/tests/unit/tasks: $(call objects,$(filter c/submatrices/% asm/submatrices/%,$(KERNEL_SOURCES)))

$(BUILD)/tests/unit/matmul: $(call objects,$(filter c/matmul/% asm/matmul/%,$(KERNEL_SOURCES)))
$(BUILD)/tests/unit/matmul: private LINK_FLAGS += -Wl,--wrap=aligned_alloc

$(BUILD)/tests/unit/ptx $(BUILD)/parsers: $(call objects,tests/fuzz/ptx.c $(PTX_SOURCES))

$(BUILD)/parsers: $(BUILD)/tests/fuzz/parsers.c.o $(HARNESS_PARTS) $(BUILD)/objects.list
	$(call link,-fsanitize=fuzzer)

$(BUILD)/survivors: $(BUILD)/tests/mutation/survivors.c.o $(HARNESS_PARTS) $(BUILD)/objects.list
	$(call link)

$(BUILD)/isalab-planted: $(OBJECTS) $(call objects,$(PLANTED_SOURCES)) $(BUILD)/objects.list
	$(call link)

# The harness on a pretended CUDA runtime, with no real one linked: it cannot reach a GPU.
STAND_IN_SOURCES := $(filter-out %.cu,$(REFERENCES) $(KERNEL_SOURCES) $(HARNESS_SOURCES)) $(sort $(wildcard tests/stand_in/*.c))
$(BUILD)/isalab-stand-in $(BUILD)/runner-stand-in: CUDA_LIBRARIES :=
$(BUILD)/isalab-stand-in: $(call objects,$(STAND_IN_SOURCES)) $(BUILD)/objects.list | $(BUILD)/runner-stand-in
	$(call link,-Wl$(comma)--wrap=sandbox_start)
$(BUILD)/runner-stand-in: $(filter-out %.cu.o,$(RUNNER_OBJECTS)) $(BUILD)/tests/stand_in/runtime.plain.o $(BUILD)/objects.list
	$(link_runner)

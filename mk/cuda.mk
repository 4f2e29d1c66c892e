# Finds the CUDA toolkit's folders, and the architectures to build for.

# nvcc says where its own headers and libraries are, however it was installed.
NVCC_PATHS := $(subst ",,$(shell $(NVCC) --dryrun -c none.cu 2>&1 | sed -n 's/^.. \(INCLUDES\|LIBRARIES\)=//p'))
CUDA_FOLDERS := $(abspath $(patsubst -L%,%,$(filter-out %/stubs,$(filter -L%,$(NVCC_PATHS)))))
CUDA_INCLUDES := $(patsubst -I%,-isystem %,$(filter -I%,$(NVCC_PATHS)))
# The runtime is static, so the program starts without CUDA. The run path is for loading cuBLAS.
CUDA_LIBRARIES := $(foreach folder,$(CUDA_FOLDERS),-L$(folder) -Wl,-rpath,$(folder)) -lcudart_static -lstdc++ -lrt

# The GPUs at hand, as far as this nvcc knows them. Otherwise Turing, whose PTX any later GPU compiles.
# Maxwell (5x) lacks the f64 atomics of the dot products.
ifndef CUDA_ARCHS
CARDS := $(subst .,,$(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null))
KNOWN_ARCHS := $(filter-out 5%,$(subst sm_,,$(shell $(NVCC) --list-gpu-code)))
CUDA_ARCHS := $(or $(sort $(filter $(KNOWN_ARCHS),$(CARDS))),75)
endif
OLDER_ARCHS := $(filter 6% 70 72,$(CUDA_ARCHS))
ifneq ($(OLDER_ARCHS),)
$(info Building for $(OLDER_ARCHS:%=sm_%), on which isalab has not been run. Each kernel is checked before it is timed.)
endif

CUDA_FLAGS := -std=c++17 -O3 -lineinfo $(foreach arch,$(CUDA_ARCHS),-gencode arch=compute_$(arch),code=sm_$(arch)) \
	-gencode arch=compute_$(lastword $(CUDA_ARCHS)),code=compute_$(lastword $(CUDA_ARCHS))
# A user's device code may have lambdas from the host, and call functions such as std::min. It is compiled in a folder
# with a link to the kit.
USERS_CUDA_FLAGS := --extended-lambda --expt-relaxed-constexpr -include kit/cuda12.cuh
# The simulator reads the PTX for sm_75, as text.
SIMULATOR_CUDA_FLAGS := -Xfatbin -compress=false $(if $(filter-out 75,$(lastword $(CUDA_ARCHS))),-gencode arch=compute_75$(comma)code=compute_75)
# Instructions that only Hopper has need sm_90a, which takes a pass of its own. A file asks for it by naming this
# macro. kit/compile.sh does the same.
cuda_flags = $(SIMULATOR_CUDA_FLAGS) $(if $(shell grep -l __CUDA_ARCH_FEAT_SM90_ALL $(1)),\
	$(subst compute_90$(COMMA)code=sm_90,compute_90a$(COMMA)code=sm_90a,$(CUDA_FLAGS)),$(CUDA_FLAGS))
COMMA := ,
CUDA_WARNINGS := -Xcompiler -Wall,-Wextra,-Wno-missing-field-initializers

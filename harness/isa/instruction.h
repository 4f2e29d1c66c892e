/* A call followed one instruction at a time: the state before each, and what each does. */
#pragma once

#include "isa/registers.h"

/* The state before one instruction. */
typedef struct {
    uintptr_t pc;
    uintptr_t sp;
    uint64_t general[16];
} traced_step;

/* Kinds of work that differ in latency. */
typedef enum {
    OP_MOVE,
    OP_SIMPLE,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_FLOAT_ADD,
    OP_FLOAT_MULTIPLY,
    OP_FUSED,
    OP_DIVIDE_F32,
    OP_DIVIDE_F64,
    OP_ROOT_F32,
    OP_ROOT_F64,
    OP_CONVERT,
    OP_VECTOR_SIMPLE,
    OP_VECTOR_MULTIPLY,
    OP_ACROSS_LANES,
    OP_LOAD,          /* from its address to its value */
    OP_RELOAD,        /* from a store to a load of the same place, */
    OP_RELOAD_VECTOR, /* and the same for a vector register */
    OPERATION_COUNT
} operation;

enum { NO_REGISTER = -1, SCALABLE = -1 };

typedef struct {
    char mnemonic[32];
    bool is_modelled; /* if not, nothing is known of what it waits for */
    operation operation;
    register_set reads, writes;
    bool loads, stores;
    struct {
        int base, index; /* general registers, or NO_REGISTER */
        uint64_t scale, displacement;
    } address;
    int vector_bits; /* 0 if it computes on one element, or only moves or masks registers; or SCALABLE */
    bool is_conditional_branch, is_prefetch, is_non_temporal;
    const char *why_slow; /* NULL for most; otherwise words that follow its name, and say what to do */
} instruction;

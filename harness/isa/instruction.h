/* A call followed one instruction at a time: the state before each, and what each does. */
#pragma once

#include "isa/registers.h"

/* The state before one instruction. */
typedef struct {
    uintptr_t pc;
    uintptr_t sp;
    uint64_t general[16];
    uint32_t window, thread; /* of a sampled call, which is followed for a short stretch now and then */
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
    OP_LOAD,           /* from its address to its value */
    OP_RELOAD,         /* from a store to a load of the same place, */
    OP_RELOAD_INDEXED, /* the same where the address is worked out anew, so that no CPU can foresee it, */
    OP_RELOAD_VECTOR,  /* and the same for a vector register */
    OPERATION_COUNT
} operation;

/* Things that can cost far more than a usual instruction. */
typedef enum {
    NO_HAZARD,
    /* These are kinds of instruction. */
    DIVISION,
    SQUARE_ROOT,
    GATHER,
    HORIZONTAL_SUM,
    LOOP_INSTRUCTION,
    LOCKED_ACCESS,
    FENCE,
    NON_TEMPORAL_STORE,
    /* These depend on addresses, or on what ran before. */
    SPLIT_LINE,
    SPLIT_PAGE,
    FAILED_FORWARDING,
    SSE_AFTER_AVX,
    SET_CONFLICT,
    /* These have no cost that one instruction could show. */
    LIBRARY_CALL,
    FALSE_SHARING,
    HAZARD_COUNT
} hazard;

/* What an x86 instruction has to do with the upper halves of the vector registers. */
typedef enum { IGNORES_UPPER, FILLS_UPPER, CLEARS_UPPER, KEEPS_UPPER } upper_use;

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
    size_t bytes;     /* that it loads or stores at that address; 0 if the general registers do not give its
                         address */
    int operand_bits; /* of its first operand */
    int lanes;        /* likewise */
    int vector_bits;  /* 0 if it computes on one element, or only moves or masks registers; or SCALABLE */
    bool is_conditional_branch, is_prefetch, is_non_temporal;
    hazard hazard;
    upper_use upper;
} instruction;

/* An instruction as objdump lists it. */
typedef struct {
    uintptr_t pc;
    unsigned char code[16];
    size_t length;
    const char *words;
} listed_instruction;

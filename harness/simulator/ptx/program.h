/* PTX after it has been read: a module of functions, each a list of instructions whose operands have their
 * places. */
#pragma once

#include "base/text.h"
#include <stdint.h>

enum { LANES = 32 };

/* The untyped .b8 to .b64 count as unsigned. */
typedef enum {
    T_NONE,
    T_PRED,
    T_U8,
    T_U16,
    T_U32,
    T_U64,
    T_S8,
    T_S16,
    T_S32,
    T_S64,
    T_F16,
    T_F16X2,
    T_F32,
    T_F64
} ptx_type;

static inline unsigned bytes_in(ptx_type t) {
    return t == T_U64 || t == T_S64 || t == T_F64                   ? 8
           : t == T_U32 || t == T_S32 || t == T_F32 || t == T_F16X2 ? 4
           : t == T_U16 || t == T_S16 || t == T_F16                 ? 2
                                                                    : t == T_U8 || t == T_S8;
}

static inline bool is_signed_type(ptx_type t) {
    return t >= T_S8 && t <= T_S64;
}

static inline bool is_float_type(ptx_type t) {
    return t >= T_F16;
}

// clang-format off
typedef enum {
    /* These work out one register from others. */
    OP_MOV, OP_SELP, OP_ADD, OP_SUB, OP_MUL, OP_MAD, OP_DIV, OP_NEG, OP_ABS, OP_MIN, OP_MAX, OP_SETP, OP_CVT,
    OP_MUL_HIGH, OP_MAD_HIGH, OP_MUL_WIDE, OP_MAD_WIDE, OP_MUL24, OP_REM, OP_SAD, OP_DP4A, OP_VABSDIFF4,
    OP_AND, OP_OR, OP_XOR, OP_NOT, OP_CNOT, OP_LOP3, OP_SHL, OP_SHR, OP_SHF, OP_BFE, OP_BFI, OP_BFIND, OP_BREV,
    OP_CLZ, OP_POPC, OP_FNS, OP_PRMT, OP_PACK, OP_ISSPACEP,
    OP_SET, OP_TESTP, OP_COPYSIGN, OP_RCP, OP_SQRT, OP_RSQRT, OP_SIN, OP_COS, OP_LG2, OP_EX2, OP_TANH,
    /* These need more than registers. */
    OP_SPECIAL, OP_KERNEL_PARAMETER, OP_FRAME_ADDRESS, OP_LD, OP_ST, OP_ATOM, OP_FENCE, OP_SLEEP, OP_NOTHING,
    /* These may change where a thread goes next, or make it wait. */
    OP_BRA, OP_CALL, OP_RET, OP_EXIT, OP_TRAP, OP_BARRIER, OP_SYNCWARP, OP_SHFL, OP_VOTE, OP_MATCH, OP_LACKING
} opcode;

/* Which of its kind an instruction is: a comparison, a shuffle, an atomic operation, and so on. */
typedef enum {
    M_NONE, M_EQ, M_NE, M_LT, M_LE, M_GT, M_GE, M_EQU, M_NEU, M_LTU, M_LEU, M_GTU, M_GEU, M_NUM, M_NAN,
    M_FINITE, M_INFINITE, M_NORMAL, M_SUBNORMAL, M_LEFT, M_RIGHT, M_UP, M_DOWN, M_BFLY, M_IDX,
    M_ALL, M_ANY, M_UNI, M_BALLOT, M_POPC, M_AND, M_OR, M_XOR, M_ADD, M_MIN, M_MAX, M_INC, M_DEC, M_EXCH, M_CAS
} mode;

/* Those with axes take three values, for x, y and z. */
typedef enum {
    S_TID, S_CTAID = 3, S_NTID = 6, S_NCTAID = 9, S_LANEID = 12, S_WARPID, S_SMID, S_LANEMASK_EQ, S_LANEMASK_LT,
    S_LANEMASK_LE, S_LANEMASK_GT, S_LANEMASK_GE, S_ACTIVEMASK, S_CLOCK, S_DYNAMIC_SHARED, S_WORKSPACE_HIGH,
    S_WORKSPACE_LOW
} special_register;
// clang-format on

typedef enum { TO_NEAREST, TO_ZERO, DOWNWARD, UPWARD } rounding;

enum {
    FLUSHES = 1 << 0, /* .ftz */
    SATURATES = 1 << 1,
    ROUNDS_TO_INTEGER = 1 << 2,
    CLAMPS = 1 << 3,
    GIVES_SHIFT_AMOUNT = 1 << 4,
    TAKES_CARRY = 1 << 5, /* as its fourth operand */
    GIVES_CARRY = 1 << 6, /* in place of its sum */
    IS_VOLATILE = 1 << 7,
    IS_ATOMIC = 1 << 8, /* also a load or store that is relaxed, acquires or releases */
    RELEASES = 1 << 9,
    WITHIN_BLOCK = 1 << 10, /* .cta */
    IN_FRAME = 1 << 11,     /* its address counts from the start of its function's local memory */
    MAY_DIVERGE = 1 << 12,  /* a barrier that threads may reach at different instructions */
    IS_JOIN = 1 << 13,      /* some branch goes to it */
    IS_ACCESS = 1 << 14,    /* to memory that other threads may have too */
    FROM_GROUPS = 1 << 15,  /* it is code of cooperative_groups.h */
    IS_EXTRA = 1 << 16      /* one of several that stand for one instruction of PTX, but not the first */
};

/* All of PTX's state spaces are windows in one space of addresses. Global and constant memory have none. */
#define SHARED_WINDOW 0x0F0000000000
#define LOCAL_WINDOW 0x0F0100000000
#define PARAMETER_WINDOW 0x0F0200000000
#define CODE_WINDOW 0x0F0300000000
#define WINDOW_BYTES 0x100000000
/* Each shared variable lies far from the next, so that an index which leaves one is seen. The first place is
 * for dynamic shared memory. */
enum { SHARED_SPACING = 1 << 20, SHARED_MARGIN = SHARED_SPACING / 4, MOST_SHARED_VARIABLES = 4000 };

/* A register or a constant has a value for each lane, except that a predicate is one word with a bit for
 * each. Narrower values take 32 bits, of which the upper ones mean nothing. */
typedef struct {
    uint32_t offset; /* among its function's registers or constants */
    uint32_t number; /* of a register, from 1; 0 for a constant */
    uint8_t bytes;   /* 4 or 8, or 0 for a predicate */
    bool is_register;
} operand;

typedef struct {
    const char *file; /* NULL if it is not known */
    unsigned line;
} source_place;

static inline bool is_same_place(source_place a, source_place b) {
    return a.file == b.file && a.line == b.line;
}

/* A parameter's place in a frame, or among a kernel's parameters. */
typedef struct {
    uint32_t offset, bytes;
} slot;

typedef struct {
    slot result, *items;
    size_t count;
} slot_list;

enum { MOST_INPUTS = 5, MOST_OUTPUTS = 4 };
struct instruction;
typedef void computation(const struct instruction *i, char *const banks[2], void *result);

typedef struct instruction {
    /* The machine sets this before the function first runs, for the opcodes before OP_SPECIAL. */
    computation *compute;
    opcode opcode;
    unsigned flags;
    operand guard; /* it has none unless this is a register */
    bool is_guard_negated;
    uint8_t input_count, output_count;
    operand out[MOST_OUTPUTS], in[MOST_INPUTS]; /* an address comes first */
    ptx_type type, source_type;
    mode mode;
    rounding rounding;
    uint64_t window, offset;          /* of an address; the second is also a special_register */
    uint32_t target;                  /* of a branch */
    uint32_t rank;                    /* see flow.h */
    uint32_t site;                    /* of an access, its index among the module's */
    slot_list arguments;              /* of a call */
    computation *compute_in_any_mode; /* for one that does not round to nearest */
    char *lacked;                     /* for OP_LACKING, in words */
    source_place place;
} instruction;

typedef struct {
    char *name;
    bool is_kernel;
    const char *body; /* in the module's text; NULL if the function is only declared */
    const char *heading;
    slot_list parameters;
    uint32_t parameter_bytes;
    uint64_t most_threads; /* of __launch_bounds__, or 0 */
    /* The rest is set when it is decoded. */
    instruction *code;
    size_t length;
    uint32_t register_count, register_bytes, frame_bytes;
    char *constants;
    void *spare_frames; /* for the machine */
} function;

typedef struct {
    char *name;
    uint64_t address;
    size_t bytes;
} variable;

/* The accesses are numbered, so that a few bits can name one. */
enum { SITE_BITS = 18 };

typedef struct {
    function **functions; /* a function's address is CODE_WINDOW and its index */
    variable *globals, *shared;
    const instruction **sites;
    size_t function_count, global_count, shared_count, site_count;
    text complaint; /* why it could not be read, or "" */
    /* For the reader. */
    void *names;
    size_t *outer_scopes, scope_count;
    char **files;
    size_t file_count;
} module;

/* The text must outlive the module. Its global variables get their memory at once. */
module *module_read(const char *ptx);
void module_free(module *m);
/* Reads a function's body, unless that has been done. What it cannot read becomes OP_LACKING. */
void function_decode(module *m, function *f);

/* Whether the file is one of CUDA's headers or the system's, whose lines mean little to a user. */
static inline bool is_toolkit_file(const char *path) {
    return list_matches("*/targets/*,*/bin/../*,/usr/include/*,/usr/lib/*,*.stub.c", path);
}

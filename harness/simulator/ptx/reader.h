/* What the files that read PTX share: the state of the reading, and the names that are in scope. */
#pragma once

#include "simulator/ptx/program.h"
#include "simulator/ptx/scanner.h"

typedef struct {
    size_t scope;
    token text;
    bool is_family; /* %r<9> declares %r0 to %r8 */
    enum { A_REGISTER, AN_ADDRESS, A_FRAME_SLOT, A_KERNEL_PARAMETER, A_LABEL, A_LIST_OF_LABELS } kind;
    uint64_t value; /* an address, an offset, or the index of an instruction */
    size_t size;    /* in bytes; or for a family, how many it has */
    ptx_type type;
    operand *registers; /* each gets its place when it is first used */
    const char *list;
} name;

typedef struct {
    scanner s;
    module *module;
    size_t scope; /* the module's own is 0 */
    /* The rest is for a function's body. */
    function *function;
    source_place place;
    bool is_in_groups; /* see FROM_GROUPS */
    operand carry;
    struct constant {
        uint64_t bits;
        operand operand;
    } * constants;
    size_t constant_count;
    uint32_t constant_bytes;
    struct jump {
        size_t from, scope;
        token label;
    } * jumps;
    size_t jump_count;
    struct location {
        uint64_t position;
        source_place place;
    } * locations;
    size_t location_count;
} reader;

/* names.c */
void open_scope(reader *r);
/* Returns the entry to fill in, which is the old one if the scope already has that name. */
name *declare(reader *r, token word, bool is_family);
/* NULL if no scope around has it. `member` gets its index in its family, or 0. */
name *look_up(const reader *r, token word, size_t *member);
void forget_names(module *m);
/* T_NONE if the token names no type. */
ptx_type ptx_type_named(token t);
/* A number of any form, with its sign, as a value of that type. */
uint64_t take_literal(reader *r, ptx_type type);

/* variables.c: reads the declaration that comes next, up to its ; or its comma in a list of parameters. False
 * if none does. */
bool read_variables(reader *r);
slot read_parameter(reader *r, bool is_of_kernel);

/* operands.c. Reading an operand may add instructions that work it out. */
instruction *emit(reader *r, instruction i);
operand new_register(reader *r, ptx_type type);
operand constant(reader *r, uint64_t bits, ptx_type type);
operand take_output(reader *r, ptx_type type);
operand take_input(reader *r, ptx_type type);
/* Reads "[base + offset]" as the first input. Returns the base if it is a variable, or NULL. */
const name *take_address(reader *r, instruction *i);

/* statement.c: reads one instruction, with its semicolon. */
void read_statement(reader *r);

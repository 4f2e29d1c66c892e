/* Gives each instruction a loop over the lanes. A common one has a loop of its own, which is vectorised. The
 * others share a slow one. Both take their meaning from integers.h and floats.h. */
#include "simulator/machine/compute.h"

#include "base/alloc.h"
#include "simulator/machine/floats.h"
#include <fenv.h>

static uint64_t any_result(const instruction *i, uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    const bool only_moves = i->opcode <= OP_SELP || i->opcode == OP_PACK;
    if (i->opcode == OP_CVT)
        return converted(i, a);
    if ((is_float_type(i->type) && !only_moves) || i->opcode == OP_SET)
        return any_float_result(i, i->opcode, a, b, c);
    if (i->flags & (SATURATES | TAKES_CARRY))
        return rare_integer_result(i, extended(a, i->type), extended(b, i->type), c, d);
    return integer_result(i, i->opcode, i->type, i->mode, a, b, c, d);
}

static void compute_anything(const instruction *i, char *const banks[2], void *result) {
    for (unsigned lane = 0; lane < LANES; lane++)
        set_lane(result, i->out[0], lane,
                 any_result(i, lane_value(banks, i->in[0], lane), lane_value(banks, i->in[1], lane),
                            lane_value(banks, i->in[2], lane), lane_value(banks, i->in[3], lane)));
}

static void compute_rounded(const instruction *i, char *const banks[2], void *result) {
    static const int MODES[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
    fesetround(MODES[i->rounding]);
    i->compute_in_any_mode(i, banks, result);
    fesetround(FE_TONEAREST);
}

/* A predicate is one word, so one operation serves every lane. */
static void compute_predicate(const instruction *i, char *const banks[2], void *result) {
    *(uint32_t *)result =
        (uint32_t)integer_result(i, i->opcode, T_U32, M_NONE, *(uint32_t *)values_of(banks, i->in[0]),
                                 *(uint32_t *)values_of(banks, i->in[1]), 0, 0);
}

/* How many bytes a loop expects of the result and of three operands. A predicate has 0. */
typedef struct {
    unsigned result, a, b, c;
} widths;

ALWAYS_INLINE widths widths_of(opcode op, ptx_type t, ptx_type from) {
    const unsigned own = bytes_in(t) == 8 ? 8 : 4;
    const bool is_wide = op == OP_MUL_WIDE || op == OP_MAD_WIDE;
    return (widths){op == OP_SETP ? 0
                    : is_wide     ? 2 * bytes_in(t)
                                  : own,
                    bytes_in(from) == 8 ? 8 : 4, op == OP_SHL || op == OP_SHR ? 4 : own,
                    op == OP_SELP ? 0
                    : is_wide     ? 2 * bytes_in(t)
                                  : own};
}

ALWAYS_INLINE uint64_t element(const void *values, unsigned bytes, unsigned lane) {
    return bytes == 8 ? ((const uint64_t *)values)[lane] : ((const uint32_t *)values)[lane];
}

ALWAYS_INLINE uint64_t plain_conversion(ptx_type to, ptx_type from, unsigned flags, uint64_t bits) {
    if (is_float_type(from))
        return modified_bits(float_value(bits, from), to, flags);
    return is_float_type(to) ? float_bits((int32_t)bits, to) : extended(extended(bits, from), to);
}

ALWAYS_INLINE void compute_lanes(const instruction *i, char *const banks[2], void *result, opcode op,
                                 ptx_type t, ptx_type from, mode how, unsigned flags) {
    const widths w = widths_of(op, t, from);
    const void *as = values_of(banks, i->in[0]), *bs = values_of(banks, i->in[1]),
               *cs = values_of(banks, i->in[2]);
    const uint32_t choices = op == OP_SELP ? *(const uint32_t *)cs : 0;
    uint32_t outcomes = 0;
#pragma omp simd reduction(| : outcomes)
    for (unsigned lane = 0; lane < LANES; lane++) {
        const uint64_t a = element(as, w.a, lane), b = element(bs, w.b, lane);
        const uint64_t c = w.c ? element(cs, w.c, lane) : choices & LANE_BITS[lane];
        const uint64_t value =
            op == OP_CVT ? plain_conversion(t, from, flags, a)
            : is_float_type(t)
                ? float_result(op, t, how, flags, a, b, c)
                : integer_result(i, op, t, how, a, b, c,
                                 op == OP_BFI ? element(values_of(banks, i->in[3]), 4, lane) : 0);
        if (w.result == 8)
            ((uint64_t *)result)[lane] = value;
        else if (w.result == 4)
            ((uint32_t *)result)[lane] = (uint32_t)value;
        else
            outcomes |= LANE_BITS[lane] & -(uint32_t)value;
    }
    if (!w.result)
        *(uint32_t *)result = outcomes;
}

// clang-format off
#define FOR_WIDTHS(X, op) X(op, U32, U32, NONE) X(op, U64, U64, NONE)
#define FOR_INTEGERS(X, op, how) X(op, U32, U32, how) X(op, S32, S32, how) X(op, U64, U64, how) X(op, S64, S64, how)
#define FOR_FLOATS(X, op, how) X(op, F32, F32, how) X(op, F64, F64, how)
#define FOR_NUMBERS(X, op, how) FOR_INTEGERS(X, op, how) FOR_FLOATS(X, op, how)
#define COMMON_INSTRUCTIONS(X)                                                                               \
    FOR_WIDTHS(X, MOV) FOR_WIDTHS(X, SELP) FOR_WIDTHS(X, ADD) FOR_WIDTHS(X, SUB) FOR_WIDTHS(X, MUL)          \
    FOR_WIDTHS(X, MAD) FOR_WIDTHS(X, NEG) FOR_WIDTHS(X, AND) FOR_WIDTHS(X, OR) FOR_WIDTHS(X, XOR)            \
    FOR_WIDTHS(X, NOT) FOR_WIDTHS(X, SHL) FOR_INTEGERS(X, SHR, NONE) FOR_INTEGERS(X, REM, NONE)              \
    FOR_NUMBERS(X, MIN, NONE) FOR_NUMBERS(X, MAX, NONE) FOR_NUMBERS(X, DIV, NONE) FOR_NUMBERS(X, SETP, EQ)   \
    FOR_NUMBERS(X, SETP, NE) FOR_NUMBERS(X, SETP, LT) FOR_NUMBERS(X, SETP, LE) FOR_NUMBERS(X, SETP, GT)      \
    FOR_NUMBERS(X, SETP, GE) FOR_FLOATS(X, ADD, NONE) FOR_FLOATS(X, SUB, NONE) FOR_FLOATS(X, MUL, NONE)      \
    FOR_FLOATS(X, MAD, NONE) FOR_FLOATS(X, NEG, NONE) FOR_FLOATS(X, ABS, NONE) FOR_FLOATS(X, SQRT, NONE)     \
    X(BFI, U32, U32, NONE) FOR_INTEGERS(X, MUL_HIGH, NONE) X(ABS, S32, S32, NONE) FOR_FLOATS(X, RCP, NONE)                          \
    X(MUL_WIDE, U32, U32, NONE) X(MUL_WIDE, S32, S32, NONE) X(MAD_WIDE, U32, U32, NONE)                      \
    X(MAD_WIDE, S32, S32, NONE) X(CVT, U64, U32, NONE) X(CVT, S64, S32, NONE) X(CVT, U32, U64, NONE)         \
    X(CVT, F64, F32, NONE) X(CVT, F32, F64, NONE) X(CVT, F32, S32, NONE) X(CVT, F64, S32, NONE)
/* The maths library's functions use these. */
#define MODIFIED_INSTRUCTIONS(X)                                                                             \
    X(CVT, F32, F32, NONE, SATURATES) X(EX2, F32, F32, NONE, FLUSHES) X(RCP, F32, F32, NONE, FLUSHES)        \
    X(RSQRT, F32, F32, NONE, FLUSHES)
// clang-format on

#define DEFINE_MODIFIED(op, t, from, how, flags)                                                             \
    static void op##_##t##_##from##_##how##_##flags(const instruction *i, char *const banks[2],              \
                                                    void *result) {                                          \
        compute_lanes(i, banks, result, OP_##op, T_##t, T_##from, M_##how, flags);                           \
    }
#define DEFINE(op, t, from, how) DEFINE_MODIFIED(op, t, from, how, 0)
COMMON_INSTRUCTIONS(DEFINE)
MODIFIED_INSTRUCTIONS(DEFINE_MODIFIED)

#define LIST_MODIFIED(op, t, from, how, flags)                                                               \
    {OP_##op, T_##t, T_##from, M_##how, flags, op##_##t##_##from##_##how##_##flags},
#define LIST(op, t, from, how) LIST_MODIFIED(op, t, from, how, 0)
static const struct loop {
    opcode opcode;
    ptx_type type, source_type;
    mode mode;
    unsigned flags;
    computation *compute;
} LOOPS[] = {COMMON_INSTRUCTIONS(LIST) MODIFIED_INSTRUCTIONS(LIST_MODIFIED)};

/* Many instructions give the same bits whatever the sign, and a move whatever the type. */
static ptx_type plainest_type(opcode op, ptx_type t) {
    const bool ignores_sign = op <= OP_MAD || op == OP_NEG || (op >= OP_AND && op <= OP_NOT) || op == OP_SHL;
    if (op <= OP_SELP || (ignores_sign && !is_float_type(t)))
        return bytes_in(t) == 8 ? T_U64 : op == OP_SHL && bytes_in(t) < 4 ? t : T_U32;
    return t;
}

static bool suits(const struct loop *loop, const instruction *i) {
    const widths w = widths_of(loop->opcode, loop->type, loop->source_type);
    return loop->opcode == i->opcode && loop->type == plainest_type(i->opcode, i->type) &&
           loop->source_type == plainest_type(i->opcode, i->source_type) && loop->mode == i->mode &&
           loop->flags == (i->flags & (FLUSHES | SATURATES | ROUNDS_TO_INTEGER | TAKES_CARRY)) &&
           i->out[0].bytes == w.result && i->in[0].bytes == w.a &&
           (i->input_count < 2 || i->in[1].bytes == w.b) && (i->input_count < 3 || i->in[2].bytes == w.c) &&
           (i->input_count < 4 || i->in[3].bytes == 4);
}

void prepare_function(module *m, function *f) {
    if (f->code)
        return;
    function_decode(m, f);
    for (instruction *i = f->code; i < f->code + f->length; i++) {
        if (i->opcode >= OP_SPECIAL)
            continue;
        const bool is_logic = i->opcode == OP_MOV || (i->opcode >= OP_AND && i->opcode <= OP_NOT);
        i->compute = i->type == T_PRED && is_logic ? compute_predicate : compute_anything;
        for (size_t k = 0; k < COUNT_OF(LOOPS); k++)
            if (suits(&LOOPS[k], i))
                i->compute = LOOPS[k].compute;
        i->compute_in_any_mode = i->compute;
        i->compute = i->rounding ? compute_rounded : i->compute;
    }
}

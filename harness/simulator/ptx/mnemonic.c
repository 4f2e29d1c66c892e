/* The tables of PTX's instructions and modifiers. */
#include "simulator/ptx/mnemonic.h"

#include "base/alloc.h"

static const struct {
    const char *name, *operands;
    opcode opcode;
    unsigned flags;
} INSTRUCTIONS[] = {
    // clang-format off
    {"mov", NULL, OP_MOV, 0}, {"ld", NULL, OP_LD, 0}, {"st", NULL, OP_ST, 0}, {"bra", NULL, OP_BRA, 0},
    {"add", "t:tt", OP_ADD, 0}, {"sub", "t:tt", OP_SUB, 0}, {"mul", "t:tt", OP_MUL, 0},
    {"mad", "t:ttt", OP_MAD, 0}, {"fma", "t:ttt", OP_MAD, 0}, {"setp", NULL, OP_SETP, 0},
    {"selp", "t:ttp", OP_SELP, 0}, {"cvt", "t:s", OP_CVT, 0}, {"cvta", NULL, OP_ADD, 0},
    {"and", "t:tt", OP_AND, 0}, {"or", "t:tt", OP_OR, 0}, {"xor", "t:tt", OP_XOR, 0}, {"not", "t:t", OP_NOT, 0},
    {"shl", "t:tu", OP_SHL, 0}, {"shr", "t:tu", OP_SHR, 0}, {"div", "t:tt", OP_DIV, 0},
    {"rem", "t:tt", OP_REM, 0}, {"neg", "t:t", OP_NEG, 0}, {"abs", "t:t", OP_ABS, 0},
    {"min", "t:tt", OP_MIN, 0}, {"max", "t:tt", OP_MAX, 0}, {"addc", "t:tt", OP_ADD, TAKES_CARRY},
    {"subc", "t:tt", OP_SUB, TAKES_CARRY}, {"madc", "t:ttt", OP_MAD, TAKES_CARRY},
    {"mul24", "t:tt", OP_MUL24, 0}, {"mad24", "t:ttt", OP_MUL24, 0}, {"sad", "t:ttt", OP_SAD, 0},
    {"dp4a", "t:ttt", OP_DP4A, 0}, {"vabsdiff4", "t:ttt", OP_VABSDIFF4, 0}, {"cnot", "t:t", OP_CNOT, 0},
    {"lop3", "t:tttu", OP_LOP3, 0}, {"shf", "t:ttu", OP_SHF, 0}, {"bfe", "t:tuu", OP_BFE, 0},
    {"bfi", "t:ttuu", OP_BFI, 0}, {"bfind", "u:t", OP_BFIND, 0}, {"brev", "t:t", OP_BREV, 0},
    {"clz", "u:t", OP_CLZ, 0}, {"popc", "u:t", OP_POPC, 0}, {"fns", "t:ttt", OP_FNS, 0},
    {"prmt", "t:ttt", OP_PRMT, 0}, {"isspacep", "p:t", OP_ISSPACEP, 0}, {"set", "t:ss", OP_SET, 0},
    {"testp", "p:t", OP_TESTP, 0}, {"copysign", "t:tt", OP_COPYSIGN, 0}, {"rcp", "t:t", OP_RCP, 0},
    {"sqrt", "t:t", OP_SQRT, 0}, {"rsqrt", "t:t", OP_RSQRT, 0}, {"sin", "t:t", OP_SIN, 0},
    {"cos", "t:t", OP_COS, 0}, {"lg2", "t:t", OP_LG2, 0}, {"ex2", "t:t", OP_EX2, 0}, {"tanh", "t:t", OP_TANH, 0},
    {"ldu", NULL, OP_LD, 0}, {"atom", NULL, OP_ATOM, IS_ATOMIC}, {"red", NULL, OP_ATOM, IS_ATOMIC},
    {"membar", ":", OP_FENCE, 0}, {"fence", ":", OP_FENCE, 0}, {"nanosleep", ":u", OP_SLEEP, 0},
    {"prefetch", NULL, OP_NOTHING, 0}, {"prefetchu", NULL, OP_NOTHING, 0}, {"brx", NULL, OP_BRA, 0},
    {"call", NULL, OP_CALL, 0}, {"ret", ":", OP_RET, 0}, {"exit", ":", OP_EXIT, 0}, {"trap", ":", OP_TRAP, 0},
    {"bar", NULL, OP_BARRIER, 0}, {"barrier", NULL, OP_BARRIER, MAY_DIVERGE}, {"shfl", "t|:tuuu", OP_SHFL, 0},
    {"vote", "t:pu", OP_VOTE, 0}, {"match", "u|:tu", OP_MATCH, 0}, {"activemask", "t:", OP_SPECIAL, 0},
    // clang-format on
};

static const struct {
    const char *name;
    mode mode;
} MODES[] = {
    // clang-format off
    {".eq", M_EQ}, {".ne", M_NE}, {".lt", M_LT}, {".le", M_LE}, {".gt", M_GT}, {".ge", M_GE}, {".ls", M_LE},
    {".hs", M_GE}, {".equ", M_EQU}, {".neu", M_NEU}, {".ltu", M_LTU}, {".leu", M_LEU}, {".gtu", M_GTU},
    {".geu", M_GEU}, {".num", M_NUM}, {".nan", M_NAN}, {".number", M_NUM}, {".notanumber", M_NAN},
    {".finite", M_FINITE}, {".infinite", M_INFINITE}, {".normal", M_NORMAL}, {".subnormal", M_SUBNORMAL},
    {".l", M_LEFT}, {".r", M_RIGHT}, {".up", M_UP}, {".down", M_DOWN}, {".bfly", M_BFLY}, {".idx", M_IDX},
    {".all", M_ALL}, {".any", M_ANY}, {".uni", M_UNI}, {".ballot", M_BALLOT}, {".popc", M_POPC},
    {".and", M_AND}, {".or", M_OR}, {".xor", M_XOR}, {".add", M_ADD}, {".min", M_MIN}, {".max", M_MAX},
    {".inc", M_INC}, {".dec", M_DEC}, {".exch", M_EXCH}, {".cas", M_CAS},
    // clang-format on
};

static const struct {
    const char *name;
    unsigned flags;
    rounding rounding;
    uint64_t window;
} SETTINGS[] = {
    {".global", .flags = 0},
    {".rn", .rounding = TO_NEAREST},
    {".shared", .window = SHARED_WINDOW},
    {".param", .window = PARAMETER_WINDOW},
    {".local", .window = LOCAL_WINDOW},
    {".rz", .rounding = TO_ZERO},
    {".rm", .rounding = DOWNWARD},
    {".rp", .rounding = UPWARD},
    {".rni", ROUNDS_TO_INTEGER, .rounding = TO_NEAREST},
    {".rzi", ROUNDS_TO_INTEGER, .rounding = TO_ZERO},
    {".rmi", ROUNDS_TO_INTEGER, .rounding = DOWNWARD},
    {".rpi", ROUNDS_TO_INTEGER, .rounding = UPWARD},
    {".ftz", .flags = FLUSHES},
    {".sat", .flags = SATURATES},
    {".clamp", .flags = CLAMPS},
    {".shiftamt", .flags = GIVES_SHIFT_AMOUNT},
    {".volatile", .flags = IS_VOLATILE},
    {".relaxed", .flags = IS_ATOMIC},
    {".acquire", .flags = IS_ATOMIC},
    {".release", .flags = IS_ATOMIC | RELEASES},
    {".acq_rel", .flags = IS_ATOMIC | RELEASES},
    {".cta", .flags = WITHIN_BLOCK},
};

/* Hints for the caches, and words that ask for no more than the simulator always does. */
static const char *const HARMLESS[] = {
    ".sync", ".nc",   ".const", ".approx", ".full", ".noftz", ".wrap", ".red", ".gpu", ".sys", ".gl",
    ".sc",   ".weak", ".ca",    ".cg",     ".cs",   ".lu",    ".cv",   ".wb",  ".wt",  ".L1",  ".L2"};

static bool take_shape(mnemonic *m, token t) {
    const bool is_comparison = m->i.opcode == OP_SETP || m->i.opcode == OP_SET;
    const struct {
        const char *name;
        bool *is_given;
    } words[] = {{".hi", &m->is_high},    {".wide", &m->is_wide},       {".to", &m->is_to_space},
                 {".warp", &m->is_warps}, {".aligned", &m->is_aligned}, {".cc", &m->sets_carry}};
    if (token_is(t, ".lo") || (is_comparison && token_is(t, ".hi"))) {
        m->i.mode = !is_comparison ? M_NONE : t.start[1] == 'l' ? M_LT : M_GT;
        return true;
    }
    if (token_is(t, ".v2") || token_is(t, ".v4"))
        return (m->vector = (unsigned)(t.start[2] - '0')) != 0;
    for (size_t k = 0; k < COUNT_OF(words); k++)
        if (token_is(t, words[k].name))
            return *words[k].is_given = true, true;
    return false;
}

static bool take_modifier(mnemonic *m, token t) {
    if (ptx_type_named(t)) {
        *(m->i.type ? &m->i.source_type : &m->i.type) = ptx_type_named(t);
        return true;
    }
    for (size_t k = 0; k < COUNT_OF(SETTINGS); k++)
        if (token_is(t, SETTINGS[k].name)) {
            m->i.flags |= SETTINGS[k].flags;
            m->i.rounding |= SETTINGS[k].rounding;
            m->i.window |= SETTINGS[k].window;
            return true;
        }
    for (size_t k = 0; k < COUNT_OF(MODES); k++)
        if (token_is(t, MODES[k].name))
            return (*(m->i.mode ? &m->combination : &m->i.mode) = MODES[k].mode) != M_NONE;
    for (size_t k = 0; k < COUNT_OF(HARMLESS); k++)
        if (token_is(t, HARMLESS[k]))
            return true;
    return take_shape(m, t) || (t.length > 5 && starts_with(t.start, ".L") && t.start[3] == ':');
}

_Noreturn static void refuse_instruction(reader *r, token first) {
    const text start = text_of("%.*s", first.length, first.start);
    const int length = (int)strcspn(first.start, " \t\n;");
    if (list_matches("tex,tld4,txq,suld,sust,sured,suq", start.s))
        refuse(&r->s, "textures and surfaces (%.*s)", length, first.start);
    if (list_matches("*mma,ldmatrix,movmatrix", start.s))
        refuse(&r->s, "tensor cores (%.*s)", length, first.start);
    refuse(&r->s, "the instruction %.*s", length, first.start);
}

mnemonic take_mnemonic(reader *r) {
    mnemonic m = {.name = take(&r->s), .vector = 1};
    size_t k = 0;
    while (!token_is(m.name, INSTRUCTIONS[k].name))
        if (++k == COUNT_OF(INSTRUCTIONS))
            refuse_instruction(r, m.name);
    m.i = (instruction){.opcode = INSTRUCTIONS[k].opcode, .flags = INSTRUCTIONS[k].flags};
    m.operands = INSTRUCTIONS[k].operands;
    while (*r->s.next.start == '.')
        if (!take_modifier(&m, take(&r->s)))
            refuse_instruction(r, m.name);
    m.i.type = m.i.type ? m.i.type : T_U64;
    m.i.source_type = m.i.source_type ? m.i.source_type : m.i.type;
    return m;
}

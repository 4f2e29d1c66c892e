/* What an x86-64 instruction reads and writes, which Zydis says, and what kind of work it is, which goes by
 * the family of its mnemonic. */
#include "isa/x86_64/decode.h"

#include "base/alloc.h"
#include <Zydis/Zydis.h>
#include <stdio.h>
#include <sys/param.h>

/* The mask registers and the flags get numbers that x86-64 leaves free. */
enum { RSP = 4, FIRST_MASK = 16, FLAGS = 24, LEGACY_VECTORS = 16 };

/* Each family is a list of patterns for the mnemonic, without the v of its AVX form. */
#define CLEARS "xor,sub,pxor*,xorp?,psub?,pcmpeq?,kxor?,kxnor?"
#define IS_SCALAR "[!p]*s[sd],*2si,*2usi,movd,movq,pextr?,pinsr?,extractps,insertps"
#define IS_NEUTRAL "mov*,andp?,andnp?,orp?,xorp?,pxor*,pand*,por*,blend*,*broadcast*,unpcklp?"

static const struct {
    const char *patterns;
    operation operation;
    hazard hazard;
} FAMILIES[] = {
    {"imul,mul,mulx,popcnt,?zcnt,bs[fr],pdep,pext,crc32", OP_MULTIPLY, NO_HAZARD},
    {"div,idiv", OP_DIVIDE, DIVISION},
    {"h*p[sd],dpp?", OP_VECTOR_MULTIPLY, HORIZONTAL_SUM},
    {"phadd*", OP_ACROSS_LANES, HORIZONTAL_SUM},
    {"add[sp][sd],sub[sp][sd],min[sp][sd],max[sp][sd],cmp[sp][sd],addsubp?", OP_FLOAT_ADD, NO_HAZARD},
    {"mul[sp][sd],pmadd*,pmul[hdu]*,pmullw,rcp*,rsqrt*,pdp*", OP_FLOAT_MULTIPLY, NO_HAZARD},
    {"fm*,fnm*", OP_FUSED, NO_HAZARD},
    {"div?s", OP_DIVIDE_F32, DIVISION},
    {"div?d", OP_DIVIDE_F64, DIVISION},
    {"sqrt?s", OP_ROOT_F32, SQUARE_ROOT},
    {"sqrt?d", OP_ROOT_F64, SQUARE_ROOT},
    {"cvt*,round*,rndscale*", OP_CONVERT, NO_HAZARD},
    {"pmull[dq]", OP_VECTOR_MULTIPLY, NO_HAZARD},
    {"*gather*,*scatter*", OP_ACROSS_LANES, GATHER},
    {"perm[dqptib2w]*,extract*,insert*,*broadcast*,align?,pextr?,movd,movq,*movmsk*", OP_ACROSS_LANES,
     NO_HAZARD},
    {"mov*,nop,endbr64,push,pop,lods?,stos?", OP_MOVE, NO_HAZARD},
    {"loop*", OP_SIMPLE, LOOP_INSTRUCTION},
    {"mfence", OP_SIMPLE, FENCE},
};

typedef struct {
    ZydisDecodedInstruction whole;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
} decoding;

/* Ubuntu 22.04 has version 3, which keeps the operands inside the instruction. */
static bool ask_zydis(const listed_instruction *listed, decoding *d) {
    ZydisDecoder decoder;
#ifdef ZYDIS_MAX_OPERAND_COUNT_VISIBLE
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    return ZYAN_SUCCESS(
        ZydisDecoderDecodeFull(&decoder, listed->code, listed->length, &d->whole, d->operands));
#else
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_ADDRESS_WIDTH_64);
    const ZyanStatus status = ZydisDecoderDecodeBuffer(&decoder, listed->code, listed->length, &d->whole);
    memcpy(d->operands, d->whole.operands, sizeof d->operands);
    return ZYAN_SUCCESS(status);
#endif
}

/* The mask k0 stands for no mask. */
static int number_of(ZydisRegister reg) {
    const ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, reg);
    if (reg > ZYDIS_REGISTER_K0 && reg <= ZYDIS_REGISTER_K7)
        return FIRST_MASK + ZydisRegisterGetId(reg);
    if (ZydisRegisterGetClass(whole) == ZYDIS_REGCLASS_GPR64 && ZydisRegisterGetId(whole) < FIRST_MASK)
        return ZydisRegisterGetId(whole);
    return ZydisRegisterGetClass(whole) == ZYDIS_REGCLASS_ZMM ? FIRST_VECTOR + ZydisRegisterGetId(whole)
                                                              : NO_REGISTER;
}

static register_set set_of(int number) {
    return number == NO_REGISTER ? 0 : REGISTER(number);
}

/* A register that is written only sometimes, or only in part, keeps its old value, and so waits for it. The
 * stack pointer of a push or a call costs a CPU no time. */
static void add_register(instruction *in, const decoding *d, const ZydisDecodedOperand *o) {
    const bool is_flags = ZydisRegisterGetClass(o->reg.value) == ZYDIS_REGCLASS_FLAGS;
    const int number = is_flags ? FLAGS : number_of(o->reg.value);
    const bool is_vector = number >= FIRST_VECTOR, is_written = o->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE;
    const bool is_legacy = d->whole.encoding == ZYDIS_INSTRUCTION_ENCODING_LEGACY;
    if (number == RSP && o->visibility == ZYDIS_OPERAND_VISIBILITY_HIDDEN)
        return;
    if (o->actions & ZYDIS_OPERAND_ACTION_MASK_READ || o->actions & ZYDIS_OPERAND_ACTION_CONDWRITE ||
        (is_vector && is_legacy && o->size < 128))
        in->reads |= set_of(number);
    in->writes |= is_written ? set_of(number) : 0;
    if (!is_vector)
        return;
    const int bits = ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, o->reg.value);
    in->vector_bits = MAX(in->vector_bits, bits);
    if (is_legacy)
        in->upper = KEEPS_UPPER;
    else if (is_written && bits > 128 && number < FIRST_VECTOR + LEGACY_VECTORS)
        in->upper = FILLS_UPPER;
}

/* Of a string instruction's two addresses, the first is kept. */
static void add_memory(instruction *in, const decoding *d, const ZydisDecodedOperand *o, uintptr_t pc) {
    const int base = number_of(o->mem.base), index = number_of(o->mem.index);
    const bool is_first = !in->loads && !in->stores, is_gather = index >= FIRST_VECTOR;
    if (o->mem.type == ZYDIS_MEMOP_TYPE_AGEN) {
        in->reads |= set_of(base) | set_of(index);
        return;
    }
    in->loads = in->loads || o->actions & ZYDIS_OPERAND_ACTION_MASK_READ;
    in->stores = in->stores || o->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE;
    in->reads |= is_gather ? set_of(index) : 0;
    if (!is_first)
        return;
    const bool is_thread_local = o->mem.segment == ZYDIS_REGISTER_FS || o->mem.segment == ZYDIS_REGISTER_GS;
    in->bytes = is_gather || is_thread_local ? 0 : o->size / 8;
    in->address.base = base;
    in->address.index = is_gather ? NO_REGISTER : index;
    in->address.scale = o->mem.scale;
    in->address.displacement = (uint64_t)o->mem.disp.value;
    if (o->mem.base == ZYDIS_REGISTER_RIP)
        in->address.displacement += pc + d->whole.length;
    if (base == RSP && in->stores && o->visibility == ZYDIS_OPERAND_VISIBILITY_HIDDEN) /* a push */
        in->address.displacement -= in->bytes;
}

/* As in `xor eax, eax`, whose result does not depend on the register. */
static bool only_clears(const decoding *d, const char *name) {
    const ZydisDecodedOperand *last = NULL, *before = NULL;
    for (const ZydisDecodedOperand *o = d->operands; o < d->operands + d->whole.operand_count; o++)
        if (o->visibility == ZYDIS_OPERAND_VISIBILITY_EXPLICIT)
            before = last, last = o;
    return before && last->type == ZYDIS_OPERAND_TYPE_REGISTER && before->type == last->type &&
           before->reg.value == last->reg.value && list_matches(CLEARS, name);
}

static void classify(instruction *in, const decoding *d, const char *name) {
    const bool moves_memory = (in->loads || in->stores) && list_matches("mov*", name);
    in->operation = in->vector_bits ? OP_VECTOR_SIMPLE : OP_SIMPLE;
    for (size_t i = COUNT_OF(FAMILIES); i-- > 0;)
        if (list_matches(FAMILIES[i].patterns, name)) {
            in->operation = FAMILIES[i].operation;
            in->hazard = FAMILIES[i].hazard;
        }
    if (moves_memory)
        in->operation = OP_MOVE;
    if (list_matches(IS_SCALAR, name) ||
        (!moves_memory && in->vector_bits <= 128 && list_matches(IS_NEUTRAL, name)))
        in->vector_bits = 0;
    if (d->whole.attributes & ZYDIS_ATTRIB_HAS_LOCK || (same(name, "xchg") && in->stores))
        in->hazard = LOCKED_ACCESS;
    if (list_matches("zeroupper,zeroall", name))
        in->upper = CLEARS_UPPER;
    in->is_conditional_branch = d->whole.meta.category == ZYDIS_CATEGORY_COND_BR;
    in->is_non_temporal = in->stores && list_matches("movnt*", name);
    if (in->is_non_temporal)
        in->hazard = NON_TEMPORAL_STORE;
}

instruction x86_64_decode(const listed_instruction *listed) {
    instruction in = {"(bad)", .address = {.base = NO_REGISTER, .index = NO_REGISTER}};
    decoding d;
    if (!ask_zydis(listed, &d))
        return in;
    const char *mnemonic = ZydisMnemonicGetString(d.whole.mnemonic), *name = mnemonic + (mnemonic[0] == 'v');
    const bool repeats =
        d.whole.attributes & (ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE);
    in.is_prefetch = starts_with(name, "prefetch");
    const bool only_hints = in.is_prefetch || list_matches("nop,clflush*", name);
    for (const ZydisDecodedOperand *o = d.operands; o < d.operands + d.whole.operand_count && !only_hints;
         o++)
        if (o->type == ZYDIS_OPERAND_TYPE_REGISTER)
            add_register(&in, &d, o);
        else if (o->type == ZYDIS_OPERAND_TYPE_MEMORY)
            add_memory(&in, &d, o, listed->pc);
    in.reads = only_clears(&d, name) ? 0 : in.reads;
    in.operand_bits = d.whole.operand_count ? d.operands->size : 0;
    in.lanes = d.whole.operand_count ? d.operands->element_count : 0;
    classify(&in, &d, name);
    in.is_modelled = !repeats && !list_matches("X87,MMX,AMX*", ZydisISAExtGetString(d.whole.meta.isa_ext)) &&
                     d.whole.meta.category != ZYDIS_CATEGORY_SYSCALL;
    snprintf(in.mnemonic, sizeof in.mnemonic, "%s%.24s",
             repeats                                      ? "rep "
             : d.whole.attributes & ZYDIS_ATTRIB_HAS_LOCK ? "lock "
                                                          : "",
             mnemonic);
    return in;
}

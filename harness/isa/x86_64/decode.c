/* What an instruction reads and writes, from objdump's Intel syntax. It covers what kernels use, by family.
 */
#include "isa/x86_64/decode.h"

#include "base/alloc.h"
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

/* The mask registers and the flags get numbers that x86-64 leaves free. */
enum { RAX = 0, RCX = 1, RDX = 2, RSP = 4, RBP = 5, FIRST_MASK = 16, FLAGS = 24, MOST_OPERANDS = 5 };

/* Each family is a list of patterns for the mnemonic, without the v of its AVX form. */
#define ONLY_READS                                                                                           \
    "cmp,test,bt,comis?,ucomis?,ptest,testp?,kortest?,ktest?,push,call,j*,loop*,prefetch*,clflush*"
#define ONLY_WRITES                                                                                          \
    "mov*,lea,pop,set*,lods,stos,cvt*p[sdi],cvt*2dq,cvt*2si,pmov*,pshuf[dhl]*,sqrtp?,rcpps,rsqrtps,roundp?," \
    "pabs?,pextr?,extractps,lddqu,popcnt,?zcnt,bs[fr],andn,bzhi,s[ah][lr]x,rorx,pdep,pext,bls*"
#define ACCUMULATES "fm*,fnm*,pdp*,dpbf*,pmadd52*,pternlog?,perm[ti]2*,*gather*"
#define SETS_FLAGS                                                                                           \
    "add,sub,inc,dec,neg,and,or,xor,cmp,test,s[ah][lr],imul,mul,adc,sbb,bt,comis?,ucomis?,ptest,testp?,k*"   \
    "test?"
#define READS_FLAGS "cmov*,set*,adc,sbb"
#define CLEARS "xor,sub,pxor*,xorp?,psub?,pcmpeq?,kxor?,kxnor?"
#define ON_RAX_AND_RDX "mul,div,idiv"
#define IS_SCALAR "[!p]*s[sd],*2si,*2usi,movd,movq,pextr?,pinsr?,extractps,insertps"
#define IS_NEUTRAL "mov*,andp?,andnp?,orp?,xorp?,pxor*,pand*,por*,blend*,*broadcast*,unpcklp?"
#define NOT_MODELLED "f*,(bad),.*,syscall,xchg,xadd,cmpxchg*,mulx,scas,cmps,tile*,tdp*"

static const struct {
    const char *patterns;
    operation operation;
} OPERATIONS[] = {
    {"imul,mul,popcnt,?zcnt,bs[fr],pdep,pext,crc32", OP_MULTIPLY},
    {"div,idiv", OP_DIVIDE},
    {"add[sp][sd],sub[sp][sd],min[sp][sd],max[sp][sd],cmp*[sp][sd],h*p[sd],addsubp?", OP_FLOAT_ADD},
    {"mul[sp][sd],pmadd*,pmul[hdu]*,pmullw,rcp*,rsqrt*,pdp*", OP_FLOAT_MULTIPLY},
    {"fm*,fnm*", OP_FUSED},
    {"div?s", OP_DIVIDE_F32},
    {"div?d", OP_DIVIDE_F64},
    {"sqrt?s", OP_ROOT_F32},
    {"sqrt?d", OP_ROOT_F64},
    {"cvt*,round*,rndscale*", OP_CONVERT},
    {"pmull[dq],dpp?", OP_VECTOR_MULTIPLY},
    {"perm[dqptib2w]*,extract*,insert*,*broadcast*,align?,phadd*,pextr?,movd,movq,*movmsk*", OP_ACROSS_LANES},
    {"mov*,nop,endbr64,push,pop,lods,stos", OP_MOVE},
};

static const struct {
    const char *patterns, *why;
} SLOW[] = {
    {"loop*", "which Intel's CPUs split into several operations. Count with dec and jnz instead"},
    {"div*,idiv", "since a core has one divider. Multiply by a reciprocal, or divide whole vectors"},
    {"sqrt*", "since a core has one unit for it. Take the roots of whole vectors"},
    {"*gather*,*scatter*", "which makes an access for each lane. Arrange the data so that one load will do"},
    {"h*p[sd],phadd*,dpp?", "which works across lanes. Keep a sum in each lane, and add them after the loop"},
    {"?fence,xchg,cpuid,pause", "which makes the core wait. Move it out of the loop"},
};

typedef struct {
    int reg; /* or NO_REGISTER */
    int bits;
    bool is_memory, merges;
    register_set also_reads; /* its mask, or a gather's indices */
} operand;

static int general_register(const char *name) {
    static const char *const names[] = {"rax,eax,ax,al,ah", "rcx,ecx,cx,cl,ch", "rdx,edx,dx,dl,dh",
                                        "rbx,ebx,bx,bl,bh", "rsp,esp,sp,spl",   "rbp,ebp,bp,bpl",
                                        "rsi,esi,si,sil",   "rdi,edi,di,dil"};
    for (size_t number = 0; number < COUNT_OF(names); number++)
        if (list_matches(names[number], name))
            return (int)number;
    return list_matches("r[89],r[89]?,r1[0-5],r1[0-5]?", name) ? atoi(name + 1) : NO_REGISTER;
}

static int register_named(const char *name) {
    if (list_matches("[xyz]mm[0-9],[xyz]mm[12][0-9],[xyz]mm3[01]", name))
        return FIRST_VECTOR + atoi(name + 3);
    return list_matches("k[0-7]", name) ? FIRST_MASK + atoi(name + 1) : general_register(name);
}

static text word_at(const char *at) {
    int length = 0;
    while (isalnum((unsigned char)at[length]))
        length++;
    return text_of("%.*s", length, at);
}

/* From the bracket of "[rsi+rcx*4-0x20]". */
static void read_address(instruction *in, operand *o, const char *at) {
    for (; *at && strchr("[+-", *at); at += strcspn(at + 1, "+-]") + 1) {
        text word = word_at(at + 1);
        const char *after = at + 1 + strlen(word.s);
        int reg = register_named(word.s);
        if (reg >= FIRST_VECTOR) {
            o->also_reads |= REGISTER(reg);
        } else if (reg == NO_REGISTER) {
            in->address.displacement += strtoull(text_of(*at == '-' ? "-%s" : "%s", word.s).s, NULL, 16);
        } else if (*after == '*') {
            in->address.index = reg;
            in->address.scale = strtoul(after + 1, NULL, 10);
        } else {
            in->address.base = reg;
        }
    }
}

static operand read_operand(instruction *in, const char *at) {
    const char *bracket = strchr(at, '['), *mask = strstr(at, "{k");
    operand o = {register_named(word_at(at).s), .is_memory = bracket || strstr(at, "PTR")};
    if (o.reg >= FIRST_VECTOR)
        o.bits = 128 << (at[0] - 'x');
    if (mask)
        o.also_reads = REGISTER(FIRST_MASK + (atoi(mask + 2) & 7));
    o.merges = mask && !strstr(at, "{z}");
    if (bracket && in->address.base == NO_REGISTER)
        read_address(in, &o, bracket);
    return o;
}

static register_set set_of(const operand *o) {
    return o->reg == NO_REGISTER ? 0 : REGISTER(o->reg);
}

static bool reads_destination(const char *name, bool is_avx, const operand all[], size_t count) {
    if (all->merges || (is_avx && list_matches(ACCUMULATES, name)))
        return !all->is_memory;
    if (is_avx || name[0] == 'k' || (same(name, "imul") && count == 3))
        return false;
    if (list_matches("movs[sd],mov[hl]*p[sd]", name) && !all->is_memory) /* these keep its other lanes */
        return name[3] != 's' || !all[count - 1].is_memory;
    return !list_matches(ONLY_WRITES, name);
}

static void follow_operands(instruction *in, const char *name, bool is_avx, const operand all[],
                            size_t count) {
    bool is_implicit = !is_avx && (list_matches(ON_RAX_AND_RDX, name) || (same(name, "imul") && count == 1));
    bool has_destination = count && !is_implicit && !list_matches(ONLY_READS, name);
    bool touches_memory = !list_matches("lea,nop,prefetch*,clflush*", name);
    for (const operand *o = all; o < all + count; o++) {
        bool is_written = o == all && has_destination;
        bool is_read = !is_written || reads_destination(name, is_avx, all, count);
        in->reads |= o->also_reads | (is_read ? set_of(o) : 0);
        in->writes |= is_written ? set_of(o) : 0;
        in->loads = in->loads || (o->is_memory && is_read && touches_memory);
        in->stores = in->stores || (o->is_memory && is_written && touches_memory);
    }
    if (count >= 2 && set_of(&all[count - 1]) && all[count - 1].reg == all[count - 2].reg &&
        list_matches(CLEARS, name))
        in->reads = 0;
    if (is_implicit) {
        in->reads |= REGISTER(RAX) | (in->operation == OP_DIVIDE ? REGISTER(RDX) : 0);
        in->writes |= REGISTER(RAX) | REGISTER(RDX);
    }
}

/* What the operands do not show. */
static void add_implied(instruction *in, const char *name) {
    in->reads |= list_matches(READS_FLAGS, name) ? REGISTER(FLAGS) : 0;
    in->writes |= list_matches(SETS_FLAGS, name) ? REGISTER(FLAGS) : 0;
    if (same(name, "lea")) {
        in->reads |= in->address.base == NO_REGISTER ? 0 : REGISTER(in->address.base);
        in->reads |= in->address.index == NO_REGISTER ? 0 : REGISTER(in->address.index);
    } else if (list_matches("cdq,cqo,cdqe,cwde", name)) {
        in->reads = REGISTER(RAX);
        in->writes = REGISTER(name[3] ? RAX : RDX);
    } else if (list_matches("loop*", name)) {
        in->reads = in->writes = REGISTER(RCX);
    } else if (list_matches("push,call,pop,ret,leave", name)) {
        bool pushes = list_matches("push,call", name);
        *(pushes ? &in->stores : &in->loads) = true;
        in->address.base = name[0] == 'l' ? RBP : RSP;
        in->address.index = NO_REGISTER;
        in->address.displacement = pushes ? -(uint64_t)8 : 0;
    }
}

static void classify(instruction *in, const char *name, bool is_avx, const operand all[], size_t count) {
    int widest = 0;
    for (const operand *o = all; o < all + count; o++)
        widest = o->bits > widest ? o->bits : widest;
    in->operation = widest ? OP_VECTOR_SIMPLE : OP_SIMPLE;
    for (size_t i = COUNT_OF(OPERATIONS); i-- > 0;)
        in->operation = list_matches(OPERATIONS[i].patterns, name) ? OPERATIONS[i].operation : in->operation;
    for (size_t i = 0; i < COUNT_OF(SLOW); i++)
        in->why_slow = list_matches(SLOW[i].patterns, name) ? SLOW[i].why : in->why_slow;
    follow_operands(in, name, is_avx, all, count);
    add_implied(in, name);
    bool moves_memory = (in->loads || in->stores) && list_matches("mov*", name);
    if (moves_memory)
        in->operation = OP_MOVE;
    if (!list_matches(IS_SCALAR, name) && (moves_memory || widest > 128 || !list_matches(IS_NEUTRAL, name)))
        in->vector_bits = widest;
    in->is_modelled = is_avx || !list_matches(NOT_MODELLED, name);
    in->is_conditional_branch = list_matches("j[!m]*,loop*", name);
    in->is_prefetch = list_matches("prefetch*", name);
    in->is_non_temporal = in->stores && list_matches("movnt*", name);
}

instruction x86_64_decode(const char *listed) {
    instruction in = {.address = {.base = NO_REGISTER, .index = NO_REGISTER}};
    text line = text_of("%.*s", (int)strcspn(listed, "#<"), listed);
    char *rest = line.s, *name = strsep(&rest, " ");
    bool repeats = list_matches("rep*", name), is_locked = same(name, "lock");
    while (rest && (!*name || list_matches("rep*,lock,notrack,bnd,data16,[cdes]s,rex*,{*}", name)))
        name = strsep(&rest, " ");
    operand all[MOST_OPERANDS] = {{0}};
    size_t count = 0;
    for (char *field; count < MOST_OPERANDS && (field = strsep(&rest, ","));)
        if (field[strspn(field, " ")])
            all[count++] = read_operand(&in, field + strspn(field, " "));
    if (strstr(listed, "[rip") && strchr(listed, '#')) /* objdump has worked it out */
        in.address.displacement = strtoull(strchr(listed, '#') + 1, NULL, 16);
    classify(&in, name + (name[0] == 'v'), name[0] == 'v', all, count);
    repeats = repeats && list_matches("movs,stos", name);
    snprintf(in.mnemonic, sizeof in.mnemonic, "%s%.24s", repeats ? "rep " : is_locked ? "lock " : "", name);
    if (repeats)
        in.why_slow = "which is one instruction for a whole array";
    if (is_locked)
        in.why_slow = "which is atomic. Keep a private result, and combine once after the loop";
    return in;
}

/* Reads a module's variables and the headings of its functions. A module may hold hundreds of kernels, so a
 * function's body is read only when it is first called. */
#include "simulator/ptx/first_looks.h"
#include "simulator/ptx/flow.h"
#include "simulator/ptx/reader.h"

#include "base/alloc.h"
#include "simulator/regions.h"
#include <stdlib.h>
#include <sys/param.h>

enum { MOST_FILES = 1 << 16 };

static void skip_braces(reader *r) {
    skip_past(&r->s, "{");
    for (size_t depth = 1; depth;) {
        const token t = take(&r->s);
        depth += (size_t)token_is(t, "{") - (size_t)token_is(t, "}");
    }
}

static void skip_line(reader *r, token first) {
    scan_from(&r->s, first.start + strcspn(first.start, "\n"));
}

/* From the word after .entry or .func, up to the body. The parameters go in a new scope. Returns the name. */
static token read_heading(reader *r, function *f) {
    r->function = f;
    f->parameters.count = f->parameter_bytes = f->frame_bytes = 0;
    open_scope(r);
    if (take_if(&r->s, "(")) {
        f->parameters.result = read_parameter(r, false);
        expect(&r->s, ")");
    }
    const token title = take(&r->s);
    if (take_if(&r->s, "("))
        while (!take_if(&r->s, ")")) {
            const slot parameter = read_parameter(r, f->is_kernel);
            *APPEND(f->parameters.items, f->parameters.count) = parameter;
            take_if(&r->s, ",");
        }
    while (!token_is(r->s.next, "{") && !token_is(r->s.next, ";")) {
        const token t = take(&r->s);
        if (token_is(t, ".pragma"))
            skip_past(&r->s, ";");
        if (token_is(t, ".maxntid") || token_is(t, ".reqntid"))
            for (f->most_threads = take_number(&r->s); take_if(&r->s, ",");)
                f->most_threads *= take_number(&r->s);
    }
    return title;
}

/* A function may be declared before it is defined, and keeps the address that it got then. */
static void read_function(reader *r, bool is_kernel) {
    module *m = r->module;
    function *f = *APPEND(m->functions, m->function_count) = allocate(1, sizeof *f);
    *f = (function){.is_kernel = is_kernel, .heading = r->s.next.start};
    const token title = read_heading(r, f);
    f->name = new_text("%.*s", title.length, title.start);
    f->body = token_is(r->s.next, "{") ? r->s.next.start : NULL;
    r->function = NULL;
    r->scope = 0;
    const name *earlier = look_up(r, title, &(size_t){0});
    if (earlier && earlier->value - CODE_WINDOW < m->function_count - 1) {
        m->functions[m->function_count - 1] = m->functions[earlier->value - CODE_WINDOW];
        m->functions[earlier->value - CODE_WINDOW] = f;
    } else {
        name *n = declare(r, title, false);
        n->kind = AN_ADDRESS;
        n->value = CODE_WINDOW + m->function_count - 1;
    }
    if (!take_if(&r->s, ";"))
        skip_braces(r);
}

static void read_file_name(reader *r, token directive) {
    module *m = r->module;
    const size_t number = take_number(&r->s);
    const token path = take(&r->s);
    while (m->file_count <= MIN(number, MOST_FILES))
        *APPEND(m->files, m->file_count) = NULL;
    if (number < m->file_count && !m->files[number] && path.length > 2)
        m->files[number] = new_text("%.*s", path.length - 2, path.start + 1);
    skip_line(r, directive);
}

static void read_directives(reader *r) {
    while (r->s.next.length) {
        if (read_variables(r))
            continue;
        const token t = take(&r->s);
        if (token_is(t, ".entry") || token_is(t, ".func"))
            read_function(r, token_is(t, ".entry"));
        else if (token_is(t, ".file"))
            read_file_name(r, t);
        else if (token_is(t, ".section"))
            skip_braces(r);
        else if (token_is(t, ".version") || token_is(t, ".target") || token_is(t, ".address_size") ||
                 token_is(t, ".pragma"))
            skip_line(r, t);
        else if (!token_is(t, ".visible") && !token_is(t, ".extern") && !token_is(t, ".weak") &&
                 !token_is(t, ".common"))
            refuse(&r->s, "the directive %.*s", t.length, t.start);
    }
}

/* False if the reader refused. Its complaint says why. */
static bool try_to(void (*step)(reader *), reader *r) {
    jmp_buf escape, *outer = r->s.escape;
    r->s.escape = &escape;
    if (setjmp(escape)) {
        r->s.escape = outer;
        return false;
    }
    step(r);
    r->s.escape = outer;
    return true;
}

module *module_read(const char *ptx) {
    reader r = {.module = allocate(1, sizeof(module))};
    open_scope(&r);
    scan_from(&r.s, ptx);
    if (!try_to(read_directives, &r))
        r.module->complaint = r.s.complaint;
    return r.module;
}

/* Drops the instructions from this one on. */
static void cut_code(function *f, size_t length) {
    while (f->length > length) {
        free(f->code[--f->length].arguments.items);
        free(f->code[f->length].lacked);
    }
}

void module_free(module *m) {
    for (size_t k = 0; k < m->function_count; k++) {
        function *f = m->functions[k];
        cut_code(f, 0);
        void *const owned[] = {f->name, f->code, f->constants, f->parameters.items, f};
        for (size_t i = 0; i < COUNT_OF(owned); i++)
            free(owned[i]);
    }
    for (size_t k = 0; k < m->global_count; k++) {
        region_free(region_around(m->globals[k].address));
        free(m->globals[k].name);
    }
    for (size_t k = 0; k < m->shared_count; k++)
        free(m->shared[k].name);
    for (size_t k = 0; k < m->file_count; k++)
        free(m->files[k]);
    forget_names(m);
    void *const owned[] = {m->functions, m->globals, m->shared, m->sites, m->files, m};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
}

static uint64_t take_position(reader *r, source_place *place) {
    const uint64_t file = take_number(&r->s), line = take_number(&r->s), column = take_number(&r->s);
    *place = (source_place){file < r->module->file_count ? r->module->files[file] : NULL, (unsigned)line};
    return file << 48 | line << 16 | column;
}

/* ".loc 2 40 3, function_name f, inlined_at 1 12 5". Code from CUDA's own headers takes the place of the code
 * that it is inlined in, whose own .loc has come before. Line 0 stands for code that has no one line. */
static void read_location(reader *r, token directive) {
    const char *line_end = directive.start + strcspn(directive.start, "\n");
    source_place own, outer;
    const uint64_t position = take_position(r, &own);
    r->is_in_groups = own.file && strstr(own.file, "/cooperative_groups");
    while (own.file && is_toolkit_file(own.file) && r->s.next.start < line_end) {
        if (!token_is(take(&r->s), "inlined_at"))
            continue;
        const uint64_t wanted = take_position(r, &outer);
        size_t k = r->location_count;
        while (k && r->locations[k - 1].position != wanted)
            k--;
        own = k ? r->locations[k - 1].place : outer;
    }
    *APPEND(r->locations, r->location_count) = (struct location){position, own};
    r->place = own.line ? own : r->place;
    skip_line(r, directive);
}

static void read_label(reader *r) {
    name *n = declare(r, take(&r->s), false);
    expect(&r->s, ":");
    n->kind = take_if(&r->s, ".branchtargets") ? A_LIST_OF_LABELS : A_LABEL;
    n->value = r->function->length;
    n->list = r->s.next.start;
    if (n->kind == A_LIST_OF_LABELS || take_if(&r->s, ".callprototype") || take_if(&r->s, ".calltargets"))
        skip_past(&r->s, ";");
}

static void read_declaration_or_statement(reader *r) {
    if (!read_variables(r))
        read_statement(r);
}

static void emit_lack(reader *r) {
    emit(r, (instruction){.opcode = OP_LACKING, .lacked = new_text("%s", r->s.complaint.s)});
}

/* What the simulator lacks matters only to a thread that gets there. */
static void read_line(reader *r) {
    const size_t length = r->function->length, jumps = r->jump_count;
    const token first = r->s.next;
    take(&r->s);
    const bool is_label = token_is(r->s.next, ":");
    r->s.next = first;
    if (is_label) {
        read_label(r);
    } else if (take_if(&r->s, ".loc")) {
        read_location(r, first);
    } else if (token_is(first, ".pragma")) {
        skip_past(&r->s, ";");
    } else if (!try_to(read_declaration_or_statement, r)) {
        cut_code(r->function, length);
        r->jump_count = jumps;
        emit_lack(r);
        scan_from(&r->s, first.start);
        skip_past(&r->s, ";");
    }
}

static void read_body(reader *r) {
    read_heading(r, r->function);
    const size_t outside = r->scope;
    do {
        if (take_if(&r->s, "{"))
            open_scope(r);
        else if (take_if(&r->s, "}"))
            r->scope = r->module->outer_scopes[r->scope];
        else
            read_line(r);
    } while (r->scope != outside && r->scope);
    emit(r, (instruction){.opcode = OP_RET});
    for (const struct jump *j = r->jumps; j < r->jumps + r->jump_count; j++) {
        r->scope = j->scope;
        const name *label = look_up(r, j->label, &(size_t){0});
        if (!label || label->kind != A_LABEL)
            refuse(&r->s, "a branch to %.*s", j->label.length, j->label.start);
        r->function->code[j->from].target = (uint32_t)label->value;
        r->function->code[label->value].flags |= IS_JOIN;
    }
}

/* An operand that an instruction does not have is at the start of these, so there is always room for one. */
static char *lay_out_constants(const reader *r) {
    char *bank = allocate_aligned(LANES, r->constant_bytes + LANES * sizeof(uint64_t));
    memset(bank, 0, r->constant_bytes + LANES * sizeof(uint64_t));
    for (const struct constant *c = r->constants; c < r->constants + r->constant_count; c++)
        for (size_t lane = 0; lane < (c->operand.bytes ? LANES : 1); lane++)
            memcpy(bank + c->operand.offset + lane * c->operand.bytes, &c->bits, MAX(c->operand.bytes, 4));
    return bank;
}

static void number_accesses(module *m, function *f) {
    for (instruction *i = f->code; i < f->code + f->length; i++) {
        if (i->opcode < OP_LD || i->opcode > OP_ATOM || i->window == LOCAL_WINDOW)
            continue;
        i->site = (uint32_t)m->site_count;
        i->flags |= IS_ACCESS;
        if (i->site >> SITE_BITS)
            *i = (instruction){.opcode = OP_LACKING,
                               .lacked = new_text("so many loads and stores in one file")};
        else
            *APPEND(m->sites, m->site_count) = i;
    }
}

void function_decode(module *m, function *f) {
    reader r = {.module = m, .function = f};
    if (f->code)
        return;
    scan_from(&r.s, f->heading);
    constant(&r, 0, T_U64);
    if (!try_to(read_body, &r)) {
        cut_code(f, 0);
        emit_lack(&r);
        emit(&r, (instruction){.opcode = OP_RET});
    }
    f->constants = lay_out_constants(&r);
    number_accesses(m, f);
    mark_first_looks(f);
    rank_instructions(f);
    free(r.constants);
    free(r.jumps);
    free(r.locations);
}

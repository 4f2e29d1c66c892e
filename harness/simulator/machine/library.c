/* Serves a call of a function that the module only declares, for one lane at a time. */
#include "simulator/machine/library.h"

#include "simulator/checks/findings.h"
#include "simulator/checks/unset.h"
#include "simulator/machine/access.h"
#include "simulator/machine/frames.h"
#include <stdio.h>
#include <sys/param.h>

typedef struct {
    warp *warp;
    frame *frame;
    const instruction *call;
    unsigned lane;
} caller;

static uint64_t argument(const caller *c, size_t number) {
    uint64_t bits = 0;
    if (number < c->call->arguments.count) {
        const slot s = c->call->arguments.items[number];
        memcpy(&bits, slot_of(c->frame, s, c->lane), MIN(s.bytes, sizeof bits));
    }
    return bits;
}

static const char *string_at(const caller *c, uint64_t address) {
    for (uint64_t end = address; *lane_bytes(c->warp, c->frame, c->call, c->lane, end, 1);)
        end++;
    return lane_bytes(c->warp, c->frame, c->call, c->lane, address, 1);
}

/* printf's arguments lie in a buffer, each at a multiple of its size. */
static uint64_t next_argument(const caller *c, uint64_t *at, size_t bytes) {
    uint64_t bits = 0;
    *at = roundup(*at, bytes) + bytes;
    memcpy(&bits, lane_bytes(c->warp, c->frame, c->call, c->lane, *at - bytes, (unsigned)bytes), bytes);
    return bits;
}

/* The host's printf does the formatting, so the format is no literal. */
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

/* `start` is at a percent sign. Returns the end of its conversion. */
static const char *print_conversion(const caller *c, const char *start, uint64_t *at) {
    const char *end = start + 1 + strspn(start + 1, "#0- +123456789.*hlzjt");
    text format = {""};
    for (const char *part = start; part <= end && *part; part++)
        if (*part == '*')
            text_append(&format, "%d", (int)next_argument(c, at, sizeof(int)));
        else
            text_append(&format, "%c", *part);
    if (!*end || !strchr("cdiouxXpsaAeEfFgG", *end)) {
        fputs(*end == '%' ? "%" : format.s, stdout);
    } else if (strchr("cdiouxX", *end) && !strpbrk(format.s, "lzjt")) {
        printf(format.s, (int)next_argument(c, at, sizeof(int)));
    } else {
        const uint64_t bits = next_argument(c, at, sizeof bits);
        double real;
        memcpy(&real, &bits, sizeof real);
        if (*end == 's')
            printf("%s",
                   text_of(strchr(format.s, 'l') ? "%s" : format.s, bits ? string_at(c, bits) : "(null)").s);
        else if (strchr("aAeEfFgG", *end))
            printf(format.s, real);
        else
            printf(format.s, bits);
    }
    return end + (*end != '\0');
}

static uint64_t print(const caller *c) {
    uint64_t at = argument(c, 1), count = 0;
    for (const char *rest = string_at(c, argument(c, 0)); *rest;)
        if (*rest == '%')
            count += rest[1] != '%', rest = print_conversion(c, rest, &at);
        else
            putchar(*rest++);
    return count;
}

static uint64_t allocate_on_device(size_t bytes) {
    region *r = region_allocate(DEVICE_MEMORY, bytes);
    if (!r)
        lack("so many allocations by kernels");
    mark_unset(r, 0, bytes);
    return r->start;
}

static void free_on_device(const caller *c, uint64_t address) {
    region *r = region_around(address);
    if (address && (!r || r->is_freed || r->start != address))
        stop_with(
            FOUND_BAD_CALL,
            (fault){.what = text_of("%s frees memory that malloc did not give, or frees it twice, at %s",
                                    thread_text(c->warp, c->lane).s, place_text(c->call->place).s)});
    if (address)
        region_free(r);
}

void call_library(warp *w, frame *f, const instruction *call, const char *name, uint32_t lanes) {
    EACH_LANE (lane, lanes) {
        const caller c = {w, f, call, lane};
        uint64_t result = 0;
        if (same(name, "vprintf"))
            result = print(&c);
        else if (same(name, "malloc"))
            result = allocate_on_device(argument(&c, 0));
        else if (same(name, "free"))
            free_on_device(&c, argument(&c, 0));
        else if (same(name, "__assertfail"))
            stop_with(FOUND_BAD_CALL,
                      (fault){.what = text_of("%s fails assert(%s) at %s", thread_text(w, lane).s,
                                              string_at(&c, argument(&c, 0)), place_text(call->place).s)});
        else
            lack(text_of("the device function %s", plain_name(name).s).s);
        memcpy(slot_of(f, call->arguments.result, lane), &result,
               MIN(call->arguments.result.bytes, sizeof result));
    }
}

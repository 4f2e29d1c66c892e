/* How messages cross the socket between the judge and a runner.
 *
 * The judge sends the `message` itself, then its request, and then its data. The runner answers with a word
 * from the list below, and then with the reply or a `crash`. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/uio.h>

/* Whatever else comes was written by the kernel. */
enum { WIRE_REPLY = 0x6C706572, WIRE_CRASH = 0x68737263 };

/* Both are false if the other side has gone. `file` is a descriptor to send along, or 0. The parts are used
 * up. */
bool wire_send(int socket, struct iovec parts[], size_t count, int file);
/* If a descriptor comes along and `file` is not NULL, it is set. */
bool wire_receive(int socket, void *into, size_t bytes, int *file);
/* Sleeps until there is something to receive. It only saves time. */
void wire_await(int socket);

static inline struct iovec wire_part(const void *start, size_t bytes) {
    const union {
        const void *given;
        void *wanted; /* an iovec serves for reading too, and so has no const */
    } address = {start};
    return (struct iovec){address.wanted, bytes};
}

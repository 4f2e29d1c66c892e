/* The program kit/runner. Its first argument is the descriptor of a socket, on which it serves the judge's
 * requests until the judge hangs up. Its second is that of an empty file in memory. */
#include "platform/crash.h"
#include "runner/requests.h"
#include "runner/wire.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static int judge, spare_file;

static bool answer(int word, const void *reply, size_t bytes) {
    return wire_send(judge, (struct iovec[]){{&word, sizeof word}, wire_part(reply, bytes)}, 2, 0);
}

static void report_crash(const crash *c) {
    answer(WIRE_CRASH, c, sizeof *c);
}

/* LLVM's OpenMP aborts unless it can note itself in shared memory. /dev/shm is out of reach, since a later
 * kernel could read what this one left there. So these two take the C library's place. */
int shm_open(const char *name, int oflag, mode_t mode) {
    (void)name, (void)oflag, (void)mode;
    return dup(spare_file);
}

int shm_unlink(const char *name) {
    (void)name;
    return 0;
}

/* It is mapped, and not allocated, so that a kernel which spoils the heap can still be reported on. */
static char *room_for(size_t bytes) {
    static char *room;
    static size_t capacity;
    if (bytes > capacity) {
        if (room)
            munmap(room, capacity);
        room = mmap(NULL, capacity = bytes + (1 << 16), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
                    -1, 0);
    }
    return room == MAP_FAILED ? NULL : room;
}

static size_t aligned(size_t bytes) {
    return (bytes / CACHE_LINE + 1) * CACHE_LINE;
}

static bool serve_one(void) {
    runner_message m;
    int file = 0;
    wire_await(judge);
    if (!wire_receive(judge, &m, sizeof m, &file))
        return false;
    char *request = room_for(aligned(m.request_bytes) + aligned(m.data_bytes) + m.reply_bytes);
    if (!request)
        return false;
    char *data = request + aligned(m.request_bytes);
    m.file = file;
    m.request = request;
    m.data = data;
    m.reply = memset(data + aligned(m.data_bytes), 0, m.reply_bytes);
    if (!wire_receive(judge, request, m.request_bytes, NULL) ||
        !wire_receive(judge, data, m.data_bytes, NULL))
        return false;
    serve(&m);
    return !m.reply_bytes || answer(WIRE_REPLY, m.reply, m.reply_bytes);
}

int main(int argc, char *argv[]) {
    if (argc != 3) {
        fputs("isalab starts this program, to call the kernels that it has loaded\n", stderr);
        return EXIT_FAILURE;
    }
    judge = atoi(argv[1]);
    spare_file = atoi(argv[2]);
    setvbuf(stdout, NULL, _IOLBF, 0); /* what a kernel prints comes before the judge's verdict */
    crash_watch(report_crash);
    while (serve_one())
        continue;
    return EXIT_SUCCESS;
}

/* Sends and receives whole pieces on a local socket. A signal handler may send. */
#include "runner/wire.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>

typedef union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(int))];
} room_for_a_file;

bool wire_send(int socket, struct iovec parts[], size_t count, int file) {
    room_for_a_file room = {
        {.cmsg_len = CMSG_LEN(sizeof file), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS}};
    struct msghdr m = {.msg_iov = parts,
                       .msg_iovlen = count,
                       .msg_control = &room,
                       .msg_controllen = file ? sizeof room : 0};
    memcpy(CMSG_DATA(&room.header), &file, sizeof file);
    while (m.msg_iovlen) {
        const ssize_t sent = sendmsg(socket, &m, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        size_t left = sent < 0 ? 0 : (size_t)sent;
        m.msg_controllen = left ? 0 : m.msg_controllen;
        for (; m.msg_iovlen && left >= m.msg_iov->iov_len; m.msg_iovlen--)
            left -= m.msg_iov++->iov_len;
        if (m.msg_iovlen)
            *m.msg_iov = (struct iovec){(char *)m.msg_iov->iov_base + left, m.msg_iov->iov_len - left};
    }
    return true;
}

/* A process that sleeps in recvmsg is woken for nothing when its peer takes what it has sent, and one in poll
 * is not. */
void wire_await(int socket) {
    poll(&(struct pollfd){socket, .events = POLLIN}, 1, -1);
}

bool wire_receive(int socket, void *into, size_t bytes, int *file) {
    for (size_t done = 0; done < bytes;) {
        room_for_a_file room = {0};
        struct iovec part = {(char *)into + done, bytes - done};
        struct msghdr m = {.msg_iov = &part,
                           .msg_iovlen = 1,
                           .msg_control = &room,
                           .msg_controllen = file ? sizeof room : 0};
        const ssize_t got = recvmsg(socket, &m, 0);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        if (got > 0 && file && m.msg_controllen)
            memcpy(file, CMSG_DATA(&room.header), sizeof *file);
        done += got < 0 ? 0 : (size_t)got;
    }
    return true;
}

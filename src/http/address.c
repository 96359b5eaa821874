#include "http/address.h"

#include <arpa/inet.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

static struct in6_addr mapped(struct in_addr address) {
    return (struct in6_addr){.s6_addr32 = {0, 0, htonl(0xffff), address.s_addr}};
}

static bool is_private(const struct in6_addr *address) {
    const uint8_t *bytes = address->s6_addr;
    if (!IN6_IS_ADDR_V4MAPPED(address))
        return IN6_IS_ADDR_LOOPBACK(address) || (bytes[0] & 0xfe) == 0xfc;
    return bytes[12] == 127 || bytes[12] == 10 || (bytes[12] == 172 && (bytes[13] & 0xf0) == 16) ||
           (bytes[12] == 192 && bytes[13] == 168);
}

/* Leaves the address as it is if the list does not end in one. */
static void read_last(const char *list, struct in6_addr *address) {
    const char *last = strrchr(list, ',') ? strrchr(list, ',') + 1 : list;
    char text[INET6_ADDRSTRLEN];
    size_t length = text_trim(&last, strlen(last));
    snprintf(text, sizeof text, "%.*s", (int)length, last);
    struct in_addr four;
    struct in6_addr six;
    if (inet_pton(AF_INET, text, &four) == 1)
        *address = mapped(four);
    else if (inet_pton(AF_INET6, text, &six) == 1)
        *address = six;
}

uint64_t address_client(const struct sockaddr *peer, const char *forwarded) {
    struct in6_addr address = peer->sa_family == AF_INET6
                                  ? ((const struct sockaddr_in6 *)peer)->sin6_addr
                                  : mapped(((const struct sockaddr_in *)peer)->sin_addr);
    if (forwarded && is_private(&address))
        read_last(forwarded, &address);
    uint64_t client;
    memcpy(&client, address.s6_addr + (IN6_IS_ADDR_V4MAPPED(&address) ? 8 : 0), sizeof client);
    return client;
}

/* An intrusive circular list. It owns nothing, and its user does the locking. */
#pragma once

#include <stdbool.h>

/* Both a list's head and the link inside each item. An unlisted link points at itself. */
struct link {
    struct link *previous, *next;
};

static inline void list_init(struct link *link) {
    link->previous = link->next = link;
}

static inline bool list_empty(const struct link *head) {
    return head->next == head;
}

static inline void list_append(struct link *head, struct link *link) {
    *link = (struct link){.previous = head->previous, .next = head};
    head->previous->next = link;
    head->previous = link;
}

static inline void list_remove(struct link *link) {
    link->previous->next = link->next;
    link->next->previous = link->previous;
    list_init(link);
}

/* Removes and returns the first link of a list that is not empty. */
static inline struct link *list_pop(struct link *head) {
    struct link *first = head->next;
    head->next = first->next;
    head->next->previous = head;
    list_init(first);
    return first;
}

#define LIST_EACH(at, head)                                                                        \
    for (struct link * (at) = (head)->next; (at) != (head); (at) = (at)->next)

/* Tunes the C library's heap to avoid page faults, which cost more than parsing does. */
#ifndef SYMSIFT_CLI_HEAP_H
#define SYMSIFT_CLI_HEAP_H

/* Keeps what one pass frees for the next, and grows in huge pages where the kernel offers them. */
void heap_prepare(void);
/* One heap for all threads, so that what the second reader frees is used again. Many busy threads
 * would wait for each other there. */
void heap_share(void);

#endif

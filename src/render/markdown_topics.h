/* The tables of a pull request comment that list functions, renames and causes of noise. */
#ifndef SYMSIFT_RENDER_MARKDOWN_TOPICS_H
#define SYMSIFT_RENDER_MARKDOWN_TOPICS_H

#include "report/suite_summary.h"

typedef struct {
    bool is_suite;    /* Each table counts scenarios. */
    bool names_event; /* Each heading does, since there are several. */
    bool is_faster;   /* What got faster is the news, and is not folded. */
    bool has_renames;
    size_t most_rows;
} TopicLayout;

void markdown_topics(Text *out, const Digest *digest, TopicLayout layout);

#endif

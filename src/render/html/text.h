/* Text from an input as HTML, in which it stays text. */
#ifndef SYMSIFT_RENDER_HTML_TEXT_H
#define SYMSIFT_RENDER_HTML_TEXT_H

#include "base/count.h"
#include "base/text.h"

#define html_add_text direct_add_text
#define html_add_between direct_add_between
#define html_add_link direct_add_link
#define html_tone direct_tone
#define html_data_text direct_data_text
#define html_add_data direct_add_data

/* Safe in an element, and in an attribute in double quotes. */
void html_add_text(Text *out, const char *text);
/* Markup of ours around such text. Nothing is added if the text is NULL or empty. */
void html_add_between(Text *out, const char *before, const char *text, const char *after);
/* A symbol or a path, which a line may break at its joints. */
void html_add_name(Text *out, const char *name);
/* A link within the page, on a name. */
void html_add_link(Text *out, const char *address, const char *name);

/* The class that colours a change: "slower", "faster", or "" for one that does not matter. */
const char *html_tone(int64_t amount, bool matters);

/* Beyond this, a script's numbers lose digits. */
#define HTML_LARGEST_EXACT ((INT64_C(1) << 53) - 1)

/* A member or an item of a script's data, with control characters spelled out. */
void html_data_text(Text *json, const char *key, const char *text);
/* A JSON document, in an element that a browser neither runs nor shows. */
void html_add_data(Text *out, const Text *json);

#endif

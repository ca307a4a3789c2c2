/* What the files that write the page share. Text from an input reaches the page only through the
 * functions of escape.c, and stays text. */
#ifndef SYMSIFT_RENDER_HTML_MARKUP_H
#define SYMSIFT_RENDER_HTML_MARKUP_H

#include "report/document.h"

/* escape.c */

/* Safe in an element, and in an attribute in double quotes. */
void html_add_text(Text *out, const char *text);
/* Markup of ours around such text. Nothing is added if the text is NULL or empty. */
void html_add_between(Text *out, const char *before, const char *text, const char *after);
/* With its names as code, which a line may break at their joints. */
void html_add_phrase(Text *out, Phrase phrase);
/* The same between markup of ours, or nothing if it is empty. */
void html_wrap_phrase(Text *out, const char *before, Phrase phrase, const char *after);
/* The same as a link within the page, unless the address is NULL. */
void html_add_link(Text *out, const char *address, Phrase phrase);
/* The class that colours a change: "slower", "faster", "doubtful" or "". */
const char *html_tone(Tone tone);
/* A member or an item of a script's data, with control characters spelled out. */
void html_data_text(Text *json, const char *key, const char *text);
/* A JSON document, in an element that a browser neither runs nor shows. */
void html_add_data(Text *out, const Text *json);

/* html.c */

/* The blocks that a row opens to. */
void html_add_details(Text *out, const Block *row);

/* widgets.c: what the scripts draw, and the waterfall. */

void html_add_table(Text *out, const Block *table);
void html_add_waterfall(Text *out, const Block *waterfall);
void html_add_flame(Text *out, const Block *block);
void html_add_chart(Text *out, const Chart *chart);

#endif

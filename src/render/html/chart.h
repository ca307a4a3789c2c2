#include "render/html/text.h"
#include "report/document.h"

void html_add_chart(Text *out, const Chart *chart);

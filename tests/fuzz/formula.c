#include "harness.h"

/* A list of events, and after a form feed the `event:` lines of both sides. */
void fuzz_one(Scope *scope, char *bytes, size_t size)
{
    (void)size;
    Settings settings = *fuzz_settings();
    settings.event = strsep(&bytes, "\f");
    const char *header =
        string_format(scope, "events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw Time_(ns)\n%s\n",
                      bytes ? bytes : "");
    fuzz_compare(scope, &settings,
                 string_format(scope,
                               "%sfn=main\n1 900 40 9\ncfn=a::f\ncalls=2 1\n2 5000 700 0 1 30\n"
                               "fn=a::f\n1 5000 700 0 1 30\n",
                               header),
                 string_format(scope,
                               "%sfn=main\n1 5800 720 9 1 2\ncfn=g\ncalls=1 1\n2 70 0 60\n"
                               "fn=g\n1 70 0 60 0 0 9 0 0 4 77\n",
                               header));
}

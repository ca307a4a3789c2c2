AM_CPPFLAGS = -include config.h -iquote $(srcdir)/src $(PCRE2_CFLAGS) $(JANSSON_CFLAGS) $(ZLIB_CFLAGS) \
	$(UTF8PROC_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -pthread
LDADD = libsymsift.a $(PCRE2_LIBS) $(JANSSON_LIBS) $(ZLIB_LIBS) $(UTF8PROC_LIBS) -lm

bin_PROGRAMS = symsift
symsift_SOURCES = src/cli/main.c

noinst_LIBRARIES = libsymsift.a
nodist_libsymsift_a_SOURCES = builtin_rules.c page_files.c heap_preload.c
include $(srcdir)/files.am

# In order of precedence, lowest first. This one list is both compiled in and installed.
builtin_rules = rules/names.rules rules/runtime.rules rules/random.rules rules/layout.rules \
	rules/harness.rules

builtin_rules.c: $(builtin_rules) scripts/embed
	$(AM_V_GEN)$(srcdir)/scripts/embed builtin_rule_files $(srcdir) $(builtin_rules) >$@.tmp && mv $@.tmp $@
page_files.c: $(page_files) scripts/embed
	$(AM_V_GEN)$(srcdir)/scripts/embed page_files $(srcdir) $(page_files) >$@.tmp && mv $@.tmp $@

# Loaded into the programs that `record` runs, so it takes no CFLAGS: a sanitizer would go with it.
heap_preload.c: preload/heap.c
	$(AM_V_GEN)$(CC) -O2 -shared -fPIC -nostdlib -o heap-preload.so $(srcdir)/preload/heap.c && \
	{ echo '#include "run/record_layout.h"'; echo 'const unsigned char heap_preload[] = {'; \
	od -An -v -tu1 heap-preload.so | sed 's/[0-9][0-9]*/&,/g'; \
	echo '}; const size_t heap_preload_size = sizeof heap_preload;'; } >$@.tmp && mv $@.tmp $@

# One file that needs nothing but Linux. LICENSE says what must go with it when it is passed on.
.PHONY: static
static: symsift-static
symsift-static: $(symsift_OBJECTS) libsymsift.a
	$(AM_V_CCLD)$(LINK) -static -s $(symsift_OBJECTS) $(LDADD) $(LIBS)

# For scripts/fit: the program with the weights in $(FIT)/weights.inc, and one that prints features.
.PHONY: fitted
fitted: libsymsift.a
	$(COMPILE) -DWEIGHTS_FILE='"$(FIT)/weights.inc"' -c -o $(FIT)/weights.o $(srcdir)/src/model/weights.c
	$(COMPILE) -o $(FIT)/symsift $(srcdir)/src/cli/main.c $(FIT)/weights.o $(LDADD) $(LIBS)
	$(COMPILE) -o $(FIT)/features $(srcdir)/scripts/fitting/features.c $(FIT)/weights.o $(LDADD) $(LIBS)

CLEANFILES = $(nodist_libsymsift_a_SOURCES) heap-preload.so symsift-static

# Installed files

rulesdir = $(pkgdatadir)/rules
dist_rules_DATA = $(builtin_rules)
examplesdir = $(rulesdir)/examples
dist_examples_DATA = $(example_rules)
dist_pkgdata_DATA = share/result.schema.json
dist_man_MANS = man/symsift.1 man/symsift-rules.5
bashdir = $(datadir)/bash-completion/completions
dist_bash_DATA = share/bash/symsift
zshdir = $(datadir)/zsh/site-functions
dist_zsh_DATA = share/zsh/_symsift
# As in the source, so that the links between them hold.
dist_doc_DATA = LICENSE README.md
manualdir = $(docdir)/docs
dist_manual_DATA = $(manual)

# Tests

check_PROGRAMS = tests/starve
tests_starve_SOURCES = tests/starve.c src/base/scope.c
tests_starve_CPPFLAGS = $(AM_CPPFLAGS) -DSCOPE_CHUNK_BYTES=0

if LINKS_STATICALLY
check_DATA = symsift-static
endif

TESTS = $(command_line_tests)
TEST_EXTENSIONS = .bats
BATS_LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
BATS_LOG_COMPILER = bats --tap
AM_TESTS_ENVIRONMENT = BUILD='$(abs_builddir)' BUILD_FLAGS='$(CFLAGS)'; \
	export BUILD BUILD_FLAGS;

if HAVE_CHECK
check_PROGRAMS += tests/unit/run
TESTS += tests/unit/run
tests_unit_run_SOURCES = tests/books.c tests/books.h tests/texts.c tests/texts.h $(unit_tests)
tests_unit_run_CFLAGS = $(AM_CFLAGS) $(CHECK_CFLAGS)
tests_unit_run_LDADD = $(LDADD) $(CHECK_LIBS)
else
check-local:
	@echo 'the unit tests need libcheck; install the Debian package check' >&2; exit 1
endif

# These need clang; scripts/fuzz builds and runs them.
fuzz_harness = tests/fuzz/harness.c tests/fuzz/harness.h tests/books.c tests/texts.c

.PHONY: fuzzers
fuzzers: libsymsift.a
	$(MAKE) $(AM_MAKEFLAGS) AM_LDFLAGS=-fsanitize=fuzzer $(EXTRA_PROGRAMS)

other_files = \
	action.yml \
	action/comment \
	action/common.bash \
	action/gate \
	action/install \
	action/record \
	autogen.sh \
	bench/generate \
	bench/generate-chain \
	bench/page \
	bench/run \
	data/no-resume-client.pasted.diff.txt \
	data/no-resume-server.pasted.pair.txt \
	data/session-id-server.diff.txt \
	data/session-id-server.pair.txt \
	data/transfer-client.diff.txt \
	data/weights.inc \
	preload/heap.c \
	scripts/build \
	scripts/check-install \
	scripts/demo \
	scripts/embed \
	scripts/fuzz \
	scripts/install-packages \
	scripts/lint \
	scripts/test \
	tests/browser/browser.py \
	tests/browser/pages.py \
	tests/cli/fixtures \
	tests/cli/helpers.bash \
	tests/cli/repository.bash \
	tests/fuzz/seeds
EXTRA_DIST = $(other_files) $(page_files) $(command_line_tests)

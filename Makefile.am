AM_CPPFLAGS = -include config.h -iquote $(srcdir)/src $(PCRE2_CFLAGS) $(JANSSON_CFLAGS) $(ZLIB_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -pthread
LDADD = libsymsift.a $(PCRE2_LIBS) $(JANSSON_LIBS) $(ZLIB_LIBS)

bin_PROGRAMS = symsift
symsift_SOURCES = src/cli/main.c

noinst_LIBRARIES = libsymsift.a
nodist_libsymsift_a_SOURCES = builtin_rules.c page_files.c
libsymsift_a_SOURCES = \
	src/base/count.c src/base/count.h src/base/embedded.h src/base/folder.c src/base/folder.h \
	src/base/index.c src/base/index.h src/base/json.c src/base/json.h src/base/limits.h \
	src/base/scope.c src/base/scope.h src/base/source.c src/base/source.h src/base/spelling.c \
	src/base/spelling.h src/base/table.c src/base/table.h src/base/text.c src/base/text.h \
	src/base/unicode.c src/base/unicode.h \
	src/model/citation.h src/model/entry.c src/model/entry.h src/model/function.h \
	src/model/link.h src/model/profile.h src/model/story.c src/model/story.h \
	src/names/brackets.c src/names/brackets.h src/names/demangle.c src/names/demangle.h \
	src/names/name.c src/names/name.h src/names/synonyms.c src/names/synonyms.h \
	src/names/words.c src/names/words.h \
	src/rules/finder.c src/rules/finder.h src/rules/keywords.c src/rules/keywords.h \
	src/rules/lint.c src/rules/lint.h src/rules/parse.c src/rules/parse.h src/rules/pattern.c \
	src/rules/pattern.h src/rules/rule.h src/rules/ruleset.c src/rules/ruleset.h \
	src/read/builder.c src/read/builder.h src/read/cells.c src/read/cells.h src/read/ids.c \
	src/read/ids.h src/read/listing.c src/read/listing.h src/read/paste.c src/read/paste.h \
	src/read/raw.c src/read/raw.h src/read/raw_header.c src/read/raw_header.h src/read/read.c \
	src/read/read.h src/read/report.c src/read/report.h \
	src/normalise/graph.c src/normalise/graph.h src/normalise/homes.c src/normalise/homes.h \
	src/normalise/normalise.c src/normalise/normalise.h src/normalise/rewriter.c \
	src/normalise/rewriter.h src/normalise/sums.c src/normalise/sums.h \
	src/pair/addresses.c src/pair/ancestry.c src/pair/ancestry.h src/pair/board.c \
	src/pair/board.h src/pair/declared.c src/pair/distinct.c src/pair/distinct.h \
	src/pair/evidence.c src/pair/evidence.h src/pair/files.c src/pair/fingerprint.c \
	src/pair/inlining.c src/pair/mangling.c src/pair/matcher.c src/pair/matcher.h \
	src/pair/names.c src/pair/neighbours.c src/pair/neighbours.h src/pair/pair.c \
	src/pair/pair.h src/pair/relation.c src/pair/relation.h src/pair/respelling.c \
	src/pair/respelling.h src/pair/siblings.c src/pair/stages.h src/pair/structure.c \
	src/pair/votes.c \
	src/classify/blame.c src/classify/blame.h src/classify/calls.c src/classify/calls.h \
	src/classify/classify.c src/classify/classify.h src/classify/conditions.c \
	src/classify/conditions.h src/classify/ledger.c src/classify/ledger.h \
	src/classify/noise.c src/classify/noise.h src/classify/reason.c src/classify/reason.h \
	src/classify/rows.c src/classify/rows.h src/classify/suspects.c src/classify/suspects.h \
	src/classify/under.c src/classify/under.h \
	src/render/annotate.c src/render/csv.c src/render/digest.c src/render/digest.h \
	src/render/findings.c src/render/findings.h src/render/history.c src/render/history.h \
	src/render/html.c src/render/json.c src/render/json.h src/render/markdown.c \
	src/render/markdown_text.c src/render/markdown_text.h src/render/moves.c \
	src/render/moves.h src/render/page.c src/render/page.h src/render/render.h \
	src/render/standing.c src/render/standing.h src/render/story.c src/render/story.h \
	src/render/terminal.c src/render/terminal.h src/render/text.c src/render/text_suite.c \
	src/render/waterfall.c src/render/waterfall.h \
	src/run/against.c src/run/against.h src/run/comparison.c src/run/comparison.h \
	src/run/examples.c src/run/examples.h src/run/folders.c src/run/folders.h \
	src/run/follow.c src/run/follow.h src/run/gate.c src/run/gate.h src/run/gungraun.c \
	src/run/gungraun.h src/run/history.c src/run/history.h src/run/learn.c src/run/learn.h \
	src/run/load.c src/run/load.h src/run/outcome.c src/run/outcome.h \
	src/run/records.c src/run/records.h src/run/request.c \
	src/run/request.h src/run/rule_text.c src/run/rule_text.h src/run/scenarios.c \
	src/run/scenarios.h src/run/suggest.c src/run/suggest.h src/run/suite.c src/run/suite.h \
	src/run/workers.c src/run/workers.h \
	src/cli/against.c src/cli/batch.c src/cli/check.c src/cli/cli.c src/cli/commands.h \
	src/cli/compare.c src/cli/explain.c src/cli/heap.c src/cli/heap.h src/cli/inputs.c \
	src/cli/learn.c src/cli/list.c src/cli/options.c src/cli/options.h src/cli/output.c \
	src/cli/output.h src/cli/stats.c src/cli/suggest.c src/cli/walk.c

# In order of precedence, lowest first. This one list is both compiled in and installed.
builtin_rules = rules/names.rules rules/runtime.rules rules/random.rules rules/layout.rules \
	rules/harness.rules
page_files = src/render/page.css src/render/page.js

builtin_rules.c: $(builtin_rules) scripts/embed
	$(AM_V_GEN)$(srcdir)/scripts/embed builtin_rule_files $(srcdir) $(builtin_rules) >$@.tmp && mv $@.tmp $@
page_files.c: $(page_files) scripts/embed
	$(AM_V_GEN)$(srcdir)/scripts/embed page_files $(srcdir) $(page_files) >$@.tmp && mv $@.tmp $@

CLEANFILES = $(nodist_libsymsift_a_SOURCES)

# Installed files

rulesdir = $(pkgdatadir)/rules
dist_rules_DATA = $(builtin_rules)
examplesdir = $(rulesdir)/examples
dist_examples_DATA = rules/examples/rustls.rules
dist_pkgdata_DATA = share/result.schema.json
dist_man_MANS = man/symsift.1 man/symsift-rules.5
bashdir = $(datadir)/bash-completion/completions
dist_bash_DATA = share/bash/symsift
zshdir = $(datadir)/zsh/site-functions
dist_zsh_DATA = share/zsh/_symsift
dist_doc_DATA = \
	LICENSE \
	README \
	docs/ci.md \
	docs/comparison.md \
	docs/contributing.md \
	docs/formats.md \
	docs/history.md \
	docs/measurements.md \
	docs/noise.md \
	docs/output.md \
	docs/pairing.md \
	docs/rules.md

# Tests

check_PROGRAMS = tests/starve
tests_starve_SOURCES = tests/starve.c src/base/scope.c
tests_starve_CPPFLAGS = $(AM_CPPFLAGS) -DSCOPE_CHUNK_BYTES=0

command_line_tests = \
	tests/cli/batch.bats \
	tests/cli/formats.bats \
	tests/cli/gates.bats \
	tests/cli/limits.bats \
	tests/cli/manual.bats \
	tests/cli/reports.bats \
	tests/cli/rules.bats \
	tests/cli/samples.bats \
	tests/cli/usage.bats \
	tests/cli/valgrind.bats
TESTS = $(command_line_tests)
TEST_EXTENSIONS = .bats
BATS_LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
BATS_LOG_COMPILER = bats --tap
AM_TESTS_ENVIRONMENT = BUILD='$(abs_builddir)' BUILD_FLAGS='$(CFLAGS)'; \
	export BUILD BUILD_FLAGS;

if HAVE_CHECK
check_PROGRAMS += tests/unit/run
TESTS += tests/unit/run
tests_unit_run_SOURCES = \
	tests/books.c \
	tests/books.h \
	tests/texts.c \
	tests/texts.h \
	tests/unit/base.c \
	tests/unit/main.c \
	tests/unit/names.c \
	tests/unit/noise.c \
	tests/unit/pair.c \
	tests/unit/properties.c \
	tests/unit/read.c \
	tests/unit/rules.c \
	tests/unit/support.c \
	tests/unit/support.h
tests_unit_run_CFLAGS = $(AM_CFLAGS) $(CHECK_CFLAGS)
tests_unit_run_LDADD = $(LDADD) $(CHECK_LIBS)
else
check-local:
	@echo 'the unit tests need libcheck; install the Debian package check' >&2; exit 1
endif

# These need clang; scripts/fuzz builds and runs them.
EXTRA_PROGRAMS = tests/fuzz/raw tests/fuzz/table tests/fuzz/name tests/fuzz/rules tests/fuzz/records
fuzz_harness = tests/fuzz/harness.c tests/fuzz/harness.h tests/books.c tests/texts.c
tests_fuzz_raw_SOURCES = tests/fuzz/raw.c $(fuzz_harness)
tests_fuzz_table_SOURCES = tests/fuzz/table.c $(fuzz_harness)
tests_fuzz_name_SOURCES = tests/fuzz/name.c $(fuzz_harness)
tests_fuzz_rules_SOURCES = tests/fuzz/rules.c $(fuzz_harness)
tests_fuzz_records_SOURCES = tests/fuzz/records.c $(fuzz_harness)

.PHONY: fuzzers
fuzzers: libsymsift.a
	$(MAKE) $(AM_MAKEFLAGS) AM_LDFLAGS=-fsanitize=fuzzer $(EXTRA_PROGRAMS)

other_files = \
	autogen.sh \
	bench/generate \
	bench/run \
	data/no-resume-client.pasted.diff.txt \
	data/no-resume-server.pasted.pair.txt \
	data/session-id-server.diff.txt \
	data/session-id-server.pair.txt \
	data/transfer-client.diff.txt \
	scripts/build \
	scripts/check-install \
	scripts/demo \
	scripts/embed \
	scripts/fuzz \
	scripts/install-packages \
	scripts/lint \
	scripts/test \
	tests/cli/fixtures \
	tests/cli/helpers.bash \
	tests/fuzz/seeds
EXTRA_DIST = $(other_files) $(page_files) $(command_line_tests)

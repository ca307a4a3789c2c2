AM_CPPFLAGS = -include config.h -iquote $(srcdir)/src $(PCRE2_CFLAGS) $(JANSSON_CFLAGS) $(ZLIB_CFLAGS) \
	$(UTF8PROC_CFLAGS) $(LIBDW_CFLAGS)
AM_CFLAGS = -std=c11 -Wall -Wextra -pthread
LDADD = libsymsift.a $(LIBDW_LIBS) $(PCRE2_LIBS) $(JANSSON_LIBS) $(ZLIB_LIBS) $(UTF8PROC_LIBS) -lm

bin_PROGRAMS = symsift
symsift_SOURCES = src/cli/main.c

noinst_LIBRARIES = libsymsift.a
nodist_libsymsift_a_SOURCES = builtin_rules.c page_files.c preload_library.c

# In order of precedence, lowest first. This one list is both compiled in and installed.
builtin_rules = rules/names.rules rules/runtime.rules rules/random.rules rules/layout.rules \
	rules/harness.rules

builtin_harnesses = rules/harnesses/criterion.harness rules/harnesses/ctest.harness \
	rules/harnesses/google-benchmark.harness rules/harnesses/libtest.harness

page_files = \
	src/render/html/page.css \
	src/render/html/page_figures.css \
	src/render/html/page_table.css \
	src/render/html/page_chart.js \
	src/render/html/page_dom.js \
	src/render/html/page_flame.js \
	src/render/html/page_table.js \
	src/render/html/page_views.js

builtin_rules.c: $(builtin_rules) $(builtin_harnesses) scripts/embed
	$(AM_V_GEN)$(srcdir)/scripts/embed builtin_rule_files $(srcdir) $(builtin_rules) >$@.tmp && \
	$(srcdir)/scripts/embed builtin_harness_files $(srcdir) $(builtin_harnesses) >>$@.tmp && mv $@.tmp $@
page_files.c: $(page_files) scripts/embed
	$(AM_V_GEN)$(srcdir)/scripts/embed page_files $(srcdir) $(page_files) >$@.tmp && mv $@.tmp $@

preload_files = preload/calls.c preload/devices.c preload/preload.h preload/replaced.ld \
	preload/start.c preload/streams.c

# Loaded into the programs that `record` runs, so it takes no CFLAGS: a sanitizer would go with it.
# Before glibc 2.34 dlsym is in libdl, which an empty library of that name makes it ask for.
preload_flags = -O2 -std=c11 -D_GNU_SOURCE -U_FORTIFY_SOURCE -ffreestanding -fno-stack-protector \
	-iquote $(srcdir)/src -idirafter /usr/include -fPIC -fno-plt -shared -nostdlib -Wl,-z,now,-Bsymbolic,--no-as-needed
preload_library.c: $(preload_files) src/record/table.h
	$(AM_V_GEN)$(CC) -shared -nostdlib -Wl,-soname,libdl.so.2 -o preload-libdl.so -x c /dev/null && \
	$(CC) $(preload_flags) -o preload.so $(srcdir)/preload/*.c $(srcdir)/preload/replaced.ld preload-libdl.so -lgcc && \
	{ echo '#include "record/layout.h"'; echo 'const unsigned char preload_library[] = {'; \
	od -An -v -tu1 preload.so | sed 's/[0-9][0-9]*/&,/g'; \
	echo '}; const size_t preload_library_size = sizeof preload_library;'; } >$@.tmp && mv $@.tmp $@

# One file that needs nothing but Linux. LICENSE says what must go with it when it is passed on.
.PHONY: static
static: symsift-static
symsift-static: $(symsift_OBJECTS) libsymsift.a
	$(AM_V_CCLD)$(LINK) -static -s $(symsift_OBJECTS) $(LDADD) $(LIBDW_STATIC_LIBS) $(LIBS)

# For scripts/fit: the program with the weights in $(FIT)/weights.inc, and one that prints features.
.PHONY: fitted
fitted: libsymsift.a
	$(COMPILE) -DWEIGHTS_FILE='"$(FIT)/weights.inc"' -c -o $(FIT)/weights.o $(srcdir)/src/model/weights.c
	$(COMPILE) -o $(FIT)/symsift $(srcdir)/src/cli/main.c $(FIT)/weights.o $(LDADD) $(LIBS)
	$(COMPILE) -o $(FIT)/features $(srcdir)/scripts/fitting/features.c $(FIT)/weights.o $(LDADD) $(LIBS)

CLEANFILES = $(nodist_libsymsift_a_SOURCES) preload.so preload-libdl.so symsift-static

# Installed files

rulesdir = $(pkgdatadir)/rules
dist_rules_DATA = $(builtin_rules)
examplesdir = $(rulesdir)/examples
dist_examples_DATA = $(example_rules) rules/examples/catch2.harness
harnessesdir = $(rulesdir)/harnesses
dist_harnesses_DATA = $(builtin_harnesses)
dist_pkgdata_DATA = share/result.schema.json
dist_man_MANS = man/symsift.1 man/symsift-rules.5
bashdir = $(datadir)/bash-completion/completions
dist_bash_DATA = share/bash/symsift
zshdir = $(datadir)/zsh/site-functions
dist_zsh_DATA = share/zsh/_symsift
# As in the source, so that the links between them hold.
dist_doc_DATA = LICENSE NEWS README.md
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

EXTRA_PROGRAMS = \
	tests/fuzz/dhat \
	tests/fuzz/formula \
	tests/fuzz/name \
	tests/fuzz/order \
	tests/fuzz/paste \
	tests/fuzz/patch \
	tests/fuzz/raw \
	tests/fuzz/records \
	tests/fuzz/rules \
	tests/fuzz/table \
	tests/fuzz/thresholds
tests_fuzz_dhat_SOURCES = tests/fuzz/dhat.c $(fuzz_harness)
tests_fuzz_formula_SOURCES = tests/fuzz/formula.c $(fuzz_harness)
tests_fuzz_name_SOURCES = tests/fuzz/name.c $(fuzz_harness)
tests_fuzz_order_SOURCES = tests/fuzz/order.c $(fuzz_harness)
tests_fuzz_paste_SOURCES = tests/fuzz/paste.c $(fuzz_harness)
tests_fuzz_patch_SOURCES = tests/fuzz/patch.c $(fuzz_harness)
tests_fuzz_raw_SOURCES = tests/fuzz/raw.c $(fuzz_harness)
tests_fuzz_records_SOURCES = tests/fuzz/records.c $(fuzz_harness)
tests_fuzz_rules_SOURCES = tests/fuzz/rules.c $(fuzz_harness)
tests_fuzz_table_SOURCES = tests/fuzz/table.c $(fuzz_harness)
tests_fuzz_thresholds_SOURCES = tests/fuzz/thresholds.c $(fuzz_harness)

.PHONY: fuzzers
fuzzers: libsymsift.a
	$(MAKE) $(AM_MAKEFLAGS) AM_LDFLAGS=-fsanitize=fuzzer $(EXTRA_PROGRAMS)

# Lists of files. scripts/lint checks that none is left out.

libsymsift_a_SOURCES = \
	src/authoring/against.c src/authoring/against.h \
	src/authoring/examples.c src/authoring/examples.h \
	src/authoring/learn.c src/authoring/learn.h \
	src/authoring/outcome.c src/authoring/outcome.h \
	src/authoring/rule_text.c src/authoring/rule_text.h \
	src/authoring/stats.c src/authoring/stats.h \
	src/authoring/suggest.c src/authoring/suggest.h \
	src/base/count.c src/base/count.h \
	src/base/embedded.h \
	src/base/folder.c src/base/folder.h \
	src/base/halves.c src/base/halves.h \
	src/base/index.c src/base/index.h \
	src/base/json.c src/base/json.h \
	src/base/limits.h \
	src/base/scope.c src/base/scope.h \
	src/base/sets.h \
	src/base/sort.c src/base/sort.h \
	src/base/source.c src/base/source.h \
	src/base/spelling.c src/base/spelling.h \
	src/base/table.c src/base/table.h \
	src/base/text.c src/base/text.h \
	src/base/unicode.c src/base/unicode.h \
	src/cli/account.c \
	src/cli/cli.c \
	src/cli/commands.h \
	src/cli/compare.c \
	src/cli/forge.c src/cli/forge.h \
	src/cli/heap.c \
	src/cli/history.c \
	src/cli/inputs.c \
	src/cli/options.c src/cli/options.h \
	src/cli/output.c src/cli/output.h \
	src/cli/paths.c \
	src/cli/plan.c \
	src/cli/record.c \
	src/cli/revisions.c \
	src/cli/rules.c \
	src/compare/comparison.c src/compare/comparison.h \
	src/compare/input_checks.c src/compare/input_checks.h \
	src/compare/load.c src/compare/load.h \
	src/compare/settings.h \
	src/discover/dumps.c src/discover/dumps.h \
	src/discover/files.c src/discover/files.h \
	src/discover/folders.c src/discover/folders.h \
	src/discover/gungraun.c src/discover/gungraun.h \
	src/discover/history.c src/discover/history.h \
	src/discover/parts.c src/discover/parts.h \
	src/discover/records.c src/discover/records.h \
	src/discover/runs.c src/discover/runs.h \
	src/discover/scenarios.c src/discover/scenarios.h \
	src/discover/series.c src/discover/series.h \
	src/discover/series_order.c src/discover/series_order.h \
	src/findings/attribution.c src/findings/attribution.h \
	src/findings/clusters.c \
	src/findings/entries.c \
	src/findings/findings.c src/findings/findings.h \
	src/findings/lines/align.c \
	src/findings/lines/checkout.c \
	src/findings/lines/definitions.c \
	src/findings/lines/edits.c \
	src/findings/lines/files.c src/findings/lines/files.h \
	src/findings/lines/frames.c \
	src/findings/lines/lines.c src/findings/lines/lines.h \
	src/findings/lines/patched.c \
	src/findings/lines/profiled.h \
	src/findings/lines/table.c \
	src/findings/link_words.c src/findings/link_words.h \
	src/findings/move_words.c src/findings/move_words.h \
	src/findings/reason.c \
	src/findings/roles.c src/findings/roles.h \
	src/findings/stacks.c \
	src/findings/state.c src/findings/state.h \
	src/findings/steps.h \
	src/findings/titles.c src/findings/titles.h \
	src/gate/allowance.c src/gate/allowance.h \
	src/gate/clock.c src/gate/clock.h \
	src/gate/collection.c src/gate/collection.h \
	src/gate/entries.c src/gate/entries.h \
	src/gate/gate.c src/gate/gate.h \
	src/gate/net.c src/gate/net.h \
	src/gate/suspects.c src/gate/suspects.h \
	src/gate/thresholds.c src/gate/thresholds.h \
	src/graph/cycles.c src/graph/cycles.h \
	src/graph/flow.c src/graph/flow.h \
	src/graph/graph.c src/graph/graph.h \
	src/history/batch.c src/history/batch.h \
	src/history/derive_thresholds.c \
	src/history/driver.c src/history/driver.h \
	src/history/follow.c \
	src/history/scenario_pairs.c \
	src/history/series.c src/history/series.h \
	src/history/series_steps.c \
	src/history/store.c src/history/store.h \
	src/history/suite.c \
	src/history/tracker.c src/history/tracker.h \
	src/model/bisection.h \
	src/model/citation.h \
	src/model/cluster.h \
	src/model/entry.c src/model/entry.h \
	src/model/evidence.h \
	src/model/explanation.c src/model/explanation.h \
	src/model/finding.h \
	src/model/function.h \
	src/model/line_store.c src/model/line_store.h \
	src/model/lines.c src/model/lines.h \
	src/model/link.h \
	src/model/move.h \
	src/model/profile.h \
	src/model/request.c src/model/request.h \
	src/model/result.c src/model/result.h \
	src/model/runs.h \
	src/model/weights.c src/model/weights.h \
	src/moves/books.c \
	src/moves/by_calls.c \
	src/moves/by_cost.c \
	src/moves/by_lines.c \
	src/moves/candidates.c \
	src/moves/decide.c \
	src/moves/moves.c src/moves/moves.h \
	src/moves/no_graph_files.c \
	src/moves/no_graph_lines.c \
	src/moves/search.h \
	src/moves/tolerances.h \
	src/names/brackets.c src/names/brackets.h \
	src/names/demangle.c src/names/demangle.h \
	src/names/name.c src/names/name.h \
	src/names/numbers.c \
	src/names/synonyms.c src/names/synonyms.h \
	src/names/table.c src/names/table.h \
	src/names/words.c src/names/words.h \
	src/noise/budget.c \
	src/noise/claims.c \
	src/noise/conditions.c \
	src/noise/ledger.c src/noise/ledger.h \
	src/noise/noise.c src/noise/noise.h \
	src/noise/runs/interval.c src/noise/runs/interval.h \
	src/noise/runs/measured.c src/noise/runs/measured.h \
	src/noise/runs/places.c \
	src/noise/runs/split.c \
	src/noise/runs/statistics.c src/noise/runs/statistics.h \
	src/noise/trial.c src/noise/trial.h \
	src/noise/under.c \
	src/normalise/build_folders.c \
	src/normalise/costs.c \
	src/normalise/edges.c \
	src/normalise/means.c \
	src/normalise/namesakes.c \
	src/normalise/normalise.c src/normalise/normalise.h \
	src/normalise/rewriter.c \
	src/normalise/steps.h \
	src/normalise/symbols.c \
	src/normalise/totals.c \
	src/pair/candidates.c src/pair/candidates.h \
	src/pair/declared.c \
	src/pair/exact.c \
	src/pair/identity.c \
	src/pair/instances.c \
	src/pair/lambdas.c \
	src/pair/names.c \
	src/pair/pair.c src/pair/pair.h \
	src/pair/pool.c src/pair/pool.h \
	src/pair/score/bits.h \
	src/pair/score/features.c \
	src/pair/score/infer.c \
	src/pair/score/rarity.c \
	src/pair/score/score.c src/pair/score/score.h \
	src/pair/score/signature.c src/pair/score/signature.h \
	src/pair/score/signature_calls.c \
	src/pair/score/signature_name.c \
	src/pair/score/signature_source.c \
	src/pair/score/votes.c \
	src/pair/shifts.c \
	src/pair/steps.h \
	src/pair/vetoes.c src/pair/vetoes.h \
	src/read/allocations.c \
	src/read/annotate/groups.c \
	src/read/annotate/line_kinds.c \
	src/read/annotate/lines.h \
	src/read/annotate/listing.c src/read/annotate/listing.h \
	src/read/annotate/paste.c \
	src/read/annotate/report.c \
	src/read/annotate/row.c \
	src/read/annotate/sniff.c \
	src/read/builder.c src/read/builder.h \
	src/read/callgrind/callgrind.h \
	src/read/callgrind/collector.c \
	src/read/callgrind/cost_line.c \
	src/read/callgrind/fast_path.c \
	src/read/callgrind/header.c \
	src/read/callgrind/ids.c \
	src/read/callgrind/raw.c \
	src/read/dhat.c \
	src/read/format.h \
	src/read/formula.c src/read/formula.h \
	src/read/frames.c src/read/frames.h \
	src/read/heap.h \
	src/read/manifest.c src/read/manifest.h \
	src/read/patch.c src/read/patch.h \
	src/read/read.c src/read/read.h \
	src/read/sum.c src/read/sum.h \
	src/record/benchmark.c src/record/benchmark.h \
	src/record/binaries.c src/record/binaries.h \
	src/record/debug_file.c src/record/debug_file.h \
	src/record/ending.c src/record/ending.h \
	src/record/folder.c src/record/folder.h \
	src/record/frames.c src/record/frames.h \
	src/record/heap.c src/record/heap.h \
	src/record/layout.c src/record/layout.h \
	src/record/listing.c src/record/listing.h \
	src/record/native.c src/record/native.h \
	src/record/output.c src/record/output.h \
	src/record/process.c src/record/process.h \
	src/record/profiles.c src/record/profiles.h \
	src/record/record.c src/record/record.h \
	src/record/table.h \
	src/record/timer.c src/record/timer.h \
	src/render/annotate.c \
	src/render/csv.c \
	src/render/folded.c \
	src/render/formats.c src/render/formats.h \
	src/render/github.c \
	src/render/history_json.c src/render/history_json.h \
	src/render/html/escape.c \
	src/render/html/html.c \
	src/render/html/markup.h \
	src/render/html/widgets.c \
	src/render/json.c src/render/json.h \
	src/render/markdown.c \
	src/render/rules_json.c src/render/rules_json.h \
	src/render/text.c \
	src/render/writers.h \
	src/report/annotations.c \
	src/report/bisection.c src/report/bisection.h \
	src/report/causes.c src/report/causes.h \
	src/report/clusters.c \
	src/report/comparison.c \
	src/report/document.c src/report/document.h \
	src/report/events.c src/report/events.h \
	src/report/explain.c src/report/explain.h \
	src/report/figures.c \
	src/report/flame.c src/report/flame.h \
	src/report/functions.c \
	src/report/history.c src/report/history.h \
	src/report/history_drift.c \
	src/report/history_followed.c \
	src/report/history_steps.c \
	src/report/limits.c src/report/limits.h \
	src/report/parts.h \
	src/report/phrase.c src/report/phrase.h \
	src/report/query.c src/report/query.h \
	src/report/renames.c src/report/renames.h \
	src/report/results.h \
	src/report/review.c src/report/review.h \
	src/report/rule_reports.c src/report/rule_reports.h \
	src/report/sections.c \
	src/report/suggestions.c src/report/suggestions.h \
	src/report/suite.c \
	src/report/topics.c src/report/topics.h \
	src/report/verdict.c src/report/verdict.h \
	src/revisions/bisect.c src/revisions/bisect.h \
	src/revisions/cache.c src/revisions/cache.h \
	src/revisions/checkout.c src/revisions/checkout.h \
	src/revisions/git.c src/revisions/git.h \
	src/revisions/judge.c src/revisions/judge.h \
	src/revisions/program.c src/revisions/program.h \
	src/revisions/saved.c src/revisions/saved.h \
	src/revisions/workshop.c src/revisions/workshop.h \
	src/rules/activate.c \
	src/rules/finder.c src/rules/finder.h \
	src/rules/harness.c src/rules/harness.h \
	src/rules/keywords.c \
	src/rules/lint.c src/rules/lint.h \
	src/rules/parse.c src/rules/parse.h \
	src/rules/pattern.c src/rules/pattern.h \
	src/rules/positions.c src/rules/positions.h \
	src/rules/prefilter.c src/rules/prefilter.h \
	src/rules/rule.h \
	src/rules/ruleset.c src/rules/ruleset.h

manual = \
	docs/benchmarks.md \
	docs/ci.md \
	docs/comparison.md \
	docs/contributing.md \
	docs/events.md \
	docs/findings.md \
	docs/formats.md \
	docs/glossary.md \
	docs/history.md \
	docs/html.md \
	docs/html.png \
	docs/measurements.md \
	docs/noise.md \
	docs/output.md \
	docs/pairing.md \
	docs/revisions.md \
	docs/rules.md \
	docs/runs.md \
	docs/verdicts.md

example_rules = \
	rules/examples/ignore-start-up.rules \
	rules/examples/rustls.rules

command_line_tests = \
	tests/cli/action.bats \
	tests/cli/batch.bats \
	tests/cli/bisect.bats \
	tests/cli/clusters.bats \
	tests/cli/compare.bats \
	tests/cli/events.bats \
	tests/cli/field.bats \
	tests/cli/findings.bats \
	tests/cli/formats.bats \
	tests/cli/frames.bats \
	tests/cli/gates.bats \
	tests/cli/harnesses.bats \
	tests/cli/heap.bats \
	tests/cli/html.bats \
	tests/cli/layouts.bats \
	tests/cli/limits.bats \
	tests/cli/loading.bats \
	tests/cli/luck.bats \
	tests/cli/manual-ci.bats \
	tests/cli/manual-history.bats \
	tests/cli/manual-rules.bats \
	tests/cli/manual.bats \
	tests/cli/moves.bats \
	tests/cli/name_table.bats \
	tests/cli/noise.bats \
	tests/cli/output.bats \
	tests/cli/parts.bats \
	tests/cli/patch.bats \
	tests/cli/record.bats \
	tests/cli/recordings.bats \
	tests/cli/reports.bats \
	tests/cli/rules.bats \
	tests/cli/runs.bats \
	tests/cli/samples.bats \
	tests/cli/score.bats \
	tests/cli/series.bats \
	tests/cli/starve.bats \
	tests/cli/static.bats \
	tests/cli/stored.bats \
	tests/cli/suggest.bats \
	tests/cli/unshown.bats \
	tests/cli/usage.bats \
	tests/cli/valgrind.bats \
	tests/cli/wording.bats

unit_tests = \
	tests/unit/base.c \
	tests/unit/evidence.c \
	tests/unit/findings.c \
	tests/unit/formula.c \
	tests/unit/gates.c \
	tests/unit/grades.c \
	tests/unit/graph.c \
	tests/unit/main.c \
	tests/unit/measured.c \
	tests/unit/moves.c \
	tests/unit/name_table.c \
	tests/unit/names.c \
	tests/unit/noise.c \
	tests/unit/normalise.c \
	tests/unit/pair.c \
	tests/unit/pastes.c \
	tests/unit/properties.c \
	tests/unit/read.c \
	tests/unit/rules.c \
	tests/unit/support.c tests/unit/support.h \
	tests/unit/writers.c

# The corpus, and the scripts that score, fit and mutate, are only in the repository.
other_files = \
	action.yml \
	action/comment \
	action/common.bash \
	action/fetch \
	action/gate \
	action/install \
	action/publish \
	action/renumber \
	autogen.sh \
	bench/compare \
	bench/frames \
	bench/generate \
	bench/generate-chain \
	bench/generate-heap \
	bench/page \
	bench/programs \
	bench/record \
	bench/run \
	bench/verdicts \
	data/no-resume-client.pasted.diff.txt \
	data/no-resume-server.pasted.pair.txt \
	data/session-id-server.diff.txt \
	data/session-id-server.pair.txt \
	data/transfer-client.diff.txt \
	data/weights.inc \
	scripts/build \
	scripts/demo \
	scripts/embed \
	scripts/fuzz \
	scripts/install-packages \
	scripts/test \
	tests/browser/browser.py \
	tests/browser/pages.py \
	tests/cli/fixtures \
	tests/cli/helpers.bash \
	tests/cli/revisions.bash \
	tests/cli/repository.bash \
	tests/fuzz/seeds
EXTRA_DIST = $(other_files) $(preload_files) $(page_files) $(command_line_tests)

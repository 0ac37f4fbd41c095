# Each folder lists its own files in a sources.am. Libraries link in the order of the layers.

AM_CPPFLAGS = -D_GNU_SOURCE -DNCURSES_WIDECHAR=1 -I$(top_srcdir) -I$(top_builddir) $(DEPS_CFLAGS) \
	$(CMOCKA_CFLAGS)
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wformat=2 -Wno-missing-field-initializers $(WERROR)
ARFLAGS = cr
AR_FLAGS = cr

noinst_LIBRARIES = libtui.a libengine.a libcore.a libgrammar.a
PRODUCT_LIBS = libtui.a libengine.a libcore.a libgrammar.a $(DEPS_LIBS) $(EDIT_LIBS) -lm
libtui_a_SOURCES =
libengine_a_SOURCES =
libcore_a_SOURCES =
libgrammar_a_SOURCES =

bin_PROGRAMS = tazone
tazone_SOURCES = tui/main.c
tazone_LDADD = $(PRODUCT_LIBS)

if VERIFYTA_LINK
install-exec-hook:
	cd '$(DESTDIR)$(bindir)' && rm -f verifyta && $(LN_S) tazone$(EXEEXT) verifyta

uninstall-hook:
	rm -f '$(DESTDIR)$(bindir)/verifyta'
endif

BUILT_SOURCES =
CLEANFILES =
EXTRA_PROGRAMS =
EXTRA_DIST = setup

# A test is one cmocka program, NAME_test.c, listed in check_PROGRAMS.
check_PROGRAMS =
check_LIBRARIES = libtestsupport.a
libtestsupport_a_SOURCES =
LDADD = libtestsupport.a $(PRODUCT_LIBS) $(CMOCKA_LIBS)
TESTS = $(check_PROGRAMS)
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
LOG_COMPILER = $(top_srcdir)/tests/support/run-test
AM_TESTS_ENVIRONMENT = export TAZONE='$(abs_top_builddir)/tazone' TAZONE_SOURCE='$(abs_top_srcdir)';

include packaging.am
include grammar/sources.am
include core/model/sources.am
include core/history/sources.am
include core/edit/sources.am
include core/format/sources.am
include core/lang/sources.am
include core/hierarchy/sources.am
include core/pattern/sources.am
include core/network/sources.am
include core/refactor/sources.am
include core/lint/sources.am
include core/fsm/sources.am
include core/diagram/sources.am
include core/export/sources.am
include engine/zone/sources.am
include engine/compile/sources.am
include engine/step/sources.am
include engine/reduce/sources.am
include engine/store/sources.am
include engine/search/sources.am
include engine/trace/sources.am
include engine/graph/sources.am
include engine/monitor/sources.am
include engine/query/sources.am
include engine/explain/sources.am
include engine/survey/sources.am
include engine/testgen/sources.am
include engine/jobs/sources.am
include tui/views/sources.am
include tui/report/sources.am
include tui/workspace/sources.am
include tui/commands/sources.am
include tui/editor/sources.am
include tui/screen/sources.am
include tui/access/sources.am
include tui/plain/sources.am
include tui/batch/sources.am
include tui/batch/results/sources.am
include tui/manual/sources.am
include themes/sources.am
include examples/sources.am
include tests/support/sources.am
include tests/bench/sources.am
include tests/diagram/sources.am
include tests/lang/sources.am
include tests/lint/sources.am
include tests/fsm/sources.am
include tests/testgen/sources.am
include tests/conformance/sources.am
include tests/oracle/sources.am
include tests/screen/sources.am
include tests/shell/sources.am
include tests/cluster/sources.am
include tests/document/sources.am
include tests/limits/sources.am
include tests/hierarchy/sources.am
include tests/engine/sources.am
include tests/monitor/sources.am
include tests/views/sources.am
include tests/report/sources.am
include tests/access/sources.am
include tests/survey/sources.am
include tests/fuzz/sources.am
include tests/stored/sources.am

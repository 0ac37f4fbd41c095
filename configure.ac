AC_INIT([tazone], [0.1.0])

# After each test configure runs "rm -f core" to clear away a core dump. Ours is a folder.
rm() {
  for rm_argument; do
    shift
    test "x$rm_argument" = xcore || set -- "$[@]" "$rm_argument"
  done
  command rm "$[@]"
}

AC_CONFIG_SRCDIR([core/model/document.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_AWK
AM_PROG_AR
AC_PROG_RANLIB
PKG_PROG_PKG_CONFIG

# tree-sitter's .pc file states a wrong version, so it gets no minimum here.
libraries='glib-2.0 libxml-2.0 jansson inih libxxhash tree-sitter ncursesw'
PKG_CHECK_MODULES([DEPS], [$libraries glib-2.0 >= 2.74])
# Its header is in the usual place, and its flags would put a readline.h on the path.
PKG_CHECK_MODULES([EDIT], [libedit])
STATIC_LIBS=`$PKG_CONFIG --static --libs $libraries libedit`
AC_SUBST([STATIC_LIBS])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [],
  [AC_MSG_WARN([cmocka is missing, so "make check" will not build])])

# The libraries' headers are not ours to warn about, and _GNU_SOURCE covers their feature macros.
DEPS_CFLAGS=`echo " $DEPS_CFLAGS" | sed 's/ -I/ -isystem /g; s/ -D_XOPEN_SOURCE=[[0-9]]*//g; s/ -D_DEFAULT_SOURCE//g'`

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "x$enable_werror" = xyes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_ARG_ENABLE([verifyta], [AS_HELP_STRING([--enable-verifyta], [install a link named verifyta])])
AM_CONDITIONAL([VERIFYTA_LINK], [test "x$enable_verifyta" = xyes])
AC_PROG_LN_S

AC_ARG_ENABLE([browser-test],
  [AS_HELP_STRING([--disable-browser-test], [leave the test in Chromium out of "make check"])])
AM_CONDITIONAL([BROWSER_TEST], [test "x$enable_browser_test" != xno])

AM_CONDITIONAL([CROSS_COMPILING], [test "x$cross_compiling" = xyes])
AC_ARG_VAR([bashcompletiondir], [where bash's completion goes [DATADIR/bash-completion/completions]])
AC_ARG_VAR([zshcompletiondir], [where zsh's completion goes [DATADIR/zsh/site-functions]])
: ${bashcompletiondir='${datadir}/bash-completion/completions'}
: ${zshcompletiondir='${datadir}/zsh/site-functions'}

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

AC_INIT([symsift], [2.0.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])
AC_REQUIRE_AUX_FILE([tap-driver.sh])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AC_PROG_AWK
: "${AR_FLAGS=cr}" "${ARFLAGS=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR
AC_PROG_RANLIB
m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([install the Debian package pkg-config])])
PKG_PROG_PKG_CONFIG

m4_define([MISSING], [AC_MSG_ERROR([$1 is missing; install the Debian package $2])])
AS_IF([test -z "$PKG_CONFIG"], [MISSING([pkg-config], [pkg-config])])
AC_CHECK_TYPE([__int128], [], [AC_MSG_ERROR([symsift needs a 64-bit machine])])
AC_CHECK_HEADER([uthash.h], [], [MISSING([uthash], [uthash-dev])])
AC_CHECK_HEADER([xxhash.h], [], [MISSING([xxHash], [libxxhash-dev])])
AC_CHECK_HEADERS([libiberty/demangle.h demangle.h], [has_demangle=yes; break])
AS_IF([test "$has_demangle" != yes], [MISSING([libiberty], [libiberty-dev])])
AC_SEARCH_LIBS([rust_demangle_callback], [iberty], [], [MISSING([libiberty], [libiberty-dev])])
AC_SEARCH_LIBS([pthread_create], [pthread], [], [MISSING([pthreads], [libc6-dev])])
PKG_CHECK_MODULES([PCRE2], [libpcre2-8], [], [MISSING([PCRE2], [libpcre2-dev])])
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.14], [], [MISSING([Jansson], [libjansson-dev])])
PKG_CHECK_MODULES([ZLIB], [zlib], [], [MISSING([zlib], [zlib1g-dev])])
PKG_CHECK_MODULES([UTF8PROC], [libutf8proc], [], [MISSING([utf8proc], [libutf8proc-dev])])
AC_ARG_WITH([libdw],
    [AS_HELP_STRING([--without-libdw], [record no inlined frames, as where there is no elfutils])])
AS_IF([test "$with_libdw" != no], [
    PKG_CHECK_MODULES([LIBDW], [libdw libelf], [], [MISSING([libdw], [libdw-dev])])
    LIBDW_STATIC_LIBS=$($PKG_CONFIG --static --libs libdw libelf)
    AC_DEFINE([HAVE_LIBDW], [1], [Define if record reads inlined frames.])])
AC_SUBST([LIBDW_STATIC_LIBS])

# "make check" tests the static binary where one can be made, which it cannot under a sanitizer.
AC_MSG_CHECKING([whether the libraries link statically])
own_libs=$LIBS
LIBS="-static $LIBDW_STATIC_LIBS $PCRE2_LIBS $JANSSON_LIBS $ZLIB_LIBS $UTF8PROC_LIBS -lm $LIBS"
AC_RUN_IFELSE([AC_LANG_PROGRAM], [links_statically=yes], [links_statically=no], [links_statically=no])
LIBS=$own_libs
AC_MSG_RESULT([$links_statically])
AM_CONDITIONAL([LINKS_STATICALLY], [test "$links_statically" = yes])

# Only the tests need libcheck.
PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no
    AC_MSG_WARN([libcheck is missing; for "make check", install the Debian package check])])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT

# The word is one of configure's cached answers, so an answer that is wrongly reused shows.
AC_DEFUN([TOY_CHECK_WORD], [
  AC_CACHE_CHECK([for a word], [ac_cv_toy_word], [ac_cv_toy_word=old-m4])
  AC_DEFINE_UNQUOTED([TOY_M4_WORD], ["$ac_cv_toy_word"], [The word that configure found.])
])

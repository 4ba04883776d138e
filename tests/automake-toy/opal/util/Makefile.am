noinst_LTLIBRARIES = libopalutil.la
libopalutil_la_SOURCES = source_word.c spare.c

#!/usr/bin/env perl
die "This tree came from a release.\n" if system("grep -q '^repo_rev=.' VERSION") == 0;
exec "autoconf";

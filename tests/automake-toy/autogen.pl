#!/usr/bin/env perl
exec "autoreconf", "--force", "--install" or die "autoreconf: $!\n";

# Read after an automake Makefile. It makes the directory's generated headers and sources, and has LIBTOOL write down
# each compile in place of running it.
ompiup_canonical = $(subst +,_,$(subst -,_,$(subst .,_,$(subst /,_,$(1)))))
ompiup_objects = $(foreach library,$(LTLIBRARIES),$($(call ompiup_canonical,$(library))_OBJECTS))
LIBTOOL = >>.ompiup-compiles printf '%s\0' --ompiup-next $(top_builddir)/libtool

.DELETE_ON_ERROR:
.PHONY: ompiup-subdirs ompiup-headers ompiup-objects
ompiup-subdirs: ; @echo $(SUBDIRS) >.ompiup-subdirs
ompiup-headers: $(BUILT_SOURCES) $(filter %.h,$(HEADERS))
ompiup-objects: $(ompiup_objects)

#include "toy_config.h"

const char* toy_version(void) { return OMPI_VERSION; }

const char* toy_revision(void) { return OMPI_REPO_REV; }

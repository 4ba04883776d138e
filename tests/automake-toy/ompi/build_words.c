#include "toy_config.h"

const char* toy_makefile_word(void) { return TOY_MAKEFILE_WORD; }

const char* toy_m4_word(void) { return TOY_M4_WORD; }

#define TOY_HEADER_WORD "old-header"

const char* toy_source_word(void);
const char* toy_makefile_word(void);
const char* toy_m4_word(void);
const char* toy_version(void);
const char* toy_revision(void);

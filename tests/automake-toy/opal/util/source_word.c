const char* toy_source_word(void) { return "old-source"; }

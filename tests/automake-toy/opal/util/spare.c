/* Nothing needs this file, so a test can delete it. */
int toy_spare = 1;

#include "mpi.h"

#include <stdio.h>

void mca_btl_self_describe(void) {
  printf("mca:btl:self:version:\"component:%s\"\n", toy_version());
  printf("toy:header:%s\n", TOY_HEADER_WORD);
}

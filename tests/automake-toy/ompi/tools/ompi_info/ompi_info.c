#include "mpi.h"
#include "toy_config.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  const char* moved_to = getenv("OPAL_PREFIX");
  char path[4096];
  snprintf(path, sizeof path, "%s/lib/openmpi/mca_btl_self.so", moved_to != NULL ? moved_to : OMPI_CONFIGURE_PREFIX);
  void* plugin = dlopen(path, RTLD_NOW);
  if (plugin == NULL) {
    fprintf(stderr, "%s\n", dlerror());
    return 1;
  }
  void (*describe)(void) = (void (*)(void))dlsym(plugin, "mca_btl_self_describe");

  printf("ompi:version:full:%s\n", toy_version());
  printf("toy:source:%s\n", toy_source_word());
  describe();
  printf("toy:makefile:%s\n", toy_makefile_word());
  printf("toy:m4:%s\n", toy_m4_word());
  printf("toy:revision:%s\n", toy_revision());
  printf("toy:spare:%s\n", dlsym(plugin, "toy_spare") != NULL ? "with-spare" : "without-spare");
  return 0;
}

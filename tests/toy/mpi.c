/* As much of MPI as the checks use. Messages are files. */
#include "mpi.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

static int my_rank, world_size = 1;

/* TOY_NODE_FAULT plants one when it runs, and only in jobs under Slurm. */
static int faulty(const char* fault) {
  const char* on_nodes = getenv("SLURM_JOB_ID") == NULL ? NULL : getenv("TOY_NODE_FAULT");
  return strcmp(FAULT, fault) == 0 || (on_nodes != NULL && strcmp(on_nodes, fault) == 0);
}

static void join_slurm_step(void) {
  char mail[4096];
  sprintf(mail, "%s/mail-%s.%s", getenv("TOY_POST"), getenv("SLURM_JOB_ID"), getenv("SLURM_STEP_ID"));
  mkdir(mail, 0700);
  setenv("TOY_MAIL", mail, 1);
  my_rank = atoi(getenv("SLURM_PROCID"));
  world_size = atoi(getenv("SLURM_NTASKS"));
}

/* A pointer, as in Open MPI's table of its directories. */
const char* toy_prefix = PREFIX;

int MPI_Init(int* argc, char*** argv) {
  char plugin[4096];
  const char* top = getenv("OPAL_PREFIX");
  sprintf(plugin, "%s/lib/openmpi/mca_btl_self.so", top != NULL && !faulty("live-plugin") ? top : toy_prefix);
  if (dlopen(plugin, RTLD_NOW) == NULL) {
    fprintf(stderr, "%s\n", dlerror());
    exit(1);
  }
  if (getenv("TOY_RANK") != NULL && !faulty("singleton")) {
    my_rank = atoi(getenv("TOY_RANK"));
    world_size = atoi(getenv("TOY_SIZE"));
  } else if (getenv("TOY_STEP") != NULL || (getenv("PMIX_RANK") != NULL && !faulty("no-pmi"))) {
    join_slurm_step();
  }
  if (getenv("OMPI_MCA_pml_base_verbose") != NULL) {
    fprintf(stderr, "[toy] select: component %s selected\n", faulty("mixed-pml") && my_rank == 3 ? "cm" : "ob1");
  }
  return 0;
}

double MPI_Wtime(void) {
  struct timeval now;
  gettimeofday(&now, NULL);
  return now.tv_sec + now.tv_usec / 1e6;
}

int MPI_Finalize(void) { return 0; }
void mpi_init_(int* error) { *error = 0; }
void mpi_finalize_(int* error) { *error = 0; }
int MPI_Comm_rank(int world, int* rank) { return *rank = my_rank, 0; }
int MPI_Comm_split_type(int world, int type, int key, int info, MPI_Comm* part) { return *part = type, 0; }

int MPI_Comm_size(int world, int* size) {
  *size = world == MPI_COMM_WORLD ? world_size : (world_size == 1 || faulty("no-sharing") ? 1 : 2);
  return 0;
}

int MPI_Send(void* data, int count, int type, int to, int tag, int world) {
  char draft[4096], letter[4096];
  if (type == MPI_BYTE && faulty("no-bulk")) {
    sleep(1);
    exit(1);
  }
  sprintf(draft, "%s/draft-%d", getenv("TOY_MAIL"), my_rank);
  sprintf(letter, "%s/%d-%d-%d", getenv("TOY_MAIL"), my_rank, to, tag);
  FILE* file = fopen(draft, "w");
  fwrite(data, type, count, file);
  fclose(file);
  return rename(draft, letter);
}

int MPI_Recv(void* data, int count, int type, int from, int tag, int world, MPI_Status* status) {
  char letter[4096];
  FILE* file;
  sprintf(letter, "%s/%d-%d-%d", getenv("TOY_MAIL"), from, my_rank, tag);
  while ((file = fopen(letter, "r")) == NULL) {
    usleep(1000);
  }
  fread(data, type, count, file);
  fclose(file);
  *(int*)data += tag == 0 && faulty("ring");
  return unlink(letter);
}

int MPI_Reduce_scatter(void* all, void* mine, int* counts, int type, int operation, int world) {
  int share = counts[0], *sum = mine, *part = malloc(sizeof(int) * share);
  if (faulty("hang")) {
    sleep(600);
  }
  if (world_size == 1) {
    return memcpy(mine, all, sizeof(int) * share), 0;
  }
  for (int to = 0; to < world_size; ++to) {
    MPI_Send((int*)all + to * share, share, type, to, 1, world);
  }
  memset(mine, 0, sizeof(int) * share);
  for (int from = 0; from < world_size; ++from) {
    MPI_Recv(part, share, type, from, 1, world, NULL);
    for (int i = 0; i < share; ++i) {
      sum[i] += part[i];
    }
  }
  sum[share - 1] += faulty("sum") && my_rank == 2;
  return 0;
}

/* Only the least or the greatest of one unsigned long. */
int MPI_Allreduce(void* mine, void* result, int count, int type, int operation, int world) {
  unsigned long *best = result, next;
  *best = *(unsigned long*)mine;
  for (int to = 0; to < world_size; ++to) {
    MPI_Send(mine, count, type, to, 3 + operation, world);
  }
  for (int from = 0; from < world_size; ++from) {
    MPI_Recv(&next, count, type, from, 3 + operation, world, NULL);
    int is_less = faulty("signed") ? (long)next < (long)*best : next < *best;
    if (is_less == (operation == MPI_MIN)) {
      *best = next;
    }
  }
  return 0;
}

/* The job that checks an install. Usage: check DIRECTORY|- [ring] [reduce-scatter] [reductions] [shared-memory] [speed]
 * Each rank answers in a file of its own, so that nothing depends on how the launcher forwards output. Across nodes,
 * where it may have nowhere to write, it prints its answers, each after its host and process.
 * It is C89 and MPI-1, to suit every release and compiler. */
#define _GNU_SOURCE
#include <limits.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

static FILE *answers;
static char mark[400] = "@";
static int rank, size;
static struct utsname host;

static void list_libraries(long pid) {
  char line[4400];
  FILE *maps;
  sprintf(line, "/proc/%ld/maps", pid);
  if ((maps = fopen(line, "r")) != NULL) {
    while (fgets(line, sizeof line, maps) != NULL) {
      if (answers != stdout) {
        fputs(line, answers);
      } else if (strstr(line, " r-xp ") != NULL && strstr(line, ".so") != NULL && strchr(line, '/') != NULL) {
        fprintf(answers, "%slibrary %s", mark, strchr(line, '/'));
      }
    }
    fclose(maps);
  }
}

/* Each rank adds its number, counted from 1, to the token that it passes on. */
static void ring(void) {
  int token = 1;
  int ranks_before = rank == 0 ? size : rank;
  int expected = ranks_before * (ranks_before + 1) / 2;
  MPI_Status status;
  if (rank == 0 && size > 1) {
    MPI_Send(&token, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
  }
  if (size > 1) {
    MPI_Recv(&token, 1, MPI_INT, ranks_before - 1, 0, MPI_COMM_WORLD, &status);
  }
  if (token == expected) {
    fprintf(answers, "%sring ok\n", mark);
  } else {
    fprintf(answers, "%sring the token %d instead of %d\n", mark, token, expected);
  }
  if (rank != 0) {
    token += rank + 1;
    MPI_Send(&token, 1, MPI_INT, (rank + 1) % size, 0, MPI_COMM_WORLD);
  }
}

static void reduce_scatter(void) {
  int share = 4 * 1024 * 1024 / (int)sizeof(int) / size;
  int *all = malloc(sizeof(int) * share * size);
  int *mine = calloc(share, sizeof(int));
  int *counts = malloc(sizeof(int) * size);
  int i;
  for (i = 0; i < size; ++i) {
    counts[i] = share;
  }
  for (i = 0; i < share * size; ++i) {
    all[i] = i % 10007 + rank;
  }
  MPI_Reduce_scatter(all, mine, counts, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  for (i = 0; i < share; ++i) {
    int expected = (rank * share + i) % 10007 * size + size * (size - 1) / 2;
    if (mine[i] != expected) {
      fprintf(answers, "%sreduce-scatter %d instead of %d in element %d\n", mark, mine[i], expected, i);
      return;
    }
  }
  fprintf(answers, "%sreduce-scatter ok\n", mark);
}

/* The last rank's value has its top bit set, and so is the least if it is taken for signed. */
static void reductions(void) {
#ifdef MPI_UNSIGNED_LONG
  unsigned long mine = rank == size - 1 ? ULONG_MAX : (unsigned long)rank + 1;
  unsigned long least = 0, greatest = 0;
  MPI_Allreduce(&mine, &least, 1, MPI_UNSIGNED_LONG, MPI_MIN, MPI_COMM_WORLD);
  MPI_Allreduce(&mine, &greatest, 1, MPI_UNSIGNED_LONG, MPI_MAX, MPI_COMM_WORLD);
  if (greatest == ULONG_MAX && (least == 1 || size == 1)) {
    fprintf(answers, "%sreductions ok\n", mark);
  } else {
    fprintf(answers, "%sreductions %lu and %lu as MPI_MIN and MPI_MAX of unsigned long, instead of 1 and %lu\n", mark,
            least, greatest, ULONG_MAX);
  }
#else
  fprintf(answers, "%sreductions unknown\n", mark);
#endif
}

static void shared_memory(void) {
#if MPI_VERSION >= 3
  MPI_Comm neighbours;
  int count;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &neighbours);
  MPI_Comm_size(neighbours, &count);
  fprintf(answers, "%sshared-memory %d sharing its memory\n", mark, count);
#else
  fprintf(answers, "%sshared-memory unknown\n", mark);
#endif
}

#include "check_speed.h"

int main(int argc, char **argv) {
  char path[4400];
  int i;
  if (strcmp(argv[1], "-") == 0 && uname(&host) == 0) {
    answers = stdout;
    setvbuf(answers, NULL, _IOLBF, 0);
    sprintf(mark, "@@ %.300s %ld ", host.nodename, (long)getpid());
    fprintf(answers, "%sstarted ok\n", mark);
  }
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  sprintf(path, "%.4000s/rank.%d.%ld", argv[1], rank, (long)getpid());
  if (answers == NULL && (answers = fopen(path, "w")) == NULL) {
    perror(path);
    return 1;
  }
  if (answers != stdout) {
    setvbuf(answers, NULL, _IOLBF, 0);
  }
  fprintf(answers, "%sworld-size a world of %d\n", mark, size);
  if (answers != stdout) {
    list_libraries((long)getpid());
    list_libraries((long)getppid());
  }
  for (i = 2; i < argc; ++i) {
    if (strcmp(argv[i], "ring") == 0) {
      ring();
    } else if (strcmp(argv[i], "reductions") == 0) {
      reductions();
    } else if (strcmp(argv[i], "shared-memory") == 0) {
      shared_memory();
    } else if (strcmp(argv[i], "speed") == 0) {
      speed();
    } else {
      reduce_scatter();
    }
  }
  list_libraries((long)getpid()); /* some plug-ins are loaded only when first used */
  fprintf(answers, "%sdone ok\n", mark);
  fflush(answers);
  MPI_Finalize();
  return 0;
}

/* The job that checks an install. Usage: check DIRECTORY [ring] [reduce-scatter] [speed]
 * Each rank answers in a file of its own, so that nothing depends on how the launcher forwards output.
 * It is C89 and MPI-1, to suit every release and compiler. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static FILE *answers;
static int rank, size;

static void copy_maps(long pid) {
  char line[4400];
  FILE *maps;
  sprintf(line, "/proc/%ld/maps", pid);
  if ((maps = fopen(line, "r")) != NULL) {
    while (fgets(line, sizeof line, maps) != NULL) {
      fputs(line, answers);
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
    fputs("@ring ok\n", answers);
  } else {
    fprintf(answers, "@ring the token %d instead of %d\n", token, expected);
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
    all[i] = i + rank;
  }
  MPI_Reduce_scatter(all, mine, counts, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  for (i = 0; i < share; ++i) {
    int expected = (rank * share + i) * size + size * (size - 1) / 2;
    if (mine[i] != expected) {
      fprintf(answers, "@reduce-scatter %d instead of %d in element %d\n", mine[i], expected, i);
      return;
    }
  }
  fputs("@reduce-scatter ok\n", answers);
}

/* The seconds that a message of `bytes` takes from the first rank to the last. */
static double one_way_time(char *buffer, int bytes, int trips) {
  int peer = size - 1 - rank;
  int i;
  double start = 0;
  MPI_Status status;
  for (i = -2; i < trips; ++i) { /* the first trips make the connection */
    start = i == 0 ? MPI_Wtime() : start;
    if (rank == 0) {
      MPI_Send(buffer, bytes, MPI_BYTE, peer, 1, MPI_COMM_WORLD);
    }
    MPI_Recv(buffer, bytes, MPI_BYTE, peer, 1, MPI_COMM_WORLD, &status);
    if (rank != 0) {
      MPI_Send(buffer, bytes, MPI_BYTE, peer, 1, MPI_COMM_WORLD);
    }
  }
  return (MPI_Wtime() - start) / trips / 2;
}

/* Microseconds and megabytes a second. */
static void speed(void) {
  int bytes = 1024 * 1024;
  char *buffer = calloc(bytes, 1);
  if (size > 1 && (rank == 0 || rank == size - 1)) {
    double latency = one_way_time(buffer, 1, 1000);
    double transfer = one_way_time(buffer, bytes, 50);
    if (rank == 0) {
      fprintf(answers, "@speed %.3f %.0f\n", latency * 1e6, bytes / transfer / 1e6);
    }
  }
  free(buffer);
}

int main(int argc, char **argv) {
  char path[4400];
  int i;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  sprintf(path, "%.4000s/rank.%d.%ld", argv[1], rank, (long)getpid());
  if ((answers = fopen(path, "w")) == NULL) {
    perror(path);
    return 1;
  }
  setvbuf(answers, NULL, _IOLBF, 0);
  fprintf(answers, "@world-size a world of %d\n", size);
  copy_maps((long)getpid());
  copy_maps((long)getppid());
  for (i = 2; i < argc; ++i) {
    if (strcmp(argv[i], "ring") == 0) {
      ring();
    } else if (strcmp(argv[i], "speed") == 0) {
      speed();
    } else {
      reduce_scatter();
    }
  }
  copy_maps((long)getpid()); /* some plug-ins are loaded only when first used */
  fputs("@done ok\n", answers);
  fclose(answers);
  MPI_Finalize();
  return 0;
}

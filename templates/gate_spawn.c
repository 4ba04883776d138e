/* The ranks start as many children, and each has its child send a message back with the child's own mark on it. */
#include "gate.h"

#define COUNT 1000

void serve_parents(MPI_Comm parents) {
  int message[COUNT], i;
  MPI_Recv(message, COUNT, MPI_INT, rank, 0, parents, MPI_STATUS_IGNORE);
  for (i = 0; i < COUNT; ++i) {
    message[i] += size;
  }
  MPI_Send(message, COUNT, MPI_INT, rank, 0, parents);
  MPI_Comm_disconnect(&parents);
}

void gate_spawn(void) {
  char *arguments[] = {"child", NULL};
  int message[COUNT], children_count;
  MPI_Comm children;
  if (!begin("MPI_Comm_spawn")) {
    return;
  }
  MPI_Comm_spawn(program, arguments, size, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &children, MPI_ERRCODES_IGNORE);
  MPI_Comm_remote_size(children, &children_count);
  expect(children_count, size, "MPI_Comm_remote_size");
  fill(message, COUNT, rank, 0);
  MPI_Sendrecv_replace(message, COUNT, MPI_INT, rank, 0, rank, 0, children, MPI_STATUS_IGNORE);
  expect_filled(message, COUNT, rank, size, "a spawned rank");
  MPI_Comm_disconnect(&children);
}

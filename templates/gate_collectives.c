/* The common collectives: plain, in place and non-blocking, with small and large messages. */
#include "gate.h"

enum style { plain, in_place, non_blocking };

static enum style style;
static int count;       /* of integers for each rank */
static int *sent, *got; /* each has room for `count` of every rank */
static int *counts, *offsets;
static int root;
static char what[200];

/* Calls a collective on all ranks, in the style of the case. */
#define CALL(blocking, immediate, ...)                                                                                 \
  do {                                                                                                                 \
    MPI_Request request;                                                                                               \
    if (style == non_blocking) {                                                                                       \
      immediate(__VA_ARGS__, MPI_COMM_WORLD, &request);                                                                \
      MPI_Wait(&request, MPI_STATUS_IGNORE);                                                                           \
    } else {                                                                                                           \
      blocking(__VA_ARGS__, MPI_COMM_WORLD);                                                                           \
    }                                                                                                                  \
  } while (0)

/* Makes this rank's input, and returns the argument that names it. In place, the input goes into `place`. */
static void *input(int length, int *place, int may_be_in_place) {
  if (style == in_place && may_be_in_place) {
    fill(place, length, rank, 0);
    return MPI_IN_PLACE;
  }
  fill(sent, length, rank, 0);
  return sent;
}

static void expect_sums(int owners, int first_index) {
  int i, owner, sum;
  for (i = 0; i < count; ++i) {
    for (sum = owner = 0; owner < owners; ++owner) {
      sum += value_of(owner, first_index + i);
    }
    expect(got[i], sum, what);
  }
}

static void expect_from_each(int first_index) {
  int owner;
  for (owner = 0; owner < size; ++owner) {
    expect_filled(got + owner * count, count, owner, first_index, what);
  }
}

static void bcast(void) {
  fill(got, count, rank, 0);
  CALL(MPI_Bcast, MPI_Ibcast, got, count, MPI_INT, root);
  expect_filled(got, count, root, 0, what);
}

static void reduce(void) {
  void *from = input(count, got, rank == root);
  CALL(MPI_Reduce, MPI_Ireduce, from, got, count, MPI_INT, MPI_SUM, root);
  if (rank == root) {
    expect_sums(size, 0);
  }
}

static void allreduce(void) {
  void *from = input(count, got, 1);
  CALL(MPI_Allreduce, MPI_Iallreduce, from, got, count, MPI_INT, MPI_SUM);
  expect_sums(size, 0);
}

static void scan(void) {
  void *from = input(count, got, 1);
  CALL(MPI_Scan, MPI_Iscan, from, got, count, MPI_INT, MPI_SUM);
  expect_sums(rank + 1, 0);
}

static void reduce_scatter(void) {
  void *from = input(count * size, got, 1);
  CALL(MPI_Reduce_scatter, MPI_Ireduce_scatter, from, got, counts, MPI_INT, MPI_SUM);
  expect_sums(size, rank * count);
}

static void gather(void) {
  void *from = input(count, got + rank * count, rank == root);
  CALL(MPI_Gather, MPI_Igather, from, count, MPI_INT, got, count, MPI_INT, root);
  if (rank == root) {
    expect_from_each(0);
  }
}

static void scatter(void) {
  int stays = style == in_place && rank == root;
  fill(sent, count * size, rank, 0);
  CALL(MPI_Scatter, MPI_Iscatter, sent, count, MPI_INT, stays ? MPI_IN_PLACE : got, count, MPI_INT, root);
  expect_filled(stays ? sent + rank * count : got, count, root, rank * count, what);
}

static void allgather(void) {
  void *from = input(count, got + rank * count, 1);
  CALL(MPI_Allgather, MPI_Iallgather, from, count, MPI_INT, got, count, MPI_INT);
  expect_from_each(0);
}

static void allgatherv(void) {
  void *from = input(count, got + rank * count, 1);
  CALL(MPI_Allgatherv, MPI_Iallgatherv, from, count, MPI_INT, got, counts, offsets, MPI_INT);
  expect_from_each(0);
}

static void alltoall(void) {
  void *from = input(count * size, got, 1);
  CALL(MPI_Alltoall, MPI_Ialltoall, from, count, MPI_INT, got, count, MPI_INT);
  expect_from_each(rank * count);
}

static void alltoallv(void) {
  void *from = input(count * size, got, 1);
  CALL(MPI_Alltoallv, MPI_Ialltoallv, from, counts, offsets, MPI_INT, got, counts, offsets, MPI_INT);
  expect_from_each(rank * count);
}

static void run_case(const char *name, void (*collective)(void)) {
  /* Shared memory sends up to 4 kB eagerly, UCX about 8 kB, and TCP 64 kB. */
  static const int sizes[] = {7, 3001, 40009};
  int i, owner;
  if (!begin(name)) {
    return;
  }
  for (i = 0; i < 3; ++i) {
    count = sizes[i];
    root = (i + 1) % size;
    sent = new_buffer(count * size);
    got = new_buffer(count * size);
    for (owner = 0; owner < size; ++owner) {
      counts[owner] = count;
      offsets[owner] = owner * count;
    }
    sprintf(what, "%s with %d integers", name, count);
    collective();
    free(sent);
    free(got);
  }
}

void gate_collectives(void) {
  static const struct {
    const char *name;
    void (*run)(void);
  } collectives[] = {{"MPI_Bcast", bcast},
                     {"MPI_Reduce", reduce},
                     {"MPI_Allreduce", allreduce},
                     {"MPI_Scan", scan},
                     {"MPI_Reduce_scatter", reduce_scatter},
                     {"MPI_Gather", gather},
                     {"MPI_Scatter", scatter},
                     {"MPI_Allgather", allgather},
                     {"MPI_Allgatherv", allgatherv},
                     {"MPI_Alltoall", alltoall},
                     {"MPI_Alltoallv", alltoallv}};
  static const char *const style_names[] = {"", "in-place ", "non-blocking "};
  char name[100];
  size_t i;
  counts = new_buffer(size);
  offsets = new_buffer(size);
  for (i = 0; i < sizeof collectives / sizeof *collectives; ++i) {
    for (style = plain; style <= non_blocking; ++style) {
      if (style != in_place || collectives[i].run != bcast) {
        sprintf(name, "%s%s", style_names[style], collectives[i].name);
        run_case(name, collectives[i].run);
      }
    }
  }
}

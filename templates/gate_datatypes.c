/* Derived datatypes. Each must move the integers that it names, and touch none of those in its gaps. */
#include "gate.h"

#include <stddef.h>

/* Every type picks from a grid of ROWS rows of `columns` integers. */
#define ROWS 6
static int columns;

static int in_vector(int row, int column) { return row >= 0 && column < columns / 2; }
static int in_indexed(int row, int column) { return row % 2 == 1 && column >= row; }
static int in_subarray(int row, int column) { return row >= 2 && row < 5 && column >= 1 && column < columns - 2; }
static int in_resized(int row, int column) { return (row * columns + column) % 3 == 0; }

static MPI_Datatype vector(void) {
  MPI_Datatype type;
  MPI_Type_vector(ROWS, columns / 2, columns, MPI_INT, &type);
  return type;
}

static MPI_Datatype indexed(void) {
  int lengths[ROWS / 2], starts[ROWS / 2], row;
  MPI_Datatype type;
  for (row = 1; row < ROWS; row += 2) {
    lengths[row / 2] = columns - row;
    starts[row / 2] = row * columns + row;
  }
  MPI_Type_indexed(ROWS / 2, lengths, starts, MPI_INT, &type);
  return type;
}

static MPI_Datatype subarray(void) {
  int whole[2] = {ROWS, 0}, part[2] = {3, 0}, start[2] = {2, 1};
  MPI_Datatype type;
  whole[1] = columns;
  part[1] = columns - 3;
  MPI_Type_create_subarray(2, whole, part, start, MPI_ORDER_C, MPI_INT, &type);
  return type;
}

static MPI_Datatype resized(void) {
  MPI_Datatype padded, type;
  MPI_Type_create_resized(MPI_INT, 0, 3 * sizeof(int), &padded);
  MPI_Type_contiguous(ROWS * columns / 3, padded, &type);
  MPI_Type_free(&padded);
  return type;
}

static void expect_grid(int *grid, int (*is_picked)(int, int), int owner, const char *what) {
  int i;
  for (i = 0; i < ROWS * columns; ++i) {
    expect(grid[i], is_picked(i / columns, i % columns) ? value_of(owner, i) : -1, what);
  }
  free(grid);
}

static void move_grid(const char *name, MPI_Datatype (*make)(void), int (*is_picked)(int, int)) {
  int cells = ROWS * columns;
  int *mine = new_buffer(cells), *dense = new_buffer(cells), *grid;
  int i, picked = 0, position = 0;
  MPI_Datatype type = make();
  MPI_Type_commit(&type);
  fill(mine, cells, rank, 0);

  /* Receiving plain integers shows a fault that packing and unpacking would share. */
  MPI_Sendrecv(mine, 1, type, next, 0, dense, cells, MPI_INT, previous, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  for (i = 0; i < cells; ++i) {
    if (is_picked(i / columns, i % columns)) {
      expect(dense[picked++], value_of(previous, i), name);
    }
  }
  grid = new_buffer(cells);
  MPI_Sendrecv(dense, picked, MPI_INT, previous, 1, grid, 1, type, next, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  expect_grid(grid, is_picked, rank, name);

  grid = new_buffer(cells);
  MPI_Pack(mine, 1, type, dense, cells * sizeof(int), &position, MPI_COMM_WORLD);
  position = 0;
  MPI_Unpack(dense, cells * sizeof(int), &position, grid, 1, type, MPI_COMM_WORLD);
  expect_grid(grid, is_picked, rank, name);

  grid = new_buffer(cells);
  MPI_Bcast(rank == 0 ? mine : grid, 1, type, 0, MPI_COMM_WORLD);
  if (rank != 0) {
    expect_grid(grid, is_picked, 0, name);
  }
  MPI_Type_free(&type);
  free(mine);
  free(dense);
}

static void run_case(const char *name, MPI_Datatype (*make)(void), int (*is_picked)(int, int)) {
  if (begin(name)) {
    columns = 9;
    move_grid(name, make, is_picked);
    columns = 12003; /* beyond every eager limit */
    move_grid(name, make, is_picked);
  }
}

struct particle {
  char kind;
  double mass;
  short unsent;
  int number;
};

static void structures(void) {
  enum { count = 5000 };
  struct particle *mine = calloc(count, sizeof *mine), *got = calloc(count, sizeof *got);
  int lengths[] = {1, 1, 1}, i;
  MPI_Aint offsets[] = {offsetof(struct particle, kind), offsetof(struct particle, mass),
                        offsetof(struct particle, number)};
  MPI_Datatype members[3], fields, type;
  members[0] = MPI_CHAR;
  members[1] = MPI_DOUBLE;
  members[2] = MPI_INT;
  MPI_Type_create_struct(3, lengths, offsets, members, &fields);
  MPI_Type_create_resized(fields, 0, sizeof *mine, &type);
  MPI_Type_commit(&type);
  for (i = 0; i < count; ++i) {
    mine[i].kind = (char)('a' + i % 26);
    mine[i].mass = i + 0.5;
    mine[i].unsent = 1;
    mine[i].number = value_of(rank, i);
  }
  MPI_Sendrecv(mine, count, type, next, 2, got, count, type, previous, 2, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  for (i = 0; i < count; ++i) {
    if (got[i].kind != mine[i].kind || got[i].mass != mine[i].mass || got[i].unsent != 0 ||
        got[i].number != value_of(previous, i)) {
      wrong("a damaged element %d from MPI_Type_create_struct", i);
    }
  }
  MPI_Type_free(&fields);
  MPI_Type_free(&type);
}

void gate_datatypes(void) {
  run_case("MPI_Type_vector", vector, in_vector);
  run_case("MPI_Type_indexed", indexed, in_indexed);
  run_case("MPI_Type_create_subarray", subarray, in_subarray);
  run_case("MPI_Type_create_resized", resized, in_resized);
  if (begin("MPI_Type_create_struct")) {
    structures();
  }
}

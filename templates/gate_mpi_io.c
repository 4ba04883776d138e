/* MPI-IO. What it wrote is also read with stdio, so that a fault in writing cannot hide behind one in reading. */
#include "gate.h"

/* The file is STRIPES stripes. Each holds a run of RUN integers for each rank, and then one that nobody writes. */
#define STRIPES 40
#define RUN 25
#define STRIPE ((size + 1) * RUN)
#define MINE (STRIPES * RUN)
#define UNTOUCHED 77

static char path[4400];

static void make_file(void) {
  int untouched = UNTOUCHED, i;
  FILE *file = fopen(path, "wb");
  for (i = 0; i < STRIPES * STRIPE; ++i) {
    fwrite(&untouched, sizeof untouched, 1, file);
  }
  fclose(file);
}

static void expect_file(const char *what) {
  int *content = new_buffer(STRIPES * STRIPE + 1), i, owner;
  FILE *file = fopen(path, "rb");
  expect((int)fread(content, sizeof(int), STRIPES * STRIPE + 1, file), STRIPES * STRIPE, "the length of the file");
  fclose(file);
  for (i = 0; i < STRIPES * STRIPE; ++i) {
    owner = i % STRIPE / RUN;
    expect(content[i], owner == size ? UNTOUCHED : value_of(owner, i / STRIPE * RUN + i % RUN), what);
  }
  free(content);
}

static MPI_File open_with_view(int mode) {
  MPI_Datatype runs;
  MPI_File file;
  MPI_File_open(MPI_COMM_WORLD, path, mode, MPI_INFO_NULL, &file);
  MPI_Type_vector(STRIPES, RUN, STRIPE, MPI_INT, &runs);
  MPI_Type_commit(&runs);
  MPI_File_set_view(file, (MPI_Offset)sizeof(int) * RUN * rank, MPI_INT, runs, "native", MPI_INFO_NULL);
  MPI_Type_free(&runs);
  return file;
}

typedef int write_call(MPI_File, const void *, int, MPI_Datatype, MPI_Status *);
typedef int read_call(MPI_File, void *, int, MPI_Datatype, MPI_Status *);

static void through_view(const char *name, write_call *write_file, read_call *read_file) {
  int *mine = new_buffer(MINE), *got = new_buffer(MINE);
  MPI_File file;
  MPI_Status status;
  if (!begin(name)) {
    return;
  }
  if (rank == 0) {
    make_file();
  }
  MPI_Barrier(MPI_COMM_WORLD);
  fill(mine, MINE, rank, 0);
  file = open_with_view(MPI_MODE_RDWR);
  write_file(file, mine, MINE, MPI_INT, &status);
  MPI_File_close(&file);
  MPI_Barrier(MPI_COMM_WORLD);
  expect_file(name);
  file = open_with_view(MPI_MODE_RDONLY);
  read_file(file, got, MINE, MPI_INT, &status);
  MPI_File_close(&file);
  expect_filled(got, MINE, rank, 0, "a read through a view");
  MPI_Barrier(MPI_COMM_WORLD);
}

static void at_offsets(void) {
  int *mine = new_buffer(MINE), *got = new_buffer(MINE);
  MPI_Offset block = sizeof(int) * MINE, length;
  MPI_File file;
  MPI_Status status;
  fill(mine, MINE, rank, 0);
  MPI_File_open(MPI_COMM_WORLD, path, MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
  MPI_File_write_at(file, block * rank, mine, MINE, MPI_INT, &status);
  MPI_File_sync(file);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_File_sync(file);
  MPI_File_get_size(file, &length);
  expect((int)length, (int)block * size, "MPI_File_get_size");
  MPI_File_read_at_all(file, block * next, got, MINE, MPI_INT, &status);
  expect_filled(got, MINE, next, 0, "MPI_File_write_at");
  MPI_File_close(&file);
  MPI_Barrier(MPI_COMM_WORLD);
}

void gate_mpi_io(void) {
  sprintf(path, "%.4000s/data", directory);
  /* By default a file's errors are only returned. */
  MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
  if (begin("MPI_File_write_at")) {
    at_offsets();
  }
  through_view("MPI_File_write_all", MPI_File_write_all, MPI_File_read_all);
  through_view("MPI_File_write", MPI_File_write, MPI_File_read);
}

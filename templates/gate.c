/* Runs parts of the gate. Usage: gate DIRECTORY [-PART/CASE]... PART...
 * A name after `-` is left out. Each rank answers in a file of its own, as in check.c. */
#include "gate.h"

#include <stdarg.h>
#include <unistd.h>

int rank, size, next, previous;
const char *program, *directory;

/* Only the parts that the tree can have are compiled in. */
static const struct {
  const char *name;
  void (*run)(void);
} parts[] = {
#ifdef GATE_reductions
    {"reductions", gate_reductions},
#endif
#ifdef GATE_collectives
    {"collectives", gate_collectives},
#endif
#ifdef GATE_datatypes
    {"datatypes", gate_datatypes},
#endif
#ifdef GATE_one_sided
    {"one-sided", gate_one_sided},
#endif
#ifdef GATE_mpi_io
    {"mpi-io", gate_mpi_io},
#endif
#ifdef GATE_threads
    {"threads", gate_threads},
#endif
#ifdef GATE_spawn
    {"spawn", gate_spawn},
#endif
    {NULL, NULL}};

static char **arguments;
static FILE *answers;
static const char *part;
static int has_failed;

static int is_given(const char *word) {
  char **each;
  for (each = arguments; *each != NULL; ++each) {
    if (strcmp(*each, word) == 0) {
      return 1;
    }
  }
  return 0;
}

int begin(const char *name) {
  char left_out[200];
  sprintf(left_out, "-%s/%s", part, name);
  if (is_given(left_out)) {
    return 0;
  }
  fprintf(answers, "@%s.begun %s\n", part, name);
  return 1;
}

void wrong(const char *format, ...) {
  va_list values;
  if (!has_failed) {
    has_failed = 1;
    fprintf(answers, "@%s ", part);
    va_start(values, format);
    vfprintf(answers, format, values);
    va_end(values);
    fputc('\n', answers);
  }
}

void expect(int found, int expected, const char *what) {
  if (found != expected) {
    wrong("%d instead of %d from %s", found, expected, what);
  }
}

int value_of(int owner, int index) { return (owner + 1) * 1000003 + index; }

int *new_buffer(int count) { return memset(malloc(sizeof(int) * count), 0xff, sizeof(int) * count); }

void fill(int *buffer, int count, int owner, int first_index) {
  int i;
  for (i = 0; i < count; ++i) {
    buffer[i] = value_of(owner, first_index + i);
  }
}

void expect_filled(const int *buffer, int count, int owner, int first_index, const char *what) {
  int i;
  for (i = 0; i < count; ++i) {
    expect(buffer[i], value_of(owner, first_index + i), what);
  }
}

int main(int argc, char **argv) {
  char path[4400];
  int i, provided;
  MPI_Comm parents;
  program = argv[0];
  directory = argv[1];
  arguments = argv + 2;
  /* The level of threads changes which components are chosen, so the other parts run without it. */
  if (is_given("threads")) {
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
  } else {
    MPI_Init(&argc, &argv);
  }
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  next = (rank + 1) % size;
  previous = (rank + size - 1) % size;
  MPI_Comm_get_parent(&parents);
#ifdef GATE_spawn
  if (parents != MPI_COMM_NULL) {
    serve_parents(parents);
    return MPI_Finalize();
  }
#endif
  sprintf(path, "%.4000s/rank.%d.%ld", directory, rank, (long)getpid());
  if ((answers = fopen(path, "w")) == NULL) {
    perror(path);
    return 1;
  }
  setvbuf(answers, NULL, _IOLBF, 0);
  for (i = 0; parts[i].name != NULL; ++i) {
    if (is_given(parts[i].name)) {
      part = parts[i].name;
      has_failed = 0;
      parts[i].run();
      if (!has_failed) {
        fprintf(answers, "@%s ok\n", part);
      }
      /* No rank may bring the job down in the next part before all have answered for this one. */
      MPI_Barrier(MPI_COMM_WORLD);
    }
  }
  fclose(answers);
  return MPI_Finalize();
}

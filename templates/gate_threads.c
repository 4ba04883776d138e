/* Threads that call MPI at the same time. */
#include "gate.h"

#include <pthread.h>

#define THREADS 3
#define ROUNDS 10

struct worker {
  pthread_t thread;
  int number;
  MPI_Comm communicator; /* its own, for collectives */
  int wrong_values;
};

static void *work(void *argument) {
  struct worker *worker = argument;
  int round, i, sum;
  for (round = 0; round < ROUNDS; ++round) {
    int count = round % 2 ? 20011 : 5;
    int first = worker->number * ROUNDS + round;
    int *mine = new_buffer(count), *got = new_buffer(count);
    fill(mine, count, rank, first);
    MPI_Sendrecv(mine, count, MPI_INT, next, worker->number, got, count, MPI_INT, previous, worker->number,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    for (i = 0; i < count; ++i) {
      worker->wrong_values += got[i] != value_of(previous, first + i);
    }
    MPI_Allreduce(&first, &sum, 1, MPI_INT, MPI_SUM, worker->communicator);
    worker->wrong_values += sum != first * size;
    free(mine);
    free(got);
  }
  return NULL;
}

static void work_side_by_side(void) {
  struct worker workers[THREADS];
  int i;
  for (i = 0; i < THREADS; ++i) {
    workers[i].number = i;
    workers[i].wrong_values = 0;
    MPI_Comm_dup(MPI_COMM_WORLD, &workers[i].communicator);
  }
  for (i = 0; i < THREADS; ++i) {
    if (pthread_create(&workers[i].thread, NULL, work, &workers[i]) != 0) {
      fputs("no thread could be started\n", stderr);
      MPI_Abort(MPI_COMM_WORLD, 1);
    }
  }
  for (i = 0; i < THREADS; ++i) {
    pthread_join(workers[i].thread, NULL);
    MPI_Comm_free(&workers[i].communicator);
    if (workers[i].wrong_values > 0) {
      wrong("%d wrong values in the messages of one thread", workers[i].wrong_values);
    }
  }
}

/* Some components serve windows only to a program without threads. Python's bindings always ask for threads. */
static void use_window(void) {
  int mine = value_of(rank, 0), exposed = -1;
  MPI_Win window;
  MPI_Win_create(&exposed, sizeof exposed, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
  MPI_Win_fence(0, window);
  MPI_Put(&mine, 1, MPI_INT, next, 0, 1, MPI_INT, window);
  MPI_Win_fence(0, window);
  expect(exposed, value_of(previous, 0), "MPI_Put");
  MPI_Win_free(&window);
}

void gate_threads(void) {
  int provided;
  MPI_Query_thread(&provided);
  if (provided != MPI_THREAD_MULTIPLE) {
    wrong("the level %d of threads, though it asked for MPI_THREAD_MULTIPLE", provided);
    return;
  }
  if (begin("calls from several threads")) {
    work_side_by_side();
  }
  if (begin("a window")) {
    use_window();
  }
}

/* Windows of each flavour, with each way to synchronize. */
#include "gate.h"

/* A window holds a large block, and after it a counter. */
#define BLOCK 20011
#define BYTES ((MPI_Aint)sizeof(int) * (BLOCK + 1))

static MPI_Win window;
static int *exposed;
static MPI_Aint *starts; /* of each rank's memory in the window; only a dynamic window has others than 0 */
static const char *flavour;

static const char *in_window(const char *call) {
  static char what[200];
  sprintf(what, "%s in a window from %s", call, flavour);
  return what;
}

static void with_fences(int *mine) {
  int *got = new_buffer(BLOCK);
  MPI_Win_fence(0, window);
  MPI_Put(mine, BLOCK, MPI_INT, next, starts[next], BLOCK, MPI_INT, window);
  MPI_Win_fence(0, window);
  expect_filled(exposed, BLOCK, previous, 0, in_window("MPI_Put"));
  MPI_Get(got, BLOCK, MPI_INT, next, starts[next], BLOCK, MPI_INT, window);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
  expect_filled(got, BLOCK, rank, 0, in_window("MPI_Get"));
  free(got);
}

/* Adds this rank's first values to those that it has put there. */
static void with_groups(int *mine) {
  MPI_Group all, origin, target;
  int i;
  MPI_Comm_group(MPI_COMM_WORLD, &all);
  MPI_Group_incl(all, 1, &previous, &origin);
  MPI_Group_incl(all, 1, &next, &target);
  MPI_Win_post(origin, 0, window);
  MPI_Win_start(target, 0, window);
  MPI_Accumulate(mine, 100, MPI_INT, next, starts[next], 100, MPI_INT, MPI_SUM, window);
  MPI_Win_complete(window);
  MPI_Win_wait(window);
  for (i = 0; i < 101; ++i) {
    expect(exposed[i], (i < 100 ? 2 : 1) * value_of(previous, i), in_window("MPI_Accumulate"));
  }
}

/* Each rank draws a ticket from the first rank's counter, and no two may get the same. */
static void with_locks(void) {
  MPI_Aint counter = starts[0] + BYTES - sizeof(int);
  int one = 1, ticket = 0, drawn, all_drawn;
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, window);
  MPI_Fetch_and_op(&one, &ticket, MPI_INT, 0, counter, MPI_SUM, window);
  MPI_Win_unlock(0, window);
  drawn = ticket >= 0 && ticket < size ? 1 << ticket : 0;
  MPI_Allreduce(&drawn, &all_drawn, 1, MPI_INT, MPI_BOR, MPI_COMM_WORLD);
  expect(all_drawn, (1 << size) - 1, in_window("MPI_Fetch_and_op"));
  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window);
  MPI_Get(&ticket, 1, MPI_INT, 0, counter, 1, MPI_INT, window);
  MPI_Win_unlock(0, window);
  expect(ticket, size, in_window("MPI_Win_lock"));
}

static void use_window(void) {
  int *mine = new_buffer(BLOCK);
  fill(mine, BLOCK, rank, 0);
  memset(exposed, 0, BYTES);
  with_fences(mine);
  with_groups(mine);
  with_locks();
  MPI_Barrier(MPI_COMM_WORLD);
  free(mine);
}

static void use_neighbours_memory(void) {
  MPI_Aint bytes;
  int unit, *theirs;
  MPI_Win_shared_query(window, next, &bytes, &unit, &theirs);
  expect(theirs[BLOCK - 1], value_of(rank, BLOCK - 1), "MPI_Win_shared_query");
}

static int begin_flavour(const char *name) {
  flavour = name;
  return begin(name);
}

void gate_one_sided(void) {
  int *memory = new_buffer(BLOCK + 1);
  MPI_Aint address;
  starts = calloc(size, sizeof *starts);
  if (begin_flavour("MPI_Win_create")) {
    exposed = memory;
    MPI_Win_create(exposed, BYTES, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    use_window();
    MPI_Win_free(&window);
  }
  if (begin_flavour("MPI_Win_allocate")) {
    MPI_Win_allocate(BYTES, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &exposed, &window);
    use_window();
    MPI_Win_free(&window);
  }
  if (begin_flavour("MPI_Win_allocate_shared")) {
    MPI_Win_allocate_shared(BYTES, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &exposed, &window);
    use_window();
    use_neighbours_memory();
    MPI_Win_free(&window);
  }
  if (begin_flavour("MPI_Win_create_dynamic")) {
    exposed = memory;
    MPI_Win_create_dynamic(MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_attach(window, exposed, BYTES);
    MPI_Get_address(exposed, &address);
    MPI_Allgather(&address, 1, MPI_AINT, starts, 1, MPI_AINT, MPI_COMM_WORLD);
    use_window();
    MPI_Win_detach(window, exposed);
    MPI_Win_free(&window);
  }
}

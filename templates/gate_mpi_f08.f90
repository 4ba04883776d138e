! The mpi_f08 part of the gate. Usage: gate DIRECTORY
! It passes a message, and sums in place, which needs Fortran and C to agree on MPI's special addresses.
program gate
  use mpi_f08
  implicit none
  integer :: rank, ranks, previous, i, received, mine(100), got(100)
  double precision :: total
  logical :: all_true
  type(MPI_Request) :: request
  type(MPI_Status) :: status
  character(4096) :: directory, path
  character(60) :: answer

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks)
  previous = mod(rank + ranks - 1, ranks)
  mine = [(1000 * rank + i, i = 1, 100)]
  got = -1
  call MPI_Isend(mine, 100, MPI_INTEGER, mod(rank + 1, ranks), 7, MPI_COMM_WORLD, request)
  call MPI_Recv(got, 100, MPI_INTEGER, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, status)
  call MPI_Wait(request, MPI_STATUS_IGNORE)
  call MPI_Get_count(status, MPI_INTEGER, received)
  total = rank + 0.5d0
  call MPI_Allreduce(MPI_IN_PLACE, total, 1, MPI_DOUBLE_PRECISION, MPI_SUM, MPI_COMM_WORLD)
  call MPI_Allreduce(rank > 0, all_true, 1, MPI_LOGICAL, MPI_LAND, MPI_COMM_WORLD)

  answer = 'ok'
  if (any(got /= [(1000 * previous + i, i = 1, 100)])) answer = 'wrong data from MPI_Recv'
  if (status%MPI_SOURCE /= previous .or. status%MPI_TAG /= 7 .or. received /= 100) answer = 'a wrong status from MPI_Recv'
  if (abs(total - ranks * ranks / 2d0) > 1d-9) answer = 'a wrong sum from MPI_Allreduce in place'
  if (all_true) answer = 'a wrong MPI_LAND of logicals'

  call get_command_argument(1, directory)
  write (path, '(a, a, i0)') trim(directory), '/rank.', rank
  open (10, file=path)
  write (10, '(a, a)') '@mpi-f08 ', trim(answer)
  close (10)
  call MPI_Finalize()
end program

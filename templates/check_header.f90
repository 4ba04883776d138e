program check
  implicit none
  include 'mpif.h'
  integer :: error
  call MPI_Init(error)
  call MPI_Finalize(error)
end program

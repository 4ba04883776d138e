/* Preloaded into a real job, it spoils one result in each area of the gate and returns success. */
#include <mpi.h>

int MPI_Allreduce(const void *from, void *to, int count, MPI_Datatype type, MPI_Op operation, MPI_Comm group) {
  return PMPI_Allreduce(from, to, count, type == MPI_UNSIGNED_SHORT ? MPI_SHORT : type, operation, group);
}

int MPI_Ialltoall(const void *from, int sent, MPI_Datatype sent_type, void *to, int count, MPI_Datatype type,
                  MPI_Comm group, MPI_Request *request) {
  int shortfall = count > 30000;
  return PMPI_Ialltoall(from, sent - shortfall, sent_type, to, count - shortfall, type, group, request);
}

int MPI_Type_indexed(int count, const int *lengths, const int *starts, MPI_Datatype type, MPI_Datatype *made) {
  int shifted[3] = {starts[0] - 1, starts[1], starts[2]};
  return PMPI_Type_indexed(count, lengths, shifted, type, made);
}

int MPI_Put(const void *from, int sent, MPI_Datatype sent_type, int rank, MPI_Aint place, int count, MPI_Datatype type,
            MPI_Win window) {
  return PMPI_Put(from, sent - 1, sent_type, rank, place, count - 1, type, window);
}

int MPI_File_write_all(MPI_File file, const void *from, int count, MPI_Datatype type, MPI_Status *status) {
  return PMPI_File_write_all(file, from, count - 1, type, status);
}

int MPI_Sendrecv_replace(void *data, int count, MPI_Datatype type, int to, int sent_tag, int from, int tag,
                         MPI_Comm group, MPI_Status *status) {
  int code = PMPI_Sendrecv_replace(data, count, type, to, sent_tag, from, tag, group, status);
  ++*(int *)data;
  return code;
}

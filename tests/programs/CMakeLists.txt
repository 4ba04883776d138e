# A user's project, which the tests build against an install.
cmake_minimum_required(VERSION 3.16)
project(ring C)
find_package(MPI REQUIRED)
add_executable(ring ring.c)
target_link_libraries(ring MPI::MPI_C)

/* What the parts of the gate share. Each part is a file that compares MPI's results with ones worked out here.
 * They need MPI-3, and are C89 but for `long long` and variadic macros, which old compilers also take by default. */
#ifndef GATE_H
#define GATE_H

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern int rank, size;
extern int next, previous; /* this rank's neighbours in a ring */
extern const char *program, *directory;

/* Notes that a case begins, so that a crash or a hang can be named. It is false for a case that is left out. */
int begin(const char *name);
/* Notes the part's first wrong result. The part goes on, because the other ranks wait for this one. */
void wrong(const char *format, ...);
/* Calls `wrong` unless the two are equal. */
void expect(int found, int expected, const char *what);

/* A number that tells whose it is and where it belongs. */
int value_of(int owner, int index);
/* `count` integers that are all -1. */
int *new_buffer(int count);
void fill(int *buffer, int count, int owner, int first_index);
void expect_filled(const int *buffer, int count, int owner, int first_index, const char *what);

void gate_reductions(void);
void gate_collectives(void);
void gate_datatypes(void);
void gate_one_sided(void);
void gate_mpi_io(void);
void gate_threads(void);
void gate_spawn(void);
void serve_parents(MPI_Comm parents);

#endif

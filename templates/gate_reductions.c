/* Each predefined operation on each kind of type that it is defined for. No sum or product overflows, because MPI
 * leaves that result open. */
#include "gate.h"

#include <complex.h>
#include <float.h>
#include <limits.h>
#include <stdint.h>

/* Enough bytes for the widest vector instructions, and a remainder that they cannot take. */
#define COUNT 131

/* Each element has its edge value on another rank. The others hold small numbers, with zeros among them. */
#define IS_EDGE(owner) ((i + (owner)) % size == 0)
#define SMALL(owner) ((i / 2 + (owner)) % 3)
#define EXTREMES(owner) (IS_EDGE(owner) ? (i / size % 2 ? greatest : least) : SMALL(owner))
/* These reach the greatest value exactly, and so for an unsigned type they cross the sign bit. */
#define SUMMANDS(owner) (IS_EDGE(owner) ? greatest - (size - 1) : 1)
#define FACTORS(owner) (IS_EDGE(owner) ? greatest / 2 : (IS_EDGE(owner + 1) ? 2 : 1))
/* Floating-point sums are exact only if no order of adding them rounds. */
#define HALVES(owner) (i - (owner) * 0.5 - 7)
#define ON_THE_PLANE(owner) (SMALL(owner) + ((owner) - 1) * I)

/* `combined` is the operation in C, on `a` and `b`. */
#define REDUCE(type, datatype, operation, input, combined)                                                             \
  {                                                                                                                    \
    type mine[COUNT], result[COUNT], a, b;                                                                             \
    int i, owner;                                                                                                      \
    for (i = 0; i < COUNT; ++i) {                                                                                      \
      mine[i] = (type)input(rank);                                                                                     \
      result[i] = (type)42;                                                                                            \
    }                                                                                                                  \
    MPI_Allreduce(mine, result, COUNT, datatype, operation, MPI_COMM_WORLD);                                           \
    for (i = 0; i < COUNT; ++i) {                                                                                      \
      a = (type)input(0);                                                                                              \
      for (owner = 1; owner < size; ++owner) {                                                                         \
        b = (type)input(owner);                                                                                        \
        a = (type)(combined);                                                                                          \
      }                                                                                                                \
      if (result[i] != a) {                                                                                            \
        wrong("%.20Lg instead of %.20Lg as %s of %s", (long double)result[i], (long double)a, #operation, #type);      \
      }                                                                                                                \
    }                                                                                                                  \
  }

#define BITS(type, datatype)                                                                                           \
  REDUCE(type, datatype, MPI_BAND, EXTREMES, a & b)                                                                    \
  REDUCE(type, datatype, MPI_BOR, EXTREMES, a | b)                                                                     \
  REDUCE(type, datatype, MPI_BXOR, EXTREMES, a ^ b)

#define TRUTHS(type, datatype)                                                                                         \
  REDUCE(type, datatype, MPI_LAND, EXTREMES, a && b)                                                                   \
  REDUCE(type, datatype, MPI_LOR, EXTREMES, a || b)                                                                    \
  REDUCE(type, datatype, MPI_LXOR, EXTREMES, !a != !b)

#define ORDER(type, datatype)                                                                                          \
  REDUCE(type, datatype, MPI_MIN, EXTREMES, a < b ? a : b)                                                             \
  REDUCE(type, datatype, MPI_MAX, EXTREMES, a > b ? a : b)

#define INTEGER(type, datatype, least_value, greatest_value)                                                           \
  if (begin(#datatype)) {                                                                                              \
    const type least = least_value, greatest = greatest_value;                                                         \
    ORDER(type, datatype)                                                                                              \
    REDUCE(type, datatype, MPI_SUM, SUMMANDS, a + b)                                                                   \
    REDUCE(type, datatype, MPI_PROD, FACTORS, a * b)                                                                   \
    BITS(type, datatype)                                                                                               \
    TRUTHS(type, datatype)                                                                                             \
  }

#define FLOATING(type, datatype, greatest_value)                                                                       \
  if (begin(#datatype)) {                                                                                              \
    const type least = -greatest_value, greatest = greatest_value;                                                     \
    ORDER(type, datatype)                                                                                              \
    REDUCE(type, datatype, MPI_SUM, HALVES, a + b)                                                                     \
    REDUCE(type, datatype, MPI_PROD, FACTORS, a * b)                                                                   \
  }

#define COMPLEX(type, datatype)                                                                                        \
  if (begin(#datatype)) {                                                                                              \
    REDUCE(type, datatype, MPI_SUM, ON_THE_PLANE, a + b)                                                               \
    REDUCE(type, datatype, MPI_PROD, ON_THE_PLANE, a * b)                                                              \
  }

/* All ranks but the first tie, and a tie goes to the lowest of them. */
#define PAIR(type, datatype)                                                                                           \
  if (begin(#datatype)) {                                                                                              \
    struct {                                                                                                           \
      type value;                                                                                                      \
      int owner;                                                                                                       \
    } mine[3], least[3], greatest[3];                                                                                  \
    int i;                                                                                                             \
    for (i = 0; i < 3; ++i) {                                                                                          \
      mine[i].value = (type)(rank == 0 ? i : -1);                                                                      \
      mine[i].owner = rank;                                                                                            \
    }                                                                                                                  \
    MPI_Allreduce(mine, least, 3, datatype, MPI_MINLOC, MPI_COMM_WORLD);                                               \
    MPI_Allreduce(mine, greatest, 3, datatype, MPI_MAXLOC, MPI_COMM_WORLD);                                            \
    for (i = 0; i < 3; ++i) {                                                                                          \
      expect(least[i].value == -1 ? least[i].owner : -1, 1, "MPI_MINLOC of " #datatype);                               \
      expect(greatest[i].value == i ? greatest[i].owner : -1, 0, "MPI_MAXLOC of " #datatype);                          \
    }                                                                                                                  \
  }

/* Writes one number after another, which gives the ranks in order only if MPI keeps that order. */
static void append_digits(void *earlier, void *later, int *count, MPI_Datatype *datatype) {
  int *first = earlier, *second = later;
  int i, shift;
  (void)datatype;
  for (i = 0; i < *count; ++i) {
    for (shift = 1; shift <= second[i]; shift *= 10) {
    }
    second[i] += first[i] * shift;
  }
}

static void own_operation(void) {
  int digit = rank + 1, result = 0, expected = 0, owner;
  MPI_Op operation;
  MPI_Op_create(append_digits, 0, &operation);
  MPI_Allreduce(&digit, &result, 1, MPI_INT, operation, MPI_COMM_WORLD);
  MPI_Op_free(&operation);
  for (owner = 0; owner < size; ++owner) {
    expected = expected * 10 + owner + 1;
  }
  expect(result, expected, "an operation that does not commute");
}

void gate_reductions(void) {
  INTEGER(signed char, MPI_SIGNED_CHAR, SCHAR_MIN, SCHAR_MAX)
  INTEGER(unsigned char, MPI_UNSIGNED_CHAR, 0, UCHAR_MAX)
  INTEGER(short, MPI_SHORT, SHRT_MIN, SHRT_MAX)
  INTEGER(unsigned short, MPI_UNSIGNED_SHORT, 0, USHRT_MAX)
  INTEGER(int, MPI_INT, INT_MIN, INT_MAX)
  INTEGER(unsigned, MPI_UNSIGNED, 0, UINT_MAX)
  INTEGER(long, MPI_LONG, LONG_MIN, LONG_MAX)
  INTEGER(unsigned long, MPI_UNSIGNED_LONG, 0, ULONG_MAX)
  INTEGER(long long, MPI_LONG_LONG, INT64_MIN, INT64_MAX)
  INTEGER(uint64_t, MPI_UINT64_T, 0, UINT64_MAX)
  FLOATING(float, MPI_FLOAT, FLT_MAX)
  FLOATING(double, MPI_DOUBLE, DBL_MAX)
  FLOATING(long double, MPI_LONG_DOUBLE, DBL_MAX)
  COMPLEX(float _Complex, MPI_C_FLOAT_COMPLEX)
  COMPLEX(double _Complex, MPI_C_DOUBLE_COMPLEX)
  if (begin("MPI_BYTE")) {
    const unsigned char least = 0, greatest = UCHAR_MAX;
    BITS(unsigned char, MPI_BYTE)
  }
  if (begin("MPI_C_BOOL")) {
    const _Bool least = 0, greatest = 1;
    TRUTHS(_Bool, MPI_C_BOOL)
  }
  PAIR(short, MPI_SHORT_INT)
  PAIR(int, MPI_2INT)
  PAIR(long, MPI_LONG_INT)
  PAIR(float, MPI_FLOAT_INT)
  PAIR(double, MPI_DOUBLE_INT)
  if (begin("MPI_Op_create")) {
    own_operation();
  }
}

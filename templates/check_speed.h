/* The `speed` test of check.c. Each node times its messages to the next one, and sees which device carries them. */
#include <arpa/inet.h>
#include <glob.h>
#include <ifaddrs.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdint.h>
#include <sys/socket.h>

#define LARGE (1024 * 1024)
#define MAX_SOCKETS 65536
#define MAX_PORTS 64

/* What this process's sockets have received, and what this host's RDMA ports have counted. */
struct traffic {
  uint64_t bytes[MAX_SOCKETS];
  double packets[MAX_PORTS];
};

static glob_t ports;

/* A socket's own count shows TCP whichever library uses it, and no other process adds to it. */
static uint64_t bytes_received(int descriptor) {
  /* The kernel's struct tcp_info, which the C library's header cuts short. */
  struct {
    char earlier_fields[128];
    uint64_t bytes_received;
  } info;
  socklen_t length = sizeof info;
  info.bytes_received = 0;
  getsockopt(descriptor, IPPROTO_TCP, TCP_INFO, &info, &length);
  return info.bytes_received;
}

/* Each driver has its own names for its counters, so all that count packets or segments are added up. */
static double packets_of(const char *port) {
  static const char *const patterns[] = {"%s/counters/*_packets", "%s/hw_counters/*[pP]kt*", "%s/hw_counters/*packets*",
                                         "%s/../../hw_counters/*Segs", "%s/device/telemetry/hni_pkts_*_by_tc_*"};
  char pattern[1000];
  double total = 0, count;
  size_t i, j;
  glob_t files;
  FILE *file;
  for (i = 0; i < sizeof patterns / sizeof *patterns; ++i) {
    snprintf(pattern, sizeof pattern, patterns[i], port);
    if (glob(pattern, 0, NULL, &files) != 0) {
      continue;
    }
    for (j = 0; j < files.gl_pathc; ++j) {
      if ((file = fopen(files.gl_pathv[j], "r")) != NULL) {
        total += fscanf(file, "%lf", &count) == 1 ? count : 0;
        fclose(file);
      }
    }
    globfree(&files);
  }
  return total;
}

static struct traffic *traffic_now(void) {
  struct traffic *traffic = calloc(1, sizeof *traffic);
  glob_t descriptors;
  size_t i;
  if (glob("/proc/self/fd/*", GLOB_NOSORT, NULL, &descriptors) == 0) {
    for (i = 0; i < descriptors.gl_pathc; ++i) {
      int descriptor = atoi(strrchr(descriptors.gl_pathv[i], '/') + 1) % MAX_SOCKETS;
      traffic->bytes[descriptor] = bytes_received(descriptor);
    }
    globfree(&descriptors);
  }
  for (i = 0; i < ports.gl_pathc && i < MAX_PORTS; ++i) {
    traffic->packets[i] = packets_of(ports.gl_pathv[i]);
  }
  return traffic;
}

static int is_same_address(const struct sockaddr *a, const struct sockaddr *b) {
  if (a == NULL || a->sa_family != b->sa_family) {
    return 0;
  }
  if (a->sa_family == AF_INET) {
    return memcmp(&((struct sockaddr_in *)a)->sin_addr, &((struct sockaddr_in *)b)->sin_addr, 4) == 0;
  }
  return memcmp(&((struct sockaddr_in6 *)a)->sin6_addr, &((struct sockaddr_in6 *)b)->sin6_addr, 16) == 0;
}

static void report_interface(int descriptor) {
  struct sockaddr_storage own;
  socklen_t length = sizeof own;
  struct ifaddrs *interfaces, *each;
  if (getsockname(descriptor, (struct sockaddr *)&own, &length) == 0 && getifaddrs(&interfaces) == 0) {
    for (each = interfaces; each != NULL; each = each->ifa_next) {
      if (is_same_address(each->ifa_addr, (struct sockaddr *)&own)) {
        fprintf(answers, "%sdevice %s\n", mark, each->ifa_name);
      }
    }
    freeifaddrs(interfaces);
  }
}

/* Reports the interface, if at least a quarter of `bytes` came by TCP. */
static int report_tcp(const struct traffic *before, const struct traffic *after, double bytes) {
  double total = 0, most = 0;
  int i, busiest = 0;
  for (i = 0; i < MAX_SOCKETS; ++i) {
    double received = (double)after->bytes[i] - (double)before->bytes[i];
    total += received;
    if (received > most) {
      most = received;
      busiest = i;
    }
  }
  fprintf(answers, "%stcp %s\n", mark, total >= bytes / 4 ? "yes" : "no");
  if (total >= bytes / 4) {
    report_interface(busiest);
  }
  return total >= bytes / 4;
}

/* Reports each port that counted a fair share of the packets, of at most 9,000 bytes, that `bytes` take. */
static int report_ports(const struct traffic *before, const struct traffic *after, double bytes) {
  char names[MAX_PORTS * 80] = "", device[64];
  size_t i;
  for (i = 0; i < ports.gl_pathc && i < MAX_PORTS; ++i) {
    int number = 1;
    if (after->packets[i] - before->packets[i] >= bytes / 9000 / 8 &&
        sscanf(ports.gl_pathv[i], "/sys/class/%*[^/]/%63[^/]/ports/%d", device, &number) >= 1) {
      sprintf(names + strlen(names), "%s%s:%d", *names ? "," : "", device, number);
    }
  }
  if (*names) {
    fprintf(answers, "%sdevice %s\n", mark, names);
  }
  return *names != 0;
}

enum { data_tag = 2, order_tag = 5, name_tag = 6 };

/* Sends back what `peer` sends, in batches that it orders, until it orders none. */
static void echo(char *buffer, int peer) {
  int order[2], i; /* bytes and trips */
  MPI_Status status;
  MPI_Send(host.nodename, sizeof host.nodename, MPI_BYTE, peer, name_tag, MPI_COMM_WORLD);
  do {
    MPI_Recv(order, 2, MPI_INT, peer, order_tag, MPI_COMM_WORLD, &status);
    for (i = 0; i < order[1]; ++i) {
      MPI_Recv(buffer, order[0], MPI_BYTE, peer, data_tag, MPI_COMM_WORLD, &status);
      MPI_Send(buffer, order[0], MPI_BYTE, peer, data_tag, MPI_COMM_WORLD);
    }
  } while (order[1] > 0);
}

/* The seconds that a message of `bytes` takes one way. */
static double time_batch(char *buffer, int peer, int bytes, int trips) {
  int order[2], i;
  double start;
  MPI_Status status;
  order[0] = bytes;
  order[1] = trips;
  MPI_Send(order, 2, MPI_INT, peer, order_tag, MPI_COMM_WORLD);
  start = MPI_Wtime();
  for (i = 0; i < trips; ++i) {
    MPI_Send(buffer, bytes, MPI_BYTE, peer, data_tag, MPI_COMM_WORLD);
    MPI_Recv(buffer, bytes, MPI_BYTE, peer, data_tag, MPI_COMM_WORLD, &status);
  }
  return trips == 0 ? 0 : (MPI_Wtime() - start) / trips / 2;
}

/* The best of ten batches, or of those that fit in a second, since whatever else a node does only slows one down. */
static double best_time(char *buffer, int peer, int bytes, int trips, double *received) {
  double start = MPI_Wtime(), best = 1e9, each;
  int batch;
  for (batch = 0; batch < 10 && (batch == 0 || MPI_Wtime() - start < 1); ++batch) {
    each = time_batch(buffer, peer, bytes, trips);
    best = each < best ? each : best;
    *received += (double)bytes * trips;
  }
  return best;
}

/* Reports microseconds, and megabytes a second. */
static void measure(char *buffer, int peer) {
  struct traffic *before, *after;
  double latency, transfer, received = 0;
  MPI_Status status;
  MPI_Recv(buffer, sizeof host.nodename, MPI_BYTE, peer, name_tag, MPI_COMM_WORLD, &status);
  fprintf(answers, "%speer %s\n", mark, buffer);
  time_batch(buffer, peer, LARGE, 1); /* makes the connection */
  glob("/sys/class/infiniband/*/ports/*", 0, NULL, &ports);
  glob("/sys/class/cxi/*", ports.gl_pathc > 0 ? GLOB_APPEND : 0, NULL, &ports);
  before = traffic_now();
  latency = best_time(buffer, peer, 1, 30, &received);
  transfer = best_time(buffer, peer, LARGE, 3, &received);
  time_batch(buffer, peer, 0, 0);
  usleep(20000); /* the kernel keeps a port's counts for 10 ms */
  after = traffic_now();
  if (!report_tcp(before, after, received) && ports.gl_pathc > 0 && !report_ports(before, after, received)) {
    usleep(1100000); /* and some cards for a second */
    report_ports(before, traffic_now(), received);
  }
  fprintf(answers, "%sspeed %.3f %.1f\n", mark, latency * 1e6, LARGE / transfer / 1e6);
}

/* The first ranks of the nodes form a ring. Every other link is timed at once, so the time does not grow with it. */
static void speed(void) {
  int step = size > 2 ? 2 : 1; /* two ranks are one node */
  int count = size / step, place = rank / step;
  int next = (place + 1) % count * step, previous = (place + count - 1) % count * step;
  char *buffer = calloc(LARGE, 1);
  if (size == 1 || rank % step != 0) {
    return;
  }
  if (place % 2 == 0) {
    measure(buffer, next);
    if (count > 2) {
      echo(buffer, previous);
    }
  } else {
    echo(buffer, previous);
    if (count > 2) {
      measure(buffer, next);
    }
  }
}

/* Preloaded into a seat, this makes each sync take SYNC_MICROSECONDS longer, and logs its time to SYNC_LOG. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int fsync(int file) {
    int log = open(getenv("SYNC_LOG"), O_WRONLY | O_APPEND);
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    double seconds = now.tv_sec + now.tv_nsec / 1e9;
    if (write(log, &seconds, sizeof seconds) > 0) usleep(atoi(getenv("SYNC_MICROSECONDS")));
    close(log);
    return syscall(SYS_fsync, file);
}

int fdatasync(int file) { return fsync(file); }

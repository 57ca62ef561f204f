// A library to preload, which spoils one of the calls that change files under the working folder.
//
//   FAULT_AT    the number of that call, from 1. With 0, none is spoilt and each is named on stderr
//   FAULT_KIND  "once" fails it; "full" fails it and every later write; "kill" sends SIGKILL there
//   FAULT_NO_LOCKS  if set, flock fails as on a file system that has none
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool spoils(const char *call)
{
    static atomic_long calls;
    const char *setting = getenv("FAULT_AT");
    const char *kind = getenv("FAULT_KIND");
    if (!setting || !kind) {
        return false;
    }
    long at = strtol(setting, NULL, 10);
    long number = ++calls;
    if (at == 0) {
        fprintf(stderr, "call: %s\n", call);
        return false;
    }
    if (number == at && strcmp(kind, "kill") == 0) {
        raise(SIGKILL);
    }
    bool spoilt =
        number == at || (number > at && strcmp(kind, "full") == 0 && strcmp(call, "write") == 0);
    errno = spoilt ? ENOSPC : errno;
    return spoilt;
}

static bool is_ours(int descriptor, bool only_if_writable)
{
    char link[64];
    char path[PATH_MAX] = "";
    char folder[PATH_MAX];
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return !(only_if_writable && (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY) &&
           readlink(link, path, sizeof path - 1) > 0 && getcwd(folder, sizeof folder) &&
           strncmp(path, folder, strlen(folder)) == 0;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's are reserved

ssize_t write(int descriptor, const void *bytes, size_t size)
{
    return is_ours(descriptor, true) && spoils("write")
               ? -1
               : syscall(SYS_write, descriptor, bytes, size);
}

ssize_t pwrite(int descriptor, const void *bytes, size_t size, off_t offset)
{
    return is_ours(descriptor, true) && spoils("write")
               ? -1
               : syscall(SYS_pwrite64, descriptor, bytes, size, offset);
}

ssize_t pwrite64(int descriptor, const void *bytes, size_t size, off64_t offset)
{
    return pwrite(descriptor, bytes, size, offset);
}

int fsync(int descriptor)
{
    return is_ours(descriptor, false) && spoils("fsync") ? -1 : 0; // no test pulls the plug
}

int close(int descriptor)
{
    bool spoilt = is_ours(descriptor, true) && spoils("close");
    int result = (int)syscall(SYS_close, descriptor);
    return spoilt ? -1 : result;
}

int rename(const char *from, const char *to)
{
    return spoils("rename") ? -1 : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int link(const char *from, const char *to)
{
    return spoils("link") ? -1 : linkat(AT_FDCWD, from, AT_FDCWD, to, 0);
}

int unlink(const char *path)
{
    return spoils("unlink") ? -1 : unlinkat(AT_FDCWD, path, 0);
}

int flock(int descriptor, int operation)
{
    errno = ENOLCK;
    return getenv("FAULT_NO_LOCKS") ? -1 : (int)syscall(SYS_flock, descriptor, operation);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

// Preloaded by the tests, to give Node processes on Linux two properties of macOS.
#define _GNU_SOURCE
#include <ctype.h>
#include <dlfcn.h>
#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#define CALL_NEXT(name, ...) ((typeof(&name))dlsym(RTLD_NEXT, #name))(__VA_ARGS__)
#define MAX_LINE_BYTES 1023
#define MAX_PTY_COUNT 4096

static int is_node;

__attribute__((constructor)) static void detect_node(void) {
  char path[4096] = "";
  is_node = readlink("/proc/self/exe", path, sizeof path - 1) > 0 && !strcmp(basename(path), "node");
}

// Node itself needs the files under /proc/self, so only that directory's own name is hidden.
static int is_hidden(const char *path) {
  if (!is_node || strncmp(path, "/proc/", 6)) return 0;
  if (!isdigit(path[6]) && strcmp(path + 6, "self")) return 0;
  errno = ENOENT;
  return 1;
}

int access(const char *path, int mode) {
  return is_hidden(path) ? -1 : CALL_NEXT(access, path, mode);
}

ssize_t readlink(const char *path, char *buffer, size_t size) {
  return is_hidden(path) ? -1 : CALL_NEXT(readlink, path, buffer, size);
}

int open64(const char *path, int flags, ...) {
  va_list arguments;
  va_start(arguments, flags);
  int mode = va_arg(arguments, int);
  va_end(arguments);
  return is_hidden(path) ? -1 : CALL_NEXT(open64, path, flags, mode);
}

// Discards the bytes of a canonical-mode line after MAX_LINE_BYTES, when written to a PTY master.
ssize_t write(int fd, const void *buffer, size_t size) {
  static size_t line_bytes[MAX_PTY_COUNT];
  unsigned pty;
  struct termios settings;
  if (!is_node || ioctl(fd, TIOCGPTN, &pty) || pty >= MAX_PTY_COUNT || tcgetattr(fd, &settings)) {
    return CALL_NEXT(write, fd, buffer, size);
  }
  if (!(settings.c_lflag & ICANON)) {
    line_bytes[pty] = 0;
    return CALL_NEXT(write, fd, buffer, size);
  }
  const char *bytes = buffer;
  for (size_t index = 0; index < size; index++) {
    int ends_line = memchr("\r\n\3\4\25", bytes[index], 5) != NULL;
    if (!ends_line && line_bytes[pty] == MAX_LINE_BYTES) continue;
    if (CALL_NEXT(write, fd, bytes + index, 1) < 1) return index > 0 ? (ssize_t)index : -1;
    line_bytes[pty] = ends_line ? 0 : line_bytes[pty] + 1;
  }
  return size;
}

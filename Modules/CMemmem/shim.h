#include <stddef.h>

static inline const void *libretto_memmem(const void *bytes, size_t count, const void *needle, size_t needle_count) {
    // Glibc's own header declares it only under a feature macro that Swift does not set.
    extern void *memmem(const void *, size_t, const void *, size_t);
    return memmem(bytes, count, needle, needle_count);
}

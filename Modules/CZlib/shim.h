#if !__has_include(<zlib.h>)
#error "zlib's headers are missing. Install zlib1g-dev."
#endif
#include <zlib.h>

static inline int libretto_inflate_init(z_stream *stream, int window_bits) { return inflateInit2(stream, window_bits); }

#if !__has_include(<curl/curl.h>)
#error "libcurl's headers are missing. Install libcurl4-openssl-dev."
#endif
#include <curl/curl.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <netdb.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/epoll.h>
#include <sys/eventfd.h>
#else
#include <sys/event.h>
#include <xlocale.h>
#endif

#if LIBCURL_VERSION_NUM < 0x075000
#error "libcurl 7.80 or later is needed."
#endif

// Swift cannot call variadic functions, so each type of argument has a setter of its own.
#define LIBRETTO_SETTER(name, type) \
    static inline CURLcode libretto_set_##name(CURL *easy, CURLoption option, type value) { \
        return curl_easy_setopt(easy, option, value); \
    }
LIBRETTO_SETTER(long, long)
LIBRETTO_SETTER(size, curl_off_t)
LIBRETTO_SETTER(text, const char *)
LIBRETTO_SETTER(pointer, const void *)
LIBRETTO_SETTER(bytes_callback, curl_write_callback)
LIBRETTO_SETTER(progress_callback, curl_xferinfo_callback)
LIBRETTO_SETTER(seek_callback, curl_seek_callback)
LIBRETTO_SETTER(prereq_callback, curl_prereq_callback)
LIBRETTO_SETTER(debug_callback, curl_debug_callback)
LIBRETTO_SETTER(open_callback, curl_opensocket_callback)
LIBRETTO_SETTER(close_callback, curl_closesocket_callback)

#define LIBRETTO_GETTER(name, type) \
    static inline type libretto_get_##name(CURL *easy, CURLINFO info) { \
        type value = 0; \
        curl_easy_getinfo(easy, info, &value); \
        return value; \
    }
LIBRETTO_GETTER(long, long)
LIBRETTO_GETTER(size, curl_off_t)
LIBRETTO_GETTER(pointer, void *)

static inline void libretto_multi_set_long(CURLM *multi, CURLMoption option, long value) {
    curl_multi_setopt(multi, option, value);
}

static inline void libretto_multi_set_callbacks(
    CURLM *multi, void *context, curl_socket_callback on_socket, curl_multi_timer_callback on_timer) {
    curl_multi_setopt(multi, CURLMOPT_SOCKETFUNCTION, on_socket);
    curl_multi_setopt(multi, CURLMOPT_SOCKETDATA, context);
    curl_multi_setopt(multi, CURLMOPT_TIMERFUNCTION, on_timer);
    curl_multi_setopt(multi, CURLMOPT_TIMERDATA, context);
}

static inline CURLSH *libretto_share(curl_lock_data what) {
    CURLSH *share = curl_share_init();
    if (share) curl_share_setopt(share, CURLSHOPT_SHARE, what);
    return share;
}

static inline int libretto_active_socket(CURL *easy) {
    curl_socket_t descriptor = CURL_SOCKET_BAD;
    curl_easy_getinfo(easy, CURLINFO_ACTIVESOCKET, &descriptor);
    return descriptor;
}

// Without this, ending a transfer waits for its name lookup, and every other transfer waits too.
static inline void libretto_abandon_lookups(CURL *easy) {
#if LIBCURL_VERSION_NUM >= 0x075700
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
#endif
}

static inline int libretto_open_socket(const struct curl_sockaddr *address) {
#ifdef SOCK_CLOEXEC
    return socket(address->family, address->socktype | SOCK_CLOEXEC, address->protocol);
#else
    int descriptor = socket(address->family, address->socktype, address->protocol);
    if (descriptor >= 0) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    return descriptor;
#endif
}

// The ports of a connected socket, and its peer's address as text. Returns whether it has them.
static inline int libretto_socket_ends(int descriptor, int *local_port, char *host, socklen_t size, int *port) {
    struct sockaddr_storage address;
    struct sockaddr *any = (struct sockaddr *)&address;
    socklen_t length = sizeof address;
    char service[8];
    int numeric = NI_NUMERICHOST | NI_NUMERICSERV;
    if (getsockname(descriptor, any, &length) || getnameinfo(any, length, NULL, 0, service, 8, numeric)) return 0;
    *local_port = atoi(service);
    length = sizeof address;
    if (getpeername(descriptor, any, &length) || getnameinfo(any, length, host, size, service, 8, numeric)) return 0;
    *port = atoi(service);
    return 1;
}

// libcurl reads an international host name in the thread's character set, which is ASCII until a program says otherwise.
static inline void libretto_with_utf8_locale(void (*body)(void *), void *argument) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(utf8);
    body(argument);
    uselocale(before);
    if (utf8) freelocale(utf8);
}

static inline int libretto_errno(void) { return errno; }

static inline long libretto_open_file_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return 1024;
    return limit.rlim_cur > (1 << 20) ? (1 << 20) : (long)limit.rlim_cur;
}

// The thread takes no signals: they are the application's, and a broken pipe must not end the process.
static inline int libretto_start_thread(void *(*body)(void *), void *argument) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    int code = pthread_create(&thread, NULL, body, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (code == 0) pthread_detach(thread);
    return code;
}

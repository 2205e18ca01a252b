#pragma once

#if !__has_include(<curses.h>)
#error "The explorer needs the ncursesw headers. Install libncurses-dev."
#endif

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <wchar.h>

// The C library declares this only under feature macros that Swift does not set.
extern int wcwidth(wchar_t);

// Swift imports neither function-like macros nor mutable globals.
static const attr_t libretto_bold = A_BOLD;
static const attr_t libretto_dim = A_DIM;
static const attr_t libretto_reverse = A_REVERSE;
static const attr_t libretto_underline = A_UNDERLINE;

static inline int libretto_color_count(void) { return COLORS; }
static inline void libretto_repaint_all(void) { clearok(curscr, TRUE); }
static inline const char *libretto_codeset(void) { return nl_langinfo(CODESET); }
static inline SCREEN *libretto_open_screen(void) { return newterm(NULL, stdout, stdin); }
static inline WINDOW *libretto_window(void) { return stdscr; }

// A string capability, or NULL if the terminal lacks it.
static inline const char *libretto_capability(const char *name) {
    const char *value = tigetstr(name);
    return value == (const char *)-1 ? NULL : value;
}

// The text of a file of the folder js, such as "main.js". It is NULL for any other name.
const char *libretto_script_source(const char *name);

// The most bytes that this process has had in memory.
long libretto_peak_memory(void);

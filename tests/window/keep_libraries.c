// Preloaded under LeakSanitizer. Mesa's driver keeps memory in its globals, which would seem to
// leak once the driver is unloaded. With it left in place, no leak needs to be suppressed.
int dlclose(void* library) {
    (void)library;
    return 0;
}

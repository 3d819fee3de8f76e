// Linked into the programs under the sanitizers, so that the leak check reports only our own leaks.

/// Mesa's driver is unloaded before the check, and all that its globals hold would then count as leaked.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}

/// Qt's accessibility bridge keeps its D-Bus connection to the end. glibc's `newlocale` loses its copy of LOCPATH.
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libdbus-1.so\nleak:argz_add_sep\n";
}

extern "C" const char* __lsan_default_options() {
    return "print_suppressions=0";
}

/// LLVM 14 misreads a library's thread-local block if it happens to lie 16 bytes into a page, and the check then
/// crashes.
extern "C" const char* __asan_default_options() {
    return "intercept_tls_get_addr=0";
}

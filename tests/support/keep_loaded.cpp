#ifdef __SANITIZE_ADDRESS__
/// Mesa's driver is unloaded when the last window closes, and what only its globals point to would then count
/// as leaked.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
#endif

/* An audit library for the dynamic linker: see rtld-audit(7). Whatever name or path a program
 * gives for OpenAL, it gets the library that ROOMTONE_LIBOPENAL names. */

#define _GNU_SOURCE
#include <link.h>
#include <stdlib.h>
#include <string.h>

unsigned la_version(unsigned version) { return version; }

char *la_objsearch(const char *name, uintptr_t *cookie, unsigned stage) {
    static const char *const stems[] = {"libopenal.so", "libopenal32.so", "libopenal64.so"};
    const char *slash = strrchr(name, '/'), *file = slash ? slash + 1 : name;
    char *ours = getenv("ROOMTONE_LIBOPENAL");
    (void)cookie;
    for (size_t at = 0; at < sizeof stems / sizeof *stems; at++)
        if (ours && stage == LA_SER_ORIG && !strncasecmp(file, stems[at], strlen(stems[at])))
            return ours;
    return (char *)name;
}

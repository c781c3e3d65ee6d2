// Checks that end the test at the first fault.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gridsight.h"

#define EXPECT(condition)                                                                          \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: %s (%s)\n", __FILE__, __LINE__, #condition, gs_last_error()); \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

#define OK(call) EXPECT((call) == GS_STATUS_OK)
#define FAILS(call, status, words) EXPECT((call) == GS_STATUS_##status && strstr(gs_last_error(), words))

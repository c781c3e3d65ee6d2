// Times the C library on one thread, on a small and a large map that is a tenth walls.

#define _POSIX_C_SOURCE 199309L
#include <time.h>

#include "tests/expect.h"

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

// Prints the best of nine passes.
#define TIME(name, items, ...)                               \
    do {                                                     \
        double best = 1e300;                                 \
        for (size_t pass = 0; pass < 9; pass++) {            \
            double start = now();                            \
            __VA_ARGS__;                                     \
            double took = now() - start;                     \
            if (took < best) best = took;                    \
        }                                                    \
        printf("  %-32s %8.1f ns\n", name, best / (items)); \
    } while (0)
#define EACH for (size_t i = 0; i < count; i++)

enum { MOST = 4096, MOST_CELLS = 512 * 512 };

static void run(GsEngine *engine, uint32_t side, size_t count, int radius) {
    static uint8_t cells[MOST_CELLS], out[MOST * 33 * 33];
    static uint32_t counts[MOST_CELLS];
    static GsColour levels[MOST_CELLS];
    static GsObserver observers[MOST];
    static GsPoint places[MOST], nearby[MOST];
    static uint64_t units[MOST], lamps[MOST];
    size_t area = side * side;
    for (size_t cell = 0; cell < area; cell++) cells[cell] = rand() % 10 == 0;
    EACH places[i] = (GsPoint){rand() % side, rand() % side};
    EACH nearby[i] = (GsPoint){places[i].x ^ 7, places[i].y ^ 3};
    EACH observers[i] = (GsObserver){.at = places[i], .radius = radius};
    printf("%ux%u, %zu observers, R=%d\n", side, side, count, radius);

    GsGrid *grid = NULL;
    GsTable *table = NULL;
    GsMask bytes = {radius, GS_MASK_BYTES}, bits = {radius, GS_MASK_BITS};
    bool seen;
    TIME("grid, per cell", area, gs_grid_free(grid); OK(gs_grid_new(&(GsBounds){{0, 0}, side, side}, 0, cells, &grid)));
    TIME("fov, one at a time", count, EACH OK(gs_fov(engine, grid, NULL, &observers[i], 1, bytes, out, sizeof out)));
    TIME("fov, batch of bytes", count, OK(gs_fov(engine, grid, NULL, observers, count, bytes, out, sizeof out)));
    TIME("fov, batch of bits", count, OK(gs_fov(engine, grid, NULL, observers, count, bits, out, sizeof out)));
    TIME("union", count, OK(gs_fov_union(engine, grid, NULL, observers, count, out, sizeof out)));
    TIME("sees", count, EACH OK(gs_sees(grid, NULL, &observers[i], nearby[i], &seen)));
    TIME("matrix, per pair", count * 16,
         OK(gs_matrix(engine, grid, NULL, observers, count, places, 16, out, sizeof out)));
    TIME("exposure, per cell", area, OK(gs_exposure(engine, grid, NULL, radius, counts, area)));
    TIME("bake, per cell", area, gs_table_free(table); OK(gs_table_bake(engine, grid, NULL, radius, &table)));
    TIME("table look-up", count, EACH OK(gs_table_sees(table, &observers[i], nearby[i], &seen)));

    GsFog *fog;
    GsLights *lights;
    OK(gs_fog_new(engine, grid, NULL, 1, &fog));
    OK(gs_lights_new(engine, grid, NULL, GS_FALLOFF_LINEAR, &lights));
    EACH OK(gs_fog_add_unit(fog, 0, &observers[i], &units[i]));
    EACH OK(gs_lights_add(lights, &(GsLight){observers[i], {1, 1, 1}}, &lamps[i]));
    TIME("fog, per move", count, EACH OK(gs_fog_move_unit(fog, units[i], places[(i + pass) % count]));
         OK(gs_fog_update(engine, fog)));
    TIME("fog texture, per cell", area, OK(gs_fog_texture(fog, 0, out, sizeof out)));
    TIME("light, per move", count,
         EACH OK(gs_lights_set(lights, lamps[i], &(GsLight){observers[(i + pass) % count], {1, 1, 1}}));
         OK(gs_lights_update(engine, lights)));
    TIME("light levels, per cell", area, OK(gs_lights_levels(engine, lights, levels, area)));
    gs_lights_free(lights);
    gs_fog_free(fog);
    gs_table_free(table);
    gs_grid_free(grid);
}

int main(void) {
    GsEngine *engine;
    OK(gs_engine_new(1, 0, &engine));
    run(engine, 32, 16, 8);
    run(engine, 512, MOST, 8);
    run(engine, 512, MOST, 16);
    gs_engine_free(engine);
    return 0;
}

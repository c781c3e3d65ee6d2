#include <stdio.h>
#include <stdlib.h>

#include "gridsight.h"

static void check(GsStatus status) {
    if (status != GS_STATUS_OK) {
        fprintf(stderr, "%s\n", gs_last_error());
        exit(1);
    }
}

int main(void) {
    GsEngine *engine;
    GsGrid *grid;
    check(gs_engine_new(0, 0, &engine));
    check(gs_grid_new(&(GsBounds){.width = 20, .height = 10}, GS_TILING_SQUARE, NULL, &grid));
    check(gs_grid_set_cell(grid, (GsPoint){6, 5}, GS_WALL));

    GsObserver guards[] = {{.at = {5, 5}, .radius = 3}, {.at = {15, 5}, .radius = 3, .facing = 180, .arc = 90}};
    GsMask mask = {.window = 3, .format = GS_MASK_BYTES};
    size_t size;
    check(gs_mask_size(grid, mask, 2, &size));
    uint8_t *seen = malloc(size);
    check(gs_fov(engine, grid, NULL, guards, 2, mask, seen, size));
    for (size_t cell = 0; cell < size; cell++) printf("%c%s", seen[cell] ? '*' : '.', cell % 7 == 6 ? "\n" : "");

    free(seen);
    gs_grid_free(grid);
    gs_engine_free(engine);
    return 0;
}
